"""Choosing which sentences to ask about."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from .mentions import combine
from .model import Tagging
from .sentences import Sentence

MARGIN = 0.2
MENTIONS_A_SITTING = 50


class Selection(StrEnum):
    VARIED = "varied"
    MARGIN = "margin"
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
    """Positions in `taggings`, the best question first."""
    order = sorted(range(len(taggings)), key=lambda n: taggings[n].margin)
    if selection is Selection.RANDOM:
        order = np.random.default_rng(seed).permutation(len(taggings)).tolist()
    seen = {sentence.text.casefold() for sentence in asked}
    chosen: list[int] = []
    for position in order:
        text = taggings[position].sentence.text.casefold()
        mentions = len(combine(taggings[position]))
        if text not in seen and mentions <= most_mentions and len(chosen) < count:
            seen.add(text)
            chosen.append(position)
            most_mentions -= mentions
    return chosen
