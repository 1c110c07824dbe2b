"""ATAL (Lu and Mac Namee 2020): now and then the encoder is fine-tuned on the decisions so far."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from ..ranking.passage import Vectors

_FIRST_AT, _THEN_EVERY = 50, 200  # decisions
_FIRST_RATE, _LATER_RATE = 5e-5, 1e-5


class Tunable(Protocol):
    """The embedder's private copy of an encoder."""

    def tune(self, texts: Sequence[str], relevant: Sequence[bool], learning_rate: float) -> None:
        """Carries on training from where it last stopped."""

    def documents(self, texts: Sequence[str]) -> Vectors:
        """A row per text."""


class Atal:
    def __init__(self, encoder: Tunable, texts: Sequence[str]) -> None:
        self._encoder = encoder
        self._texts = texts
        self._due = _FIRST_AT

    def retune(self, decisions: Mapping[int, bool]) -> Vectors | None:
        """New vectors for every document, if a tuning is due."""
        if len(decisions) < self._due:
            return None
        rate = _FIRST_RATE if self._due == _FIRST_AT else _LATER_RATE
        self._encoder.tune([self._texts[row] for row in decisions], list(decisions.values()), rate)
        while self._due <= len(decisions):
            self._due += _THEN_EVERY
        return self._encoder.documents(self._texts)
