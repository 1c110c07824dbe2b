"""Strips from a citation what one database adds and another leaves out."""

import html
import re
import unicodedata

_TAG = re.compile(r"</?[a-zA-Z]{1,8}>")
_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile(r"[\u0300-\u036f]")
# Notes that indexers append: `[Review] [57 refs]`, `[Erratum appears in …]`, the original title.
_TITLE_NOTE = re.compile(
    r"(?<=.{10})\[(?:Erratum|Retract|Reprint|Republished|see comment).*"
    r"|(?<=.{10})(?:\s*\[[^\[\]]{1,40}\]\.?){1,4}\s*$"
    r"|(?:<ORIGINAL>|\b(?-i:TO|OT): ).*|\(vol\.? \d+, pg.*",
    re.IGNORECASE,
)
_PARTICLES = frozenset({"van", "von", "der", "den", "del", "della", "dos", "the", "and", "jr"})
_NO_AUTHOR = frozenset({"anonymous", "anon", "unknown", "available", "listed", "others", "al"})
_VENUE_FILLER = frozenset({"the", "of", "and", "for", "in", "on", "de", "la", "et", "fur", "und"})
_VENUE_NOTE = re.compile(r"[(\[].*|\bConference:.*| : .*| = .*")
_PAGE_RANGE = re.compile(r"[A-Za-z]{0,3}(\d{1,9})[A-Za-z]?(?:\s*[-–—]+\s*[A-Za-z]{0,3}(\d{1,9}))?")
# What a spreadsheet makes of the range 3-8, and what Ovid makes of S417-29.
_MANGLED_PAGES = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|^\D+-", re.IGNORECASE)


def words(text: str) -> list[str]:
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return _WORD.findall(text.casefold())


def plain_title(title: str) -> str:
    bare = _TAG.sub("", _TITLE_NOTE.sub("", html.unescape(title[:1000])))
    return " ".join(words(bare.replace("&", " and ")))


def surname(author: str) -> str:
    """The longest word of the family name, however `de la Plata, C. M.` was taken apart."""
    family, comma, given = author.partition(",")
    parts = [part for part in family.split() if not _are_initials(part)] or family.split()
    candidates = words(" ".join(parts if comma or _ends_in_initials(family) else parts[-1:]))
    names = [word for word in candidates if word not in _PARTICLES] or words(given)
    longest = max(names, key=len, default="")
    return "" if longest in _NO_AUTHOR else longest


def _are_initials(part: str) -> bool:
    return part.isupper() and len(part.replace(".", "").replace("-", "")) <= 3


def _ends_in_initials(name: str) -> bool:
    return _are_initials(name.rpartition(" ")[2])


def plain_venue(venue: str) -> str:
    return " ".join(w for w in words(_VENUE_NOTE.sub("", venue[:300])) if w not in _VENUE_FILLER)


def first_number(field: str) -> int:
    found = re.search(r"\d{1,9}", field)
    return int(found[0]) if found else 0


def page_range(pages: str) -> tuple[int, int]:
    """`617-20` is 617 to 620. Zeros stand for what is not known."""
    found = _PAGE_RANGE.search(pages)
    if not found or _MANGLED_PAGES.search(pages):
        return 0, 0
    first, last = found[1], found[2] or found[1]
    return int(first), int(first[: max(0, len(first) - len(last))] + last)
