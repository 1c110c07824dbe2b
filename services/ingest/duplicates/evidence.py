"""Weighs the evidence that two documents are one work, after Fellegi and Sunter (1969).

A wrong merge hides a study from its reviewers, while a missed one costs them a minute. So a
conference abstract and the later paper, or a paper and its erratum, stay apart.
"""

from rapidfuzz import fuzz

from . import fields
from .fingerprint import Fingerprint

ENOUGH = 6.0
_CERTAIN = 20.0
_NEAR_COPY = 0.9
_SAME_TEXT_RESET = 0.5  # two layouts of one paper differ in captions, notes and references
_TELLING_TITLE = 30  # characters; `Editorial` and `Annual report` name many works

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
    """At least `ENOUGH` for duplicates, and below zero for works that are clearly different."""
    if one.sketch and other.sketch:
        return _between_full_texts(one, other)
    if (one.sketch or other.sketch) and fields.equal(one.doi, other.doi):
        return _CERTAIN  # the rest of a PDF's citation is guessed from its layout
    title = _title(one.title, other.title)
    if title < 0 and one.first_page != other.first_page and not fields.equal(one.doi, other.doi):
        return title
    verdicts = (
        (_DOI, fields.equal(one.doi, other.doi)),
        (_AUTHORS, fields.same_authors(one.surnames, other.surnames)),
        (_YEAR, fields.equal(one.year, other.year)),
        (_VENUE, fields.same_venue(one.venue, other.venue)),
        (_VOLUME, fields.equal(one.volume, other.volume)),
        (_ISSUE, fields.equal(one.issue, other.issue)),
        (_PAGES, fields.same_pages(one, other)),
        (_ABSTRACT, fields.same_abstract(one.abstract, other.abstract)),
    )
    total = sum(weights[not agree] for weights, agree in verdicts if agree is not None)
    if title <= 0 and fields.equal(one.surnames[:1], other.surnames[:1]) is False:
        total -= _AUTHORS[0]  # one laboratory's abstracts stand side by side on a page
    return title + total + _years_apart(one, other) + _same_long_range(one, other)


def _between_full_texts(one: Fingerprint, other: Fingerprint) -> float:
    """Reports from one template share a title or much of their text, but not both."""
    alike = fields.resemblance(one.sketch, other.sketch)
    title = _title(one.title, other.title)
    if alike == 1 or (alike >= _NEAR_COPY and fields.same_numbers(one.title, other.title)):
        return _CERTAIN
    if alike >= _SAME_TEXT_RESET and (title >= ENOUGH or fields.equal(one.doi, other.doi)):
        return ENOUGH
    return 0


def _title(one: str, other: str) -> float:
    if not (one and other):
        return 0
    short, long = sorted((one.replace(" ", ""), other.replace(" ", "")), key=len)
    full = ENOUGH if len(short) >= _TELLING_TITLE else ENOUGH / 2
    if short == long:
        return full
    alike = fuzz.ratio(short, long)
    within = len(short) >= _TELLING_TITLE / 2 and fuzz.partial_ratio(short, long, score_cutoff=92)
    if (alike < 75 and not within) or not fields.same_numbers(one, other):
        return -3
    if fields.is_response(one) != fields.is_response(other):
        return 0
    if fields.swaps_a_word(one, other):
        return 0
    return full - 1 if alike >= 93 else 2.5


def _years_apart(one: Fingerprint, other: Fingerprint) -> float:
    """One year may lie between online and print; more may not."""
    return -4 if one.year and other.year and abs(one.year - other.year) > 1 else 0


def _same_long_range(one: Fingerprint, other: Fingerprint) -> float:
    """Abstracts share a page, but two papers never share several: this finds translated titles."""
    same = (one.first_page, one.last_page) == (other.first_page, other.last_page)
    return 3 if same and one.first_page > 1 and one.last_page - one.first_page > 1 else 0
