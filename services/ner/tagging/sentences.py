"""What the tagger reads: sentences cut into words, with or without a person's tagging.

Offsets are code points in the sentence's own text, the end exclusive.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import regex
from numpy.typing import NDArray

WordVectors = NDArray[np.int8]  # (words, dimensions), as `vectors.encode` reduces them
Floats = NDArray[np.float32]
Rows = NDArray[np.intp]

OUTSIDE = "O"

# Letters and digits part, so that "c.2200BC" and "Ötzi12" (a footnote) can be tagged exactly.
# Scripts without spaces go character by character.
_WORD = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}]"
    r"|[[\p{L}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}]]+"
    r"|\d+(?:[.,]\d+)*(?:(?:st|nd|rd|th|er|e|s)\b)?"
    r"|[^\s\p{C}]",
    regex.VERSION1,
)


@dataclass(frozen=True, order=True, slots=True)
class Span:
    start: int
    end: int
    type: str

    def overlaps(self, other: Span) -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    offsets: Sequence[tuple[int, int]]
    matches: Sequence[Span] = ()
    """What the lexicon found in the text."""
    vectors: WordVectors | None = field(default=None, repr=False)

    @classmethod
    def of(
        cls, text: str, matches: Iterable[Span] = (), vectors: WordVectors | None = None
    ) -> Sentence:
        return cls(text, tokenise(text), tuple(matches), vectors)

    def __len__(self) -> int:
        return len(self.offsets)

    @cached_property
    def words(self) -> list[str]:
        return [self.text[start:end] for start, end in self.offsets]

    def positions(self, start: int, end: int) -> range:
        """The positions of the words that a stretch of the text touches."""
        first = bisect_right(self.offsets, start, key=lambda offset: offset[1])
        return range(first, bisect_left(self.offsets, end, key=lambda offset: offset[0]))

    def labels(self, spans: Iterable[Span]) -> list[str]:
        """A BIO label for each word. Of spans that share a word, the first and longest is kept."""
        labels = [OUTSIDE] * len(self)
        for span in sorted(spans, key=lambda span: (span.start, -span.end)):
            positions = self.positions(span.start, span.end)
            if positions and labels[positions[0]] == OUTSIDE:
                for position in positions:
                    labels[position] = f"I-{span.type}"
                labels[positions[0]] = f"B-{span.type}"
        return labels

    def spans(self, labels: Sequence[str]) -> list[Span]:
        """The spans that BIO labels mark. As in conlleval, a stray I begins one."""
        spans: list[Span] = []
        for (start, end), before, label in zip(
            self.offsets, [OUTSIDE, *labels], labels, strict=False
        ):
            if label.startswith("I-") and before[2:] == label[2:]:
                spans[-1] = Span(spans[-1].start, end, label[2:])
            elif label != OUTSIDE:
                spans.append(Span(start, end, label[2:]))
        return spans


@dataclass(frozen=True, eq=False)
class Example:
    """A sentence as a person tagged it."""

    sentence: Sentence
    spans: Sequence[Span]
    checked: Sequence[tuple[int, int]] | None = None
    """If only part was looked at: the stretches, besides the spans, where nothing is missing."""

    def known(self) -> NDArray[np.bool_]:
        """For each word, whether the person vouches for its label."""
        known = np.full(len(self.sentence), self.checked is None)
        for start, end in [*(self.checked or ()), *((span.start, span.end) for span in self.spans)]:
            known[self.sentence.positions(start, end)] = True
        return known


def tokenise(text: str) -> list[tuple[int, int]]:
    """The start and end of each word, number and punctuation mark."""
    return [match.span() for match in _WORD.finditer(text)]
