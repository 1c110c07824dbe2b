"""What each database calls the fields that make a citation."""

import re
import unicodedata
from functools import lru_cache

# Best first. Tags and column headings share one table, because spreadsheets made from tagged
# files keep the tags as headings.
_NAMES = {
    "title": """title, ti, t1, %t, articletitle, documenttitle, primarytitle, itemtitle,
        papertitle, studytitle, titolo, titre, titel, titulo, tytul, bti, booktitle, bt, ct, tt,
        vernaculartitle, originaltitle""",
    "abstract": """abstract, ab, n2, %x, abstractnote, abstracttext, notesabstract, oab,
        otherabstract, riassunto, resume, resumen, resumo, zusammenfassung, samenvatting, summary,
        text""",
    "authors": """authors, author, fau, af, au, a1, %a, authornames, authorfullnames,
        firstauthors, autori, autore, auteurs, auteur, autoren, autor, autores, cn, ca""",
    "year": """year, py, y1, %d, publicationyear, pubyear, publishedyear, yearpublished, yr, anno,
        annee, jahr, ano, jaar, dp, publicationdate, pubdate, dateofpublication, date, da, ea""",
    "doi": "doi, do, di, %r, itemdoi, lid, aid, electronicresourcenum, doilink, l3, m3",
    "venue": """journal, journaltitle, journalname, sourcetitle, publicationtitle, venue, jf, jt,
        t2, jo, %j, %b, secondarytitle, fulltitle, journalbook, ta, so, ja, j2, conference,
        source""",
    "url": "url, ur, %u, link, relatedurls",
    "label": """decision, asreviewlabel, finalincluded, labelincluded, includedlabel,
        includedfinal, includedflag, included, include, label, relevant""",
    "reason": "exclusionreason, reasonforexclusion",
    "note": "decisionnote, asreviewnote, exportednotes1",
    "remarks": "n1, notes, note, %z",
}
_ROLES = {
    name.strip(): (role, rank)
    for role, names in _NAMES.items()
    for rank, name in enumerate(names.split(","))
}


@lru_cache(maxsize=4096)
def role_of(name: str) -> tuple[str, int] | None:
    """The part that a field plays, with its rank among the names for that part."""
    if len(name) <= 3:  # a tag, in which punctuation is no ornament
        return _ROLES.get(name.strip().lower())
    folded = unicodedata.normalize("NFKD", name.lower().replace("(s)", "s"))
    return _ROLES.get(re.sub(r"[^a-z0-9%]", "", folded))


def by_role(fields: dict[str, str]) -> dict[str, list[str]]:
    """For each role, the values that could fill it, best first."""
    ranked = sorted((found, value) for name, value in fields.items() if (found := role_of(name)))
    values: dict[str, list[str]] = {}
    for (role, _), value in ranked:
        values.setdefault(role, []).append(value.replace("\0", ""))  # no database takes it
    return values
