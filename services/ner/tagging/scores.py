"""Strict span scores: a span is right only if its start, end and type all are."""

from collections.abc import Iterable
from dataclasses import dataclass

from .sentences import Span


@dataclass(frozen=True)
class Score:
    right: int
    predicted: int
    expected: int

    @property
    def precision(self) -> float:
        return self.right / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.expected, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.predicted + self.expected, 1)


def score(
    expected: Iterable[Iterable[Span]], predicted: Iterable[Iterable[Span]], only: str | None = None
) -> Score:
    """Compare two taggings of the same sentences, over all types or `only` one."""
    truth, guesses = _numbered(expected, only), _numbered(predicted, only)
    return Score(len(truth & guesses), len(guesses), len(truth))


def _numbered(tagging: Iterable[Iterable[Span]], only: str | None) -> set[tuple[object, ...]]:
    return {
        (number, span.start, span.end, span.type)
        for number, spans in enumerate(tagging)
        for span in spans
        if only in (None, span.type)
    }
