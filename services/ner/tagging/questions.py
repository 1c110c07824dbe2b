"""Choosing which sentences to ask about."""

import math
import re
from collections.abc import Sequence
from enum import StrEnum
from random import Random

import numpy as np

from .coverage import Coverage
from .mentions import combine
from .model import Tagging
from .sentences import Rows, Sentence

MARGIN = 0.2  # Alghamdi et al., section 3.2
MENTIONS_A_SITTING = 50  # and section 4.2
# Variety needs a choice. If the margin rule finds fewer candidates, the next narrowest join them,
# up to this share of the sentences or this many for each question.
_CANDIDATE_SHARE = 0.1
_CANDIDATES_EACH = 3
_CROWDED = 8  # lexicon matches in one sentence
# Room is kept for this many questions of a few mentions each, however crowded the first ones are.
_FULL_SITTING = 10
_FEW_MENTIONS = 3


class Selection(StrEnum):
    VARIED = "varied"
    """Of the uncertain sentences, those whose words are varied and recur."""
    MARGIN = "margin"
    """The paper's: the most uncertain first."""
    RANDOM = "random"


def choose_questions(
    taggings: Sequence[Tagging],
    count: int,
    *,
    asked: Sequence[Sentence] = (),
    selection: Selection = Selection.VARIED,
    most_mentions: int | None = MENTIONS_A_SITTING,
    seed: int = 0,
) -> list[int]:
    """Positions in `taggings`, the best question first. None repeats another, or one `asked`."""
    order = _unasked(taggings, asked)
    Random(seed).shuffle(order)
    if selection is not Selection.RANDOM:
        order.sort(key=lambda position: taggings[position].margin)
    coverage = None
    if selection is Selection.VARIED and order and count:
        order = _candidates(order, taggings, count)
        coverage = Coverage(taggings, [taggings[position].sentence for position in order], asked)
    mentions = np.array([len(combine(taggings[position])) for position in order])
    room = math.inf if most_mentions is None else most_mentions
    return [order[candidate] for candidate in _sitting(mentions, coverage, count, room)]


def _unasked(taggings: Sequence[Tagging], asked: Sequence[Sentence]) -> list[int]:
    seen = {"", *map(_wording, asked)}
    firsts: dict[str, int] = {}
    for position, tagging in enumerate(taggings):
        firsts.setdefault(_wording(tagging.sentence), position)
    return [position for wording, position in firsts.items() if wording not in seen]


def _wording(sentence: Sentence) -> str:
    """Sentences that differ only in numbers or layout, as running heads do, are one question."""
    return "".join(re.findall(r"[^\W\d_]+", sentence.text.casefold()))


def _candidates(by_margin: list[int], taggings: Sequence[Tagging], count: int) -> list[int]:
    readable = [position for position in by_margin if _reads_as_prose(taggings[position].sentence)]
    order = readable if len(readable) >= count else by_margin
    fewest = max(_CANDIDATES_EACH * count, math.ceil(_CANDIDATE_SHARE * len(order)))
    widest = max(MARGIN, taggings[order[:fewest][-1]].margin)
    return [position for position in order if taggings[position].margin <= widest]


def _reads_as_prose(sentence: Sentence) -> bool:
    """Table rows, addresses and lists of authors or citations are a chore to answer."""
    words = sum(
        len(word) > 1 and word.isalpha() and not word[0].isupper() for word in sentence.words
    )
    return words >= max(2, 0.3 * len(sentence)) and len(sentence.matches) <= _CROWDED


def _sitting(mentions: Rows, coverage: Coverage | None, count: int, room: float) -> list[int]:
    """Without a measure of coverage, the candidates are taken in their order."""
    chosen: list[int] = []
    while len(chosen) < count:
        reserve = _FEW_MENTIONS * max(0, min(count, _FULL_SITTING) - len(chosen) - 1)
        fits = mentions <= min(room, max(room - reserve, _FEW_MENTIONS))
        fits[chosen] = False
        if not fits.any():
            break
        best = int(np.argmax(np.where(fits, coverage.gains() if coverage else 0, -1)))
        if coverage:
            coverage.cover(best)
        chosen.append(best)
        room -= mentions[best]
    return chosen
