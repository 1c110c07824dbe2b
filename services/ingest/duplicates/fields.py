"""Compares two documents field by field. Each function gives None when a side is missing."""

import re

from rapidfuzz import fuzz

from .fingerprint import SKETCH_SIZE, Fingerprint

_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6", "vii": "7", "viii": "8"}
_ORDINAL = {"first": "1", "second": "2", "third": "3", "one": "1", "two": "2", "three": "3"}
_NUMERALS = _ROMAN | _ORDINAL
_TOO_SHORT_TO_MISSPELL = 3
_RESPONSE = re.compile(
    r"^(?:re|comments? on|commentary|response|erratum|corrigendum|correction|retraction)\b"
    r"|\b(?:reply|replies|response|erratum|corrigendum|correction|commentary)$|\breply to\b"
)


def equal(one: object, other: object) -> bool | None:
    return one == other if one and other else None


def same_authors(one: list[str], other: list[str]) -> bool | None:
    """Most of the shorter list is in the longer, in any order."""
    if not (one and other):
        return None
    fewer, more = sorted((one, other), key=len)
    shared = sum(name in more or any(_same_name(name, rival) for rival in more) for name in fewer)
    return 2 * shared > len(fewer) or (2 * shared == len(fewer) and _same_name(one[0], other[0]))


def _same_name(one: str, other: str) -> bool:
    return fuzz.ratio(one, other) >= 80 or (
        min(len(one), len(other)) > 3 and (one in other or other in one)
    )


def same_venue(one: str, other: str) -> bool | None:
    """Also when one is abbreviated, is an acronym, or has a subtitle."""
    if not (one and other):
        return None
    short, long = sorted((one, other), key=len)
    if short.replace(" ", "") == "".join(word[0] for word in long.split()):
        return True
    pairs = zip(short.split(), long.split(), strict=False)
    return (
        all(_abbreviates(*sorted(pair, key=len)) for pair in pairs) or fuzz.ratio(one, other) >= 90
    )


def _abbreviates(short: str, word: str) -> bool:
    letters = iter(word)
    return short[0] == word[0] and all(letter in letters for letter in short)


def same_pages(one: Fingerprint, other: Fingerprint) -> bool | None:
    if not (one.first_page and other.first_page):
        return None
    if one.first_page == other.first_page or one.last_page == other.last_page:
        return True
    overlap = min(one.last_page, other.last_page) - max(one.first_page, other.first_page)
    # Online first, or paged within the article: page 1 says nothing of the place in the volume.
    return None if overlap > 1 or 1 in (one.first_page, other.first_page) else False


def same_abstract(one: str, other: str) -> bool | None:
    return fuzz.ratio(one, other) >= 80 if one and other else None


def same_numbers(one: str, other: str) -> bool:
    """`Part 1` is not `Part II`, nor the 2003 season the 2004 one. A number may be left out."""
    numbers, others = _numbers(one), _numbers(other)
    return numbers <= others or others <= numbers


def _numbers(title: str) -> set[str]:
    spelt = {_NUMERALS[word] for word in title.split() if word in _NUMERALS}
    return spelt.union(re.findall(r"\d+", title))


def swaps_a_word(one: str, other: str) -> bool:
    """Each title has a word of its own that is no misspelling: `Site A`, `Site B`."""
    mine, theirs = set(one.split()), set(other.split())
    return _has_own_word(mine - theirs, other) and _has_own_word(theirs - mine, one)


def _has_own_word(candidates: set[str], title: str) -> bool:
    run_together = title.replace(" ", "")
    return any(
        len(word) <= _TOO_SHORT_TO_MISSPELL or fuzz.partial_ratio(word, run_together) < 80
        for word in candidates
        if word not in _NUMERALS and not word.isdigit()
    )


def is_response(title: str) -> bool:
    return _RESPONSE.search(title) is not None


def resemblance(one: list[int], other: list[int]) -> float:
    """The estimated share of two texts' runs of words that both have."""
    smallest = sorted({*one, *other})[:SKETCH_SIZE]
    return len(set(one).intersection(other, smallest)) / len(smallest)
