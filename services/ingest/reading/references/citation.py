"""From a record's fields to its citation."""

import re
import unicodedata
from urllib.parse import unquote

from ..extracted import Metadata
from .markup import without_markup

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufeff]")
_BLANK_LINE = re.compile(r"\n\s*\n")
_YEAR = re.compile(r"(?<!\d)(?:1[4-9]|20)\d\d(?=\D|$|[01]\d[0-3]\d\b)")
_DOI = re.compile(r"10\.\d{4,9}/[^\s\x00]+")
_URL = re.compile(r"https?://[^\s\x00]+")
# What Scopus, Embase and R write where there is nothing.
_PLACEHOLDERS = {"[No abstract available]", "[No author name available]", "NA", "N/A"}
_PYTHON_LIST_ITEM = re.compile(r"""'([^']*)'(?=, |\])|"([^"]*)"(?=, |\])""")
_GIVEN_NAMES_FIRST = re.compile(r"(?:[^, ]+ [^,]+, )+[^, ]+ [^,]{1,80}? and [^,]{1,80}")
# Embase's tables have no year but in the source: `Antiquity (2014) 3:3 (152-160). Date of…`.
_EMBASE_SOURCE = re.compile(r"(.+?) \((\d{4})\)[ .].*Date of Publication:")
_INITIALS = re.compile(r"(?:[A-ZÀ-Þ][.\- ]*){1,4}|[JS]r\.?")


def cite(values: dict[str, list[str]]) -> Metadata:
    """Take each part of the citation from the best field that holds one."""
    year = _search(_YEAR, values.get("year", []))
    venue = _one_line(without_markup(_best(values, "venue").partition("\n")[0]))
    if source := _EMBASE_SOURCE.match(venue[:1000]):
        venue, year = source[1], year or source[2]
    return Metadata(
        title=_one_line(without_markup(_best(values, "title"))),
        authors=split_authors(_best(values, "authors")),
        year=int(year) if year else None,
        doi=_search(_DOI, [unquote(value) for value in values.get("doi", ())]).rstrip(".,;"),
        abstract=_paragraphs(without_markup(_best(values, "abstract"))),
        venue=venue,
        url=_search(_URL, values.get("url", [])).rstrip(";"),
    )


def split_authors(text: str) -> list[str]:
    if text.startswith(("['", '["')):  # ASReview writes a list as Python prints it
        names = [single or double for single, double in _PYTHON_LIST_ITEM.findall(text)]
    elif "\n" in text or ";" in text:
        names = text.split("\n" if "\n" in text else ";")
    elif _GIVEN_NAMES_FIRST.fullmatch(text):
        names = re.split(r",? and |, ", text)
    elif " and " in text:
        names = text.split(" and ")
    else:
        names = _split_at_commas(text)
    return [name for name in map(_one_line, names) if name]


def _split_at_commas(text: str) -> list[str]:
    """Tell `Liu R., Adler D.G.` and `Liu, R., Adler, D.G.` from `van Dijk, Anna Maria`."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    if len(parts) == 2 and not _INITIALS.fullmatch(parts[0].rpartition(" ")[2]):
        return [text]
    names: list[list[str]] = []
    for part in parts:
        if names and _INITIALS.fullmatch(part):
            names[-1].append(part)
        else:
            names.append([part])
    return [", ".join(name) for name in names]


def _best(values: dict[str, list[str]], role: str) -> str:
    return next((value for value in values.get(role, ()) if value not in _PLACEHOLDERS), "")


def _search(pattern: re.Pattern[str], values: list[str]) -> str:
    return next((match[0] for value in values if (match := pattern.search(value))), "")


def _one_line(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    if text.isprintable() and "  " not in text:  # nearly always, and five times as quick
        return text.strip()
    return " ".join(_CONTROL.sub("", text).split())


def _paragraphs(text: str) -> str:
    return "\n\n".join(filter(None, map(_one_line, _BLANK_LINE.split(text))))
