"""Which documents to show next, and which decisions to learn from."""

import numpy as np

from .methods import Selection
from .passage import Labels, Positions, Scores

_FASTREAD_ENOUGH = 30  # Yu, Kraft and Menzies (2018)


def by_certainty(selection: Selection, found: int) -> bool:
    """Whether the likeliest come first, once `found` relevant documents are known."""
    return selection == "certainty" or undersamples(selection, found)


def undersamples(selection: Selection, found: int) -> bool:
    return selection == "fastread" and found > _FASTREAD_ENOUGH


def undersample(relevant: Labels, scores: Scores) -> Positions:
    """Of the decided documents, the relevant and as many of the most surely irrelevant."""
    irrelevant = np.flatnonzero(~relevant)
    surest = irrelevant[np.argsort(scores[irrelevant], kind="stable")[: relevant.sum()]]
    return np.sort(np.concatenate([np.flatnonzero(relevant), surest]))


def best(priorities: Scores, candidates: Positions, count: int) -> Positions:
    """The `count` candidates of highest priority. Ties go to the earlier."""
    keys = -priorities[candidates]
    if count < len(candidates):
        in_reach = keys <= np.partition(keys, count)[count]
        candidates, keys = candidates[in_reach], keys[in_reach]
    return candidates[np.argsort(keys, kind="stable")[:count]]


def scrambled(keys: list[int], seed: int) -> Scores:
    """A number between 0 and 1 for each key, that looks random. This is SplitMix64's mixer."""
    mixed = np.array(keys, np.uint64) + np.random.default_rng(seed).integers(2**63, dtype=np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ mixed >> shift) * factor
    return (mixed / 2**64).astype(np.float32)
