"""Weighs the evidence that two documents are one work, after Fellegi and Sunter (1969).

A wrong merge hides a study from its reviewers, while a missed one costs them a minute. So a
conference abstract and the later paper, or a paper and its erratum, stay apart.
"""

from enum import Enum, auto

from rapidfuzz import fuzz

from . import fields
from .fingerprint import Fingerprint

ENOUGH = 6.0
CONTRADICTION = -1.0

_CERTAIN = 20.0
_NEAR_COPY = 0.9
_SAME_TEXT_LAID_OUT_ANEW = 0.5  # two layouts of a paper differ in captions, notes and references
_TELLING_TITLE = 30  # letters; `Editorial` and `Annual report` name many works


class Titles(Enum):
    SAME = auto()
    MISSPELT = auto()
    ALIKE = auto()  # as when one has a subtitle
    MISSING = auto()
    SIBLINGS = auto()  # one pattern, another subject: `Excavations at X`, `Excavations at Y`
    DIFFERENT = auto()


_TITLES = {
    Titles.SAME: 6,
    Titles.MISSPELT: 5,
    Titles.ALIKE: 2.5,
    Titles.MISSING: 0,
    Titles.SIBLINGS: 0,
    Titles.DIFFERENT: -3,
}
_SHORT_TITLE = -3
# What a field adds when it agrees, and when it differs.
_DOI = (8, -7)
_AUTHORS = (2, -6)
_YEAR = (0.5, -2)
_VENUE = (1, -2.5)
_VOLUME = (1, -3)
_ISSUE = (0.5, -0.5)
_PAGES = (2.5, -4.5)
_ABSTRACT = (4, -1)


def evidence(one: Fingerprint, other: Fingerprint) -> float:
    """At least `ENOUGH` for duplicates, and at most `CONTRADICTION` for clearly different works."""
    titles = _compare_titles(one.title, other.title)
    same_doi = fields.equal(one.doi, other.doi)
    if one.sketch and other.sketch:
        return _CERTAIN if _are_copies(one, other, titles) else 0
    if (one.sketch or other.sketch) and same_doi:
        return _CERTAIN  # the rest of a PDF's citation is only guessed from its layout
    if titles is Titles.DIFFERENT and one.first_page != other.first_page and not same_doi:
        return _TITLES[titles]
    return _TITLES[titles] + _of_fields(one, other, titles) + _of_circumstances(one, other, titles)


def _are_copies(one: Fingerprint, other: Fingerprint, titles: Titles) -> bool:
    """Reports from one template share a title or most of their text, but not both."""
    if titles is Titles.SIBLINGS or not fields.same_numbers(one.title, other.title):
        return False
    named_alike = titles is Titles.SAME and len(one.title) >= _TELLING_TITLE
    vouched = named_alike or fields.equal(one.doi, other.doi)
    needed = _SAME_TEXT_LAID_OUT_ANEW if vouched else _NEAR_COPY
    return fields.resemblance(one.sketch, other.sketch) >= needed


def _compare_titles(one: str, other: str) -> Titles:
    if not (one and other):
        return Titles.MISSING
    short, long = sorted((one.replace(" ", ""), other.replace(" ", "")), key=len)
    if short == long:
        return Titles.SAME
    alike = fuzz.ratio(short, long)
    if alike < 75 and (len(short) < 15 or not fuzz.partial_ratio(short, long, score_cutoff=92)):
        return Titles.DIFFERENT
    if not fields.same_numbers(one, other):
        return Titles.DIFFERENT
    if fields.is_response(one) != fields.is_response(other) or fields.swaps_a_word(one, other):
        return Titles.SIBLINGS
    return Titles.MISSPELT if alike >= 93 else Titles.ALIKE


def _of_fields(one: Fingerprint, other: Fingerprint, titles: Titles) -> float:
    verdicts = [
        (_DOI, fields.equal(one.doi, other.doi)),
        (_AUTHORS, fields.same_authors(one.surnames, other.surnames)),
        (_YEAR, fields.equal(one.year, other.year)),
        (_VENUE, fields.same_venue(one.venue, other.venue)),
        (_VOLUME, fields.equal(one.volume, other.volume)),
        (_ISSUE, fields.equal(one.issue, other.issue)),
        (_PAGES, fields.same_pages(one, other)),
    ]
    if titles not in (Titles.SIBLINGS, Titles.DIFFERENT):  # whose abstracts may share a template
        verdicts.append((_ABSTRACT, fields.same_abstract(one.abstract, other.abstract)))
    return sum(weights[not agree] for weights, agree in verdicts if agree is not None)


def _of_circumstances(one: Fingerprint, other: Fingerprint, titles: Titles) -> float:
    letters = min(len(side.title.replace(" ", "")) for side in (one, other))
    pages = one.first_page, one.last_page
    circumstances = [
        (_SHORT_TITLE, titles in (Titles.SAME, Titles.MISSPELT) and letters < _TELLING_TITLE),
        # One year may lie between online and print; more may not.
        (-4, one.year and other.year and abs(one.year - other.year) > 1),
        # Two papers never share a run of pages, which finds those with a translated title.
        (3, pages == (other.first_page, other.last_page) and 1 < pages[0] < pages[1] - 1),
        # One laboratory's abstracts stand side by side on a page, with another author leading.
        (-2, _TITLES[titles] <= 0 and fields.equal(one.surnames[:1], other.surnames[:1]) is False),
    ]
    return sum(weight for weight, holds in circumstances if holds)
