"""The abstract: what follows its label, up to the keywords or the first heading."""

import re
from itertools import pairwise

from ..draft import Paragraph
from .front import PROSE_LENGTH

LABEL = re.compile(
    r"(?:a ?b ?s ?t ?r ?a ?c ?t|(?:executive |non-technical )?summary|riassunto|r[ée]sum[ée]"
    r"|resum(?:en|o)|zusammenfassung|kurzfassung|samenvatting|摘 ?要|초 ?록|요 ?약)"
    r"(?:\s*[:：.—–-]+\s*|$|\s(?=(?-i:[A-Z]).{150}))",
    re.IGNORECASE,
)
_END = re.compile(
    r"key ?-?words?|index terms|parole[ -]chiave|mots[ -]cl[ée]f?s|schlüsselw|schlagw"
    r"|palabras clave|trefwoorden|关键词|©|\* ?corresp"
    r"|(?:[\dI]\.? )?(?:introdu[cz]\w+|einleitung|background(?: \S+ \w+)?)$",
    re.IGNORECASE,
)
_KEYWORDS = re.compile(r"\s(?:Key ?words|KEY ?WORDS|Index Terms)\s?[:—–.-].*", re.DOTALL)
# The parts of a structured abstract.
_PART = re.compile(
    r"(?:background|objectives?|aims?|purpose|methods?|results|conclusions?)\W?$", re.IGNORECASE
)
_REACH = 80  # paragraphs; a thesis has its abstract some pages in
_UNLABELLED_REACH = 14
_MIN_LENGTH, _MAX_LENGTH = 80, 4000


def find_abstract(body: list[Paragraph]) -> str:
    for index, paragraph in enumerate(body[:_REACH]):
        if label := LABEL.match(paragraph.text):
            parts = _parts(paragraph, paragraph.text[label.end() :], body[index + 1 : index + 20])
            abstract = _KEYWORDS.sub("", " ".join(parts))
            if len(abstract) >= _MIN_LENGTH and ". . ." not in abstract and "...." not in abstract:
                return abstract
    return _unlabelled(body[:_UNLABELLED_REACH])


def _unlabelled(opening: list[Paragraph]) -> str:
    """The first prose, if it is one paragraph that stands before the keywords or introduction."""
    for paragraph, following in pairwise(opening):
        if len(paragraph.text) > PROSE_LENGTH:
            is_apart = _END.match(following.text) and "@" not in paragraph.text
            return paragraph.text if is_apart and len(paragraph.text) <= _MAX_LENGTH else ""
    return ""


def _parts(label: Paragraph, opening: str, following: list[Paragraph]) -> list[str]:
    parts = [opening] if opening else []
    size = label.size if opening else None
    for paragraph in following:
        text = paragraph.text
        if _PART.match(text) and (not parts or _PART.match(parts[0])):
            parts.append(text.rstrip(":.") + ":")
            continue
        is_heading = paragraph.role != "body" or (
            len(text) < _MIN_LENGTH and not text.endswith(".")
        )
        differs = size is not None and abs(paragraph.size - size) > 0.05 * size
        if is_heading or differs or _END.match(text) or LABEL.match(text):
            break
        if sum(map(len, parts)) + len(text) > _MAX_LENGTH and parts:
            break
        parts.append(text)
        size = paragraph.size
    return parts
