"""The tagger: a CRF, stacked on word vectors unless it is the paper's plain one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from ...common.errors import InvalidInput
from .crf import Crf
from .features import match_feature, word_features
from .head import Head
from .lattice import Lattice
from .scores import Score, score
from .sentences import Example, Floats, Sentence, Span, WordVectors
from .stacking import in_context

# Keeping every span more probable than about half the F1 that is within reach maximises the
# expected F1. The likeliest path finds too few, above all from few examples.
_KEEP = 0.3
_SLIGHT = 0.02  # lower probabilities are not worked out
_REJECT = 0.9  # the probability of O, at each word of a lexicon match, that overrules it


@dataclass(frozen=True, order=True, slots=True)
class Guess(Span):
    confidence: float


@dataclass(frozen=True, eq=False)
class Tagging:
    sentence: Sentence
    spans: list[Guess]
    marginals: Floats  # (words, labels)
    rejected: Sequence[Span] = ()
    """Lexicon matches that the model has learnt are no mentions."""

    @cached_property
    def margin(self) -> float:
        """The narrowest gap between any word's two likeliest labels: 0 is a toss-up, 1 is sure."""
        if self.marginals.shape[1] == 1:
            return 1.0
        ranked = np.sort(self.marginals, axis=1)
        return float((ranked[:, -1] - ranked[:, -2]).min(initial=1))


@dataclass(frozen=True, eq=False)
class Tagger:
    types: Sequence[str]
    crf: Crf
    head: Head | None

    def tag(self, sentences: Sequence[Sentence]) -> list[Tagging]:
        return [tagging for batch in batches(sentences) for tagging in self._tag_batch(batch)]

    def evaluate(
        self,
        examples: Sequence[Example],
        spans_of: Callable[[Tagging], Sequence[Span]] = lambda tagging: tagging.spans,
    ) -> Score:
        """Strict span scores, on whole words, leaving out what nobody checked."""
        expected, predicted = [], []
        taggings = self.tag([example.sentence for example in examples])
        for example, tagging in zip(examples, taggings, strict=True):
            sentence, known = example.sentence, example.known()
            expected.append(sentence.spans(sentence.labels(example.spans)))
            predicted.append(
                [s for s in spans_of(tagging) if known[sentence.positions(s.start, s.end)].any()]
            )
        return score(expected, predicted)

    def _tag_batch(self, sentences: Sequence[Sentence]) -> Iterator[Tagging]:
        lengths = [len(sentence) for sentence in sentences]
        features = [row for sentence in sentences for row in word_features(sentence)]
        emissions = self.crf.emissions(features, self._scores(sentences))
        lattice = Lattice(emissions, self.crf.transitions, lengths)
        found = (
            self._probable(sentences, lattice) if self.head else self._likeliest(sentences, lattice)
        )
        marginals = np.split(lattice.marginals(), np.cumsum(lengths))
        for sentence, spans, own in zip(sentences, found, marginals, strict=False):
            yield Tagging(sentence, spans, own, self._rejected(sentence, own))

    def _probable(self, sentences: Sequence[Sentence], lattice: Lattice) -> Iterator[list[Guess]]:
        return map(without_overlaps, self._guesses(sentences, lattice, _KEEP))

    def _likeliest(self, sentences: Sequence[Sentence], lattice: Lattice) -> Iterator[list[Guess]]:
        """The plain CRF decodes in the usual way, to the likeliest labelling of the sentence."""
        names, path = label_names(self.types), iter(lattice.best_path())
        for sentence, guesses in zip(
            sentences, self._guesses(sentences, lattice, _SLIGHT), strict=True
        ):
            rated = {Span(g.start, g.end, g.type): g.confidence for g in guesses}
            spans = sentence.spans([names[label] for label in islice(path, len(sentence))])
            yield [Guess(s.start, s.end, s.type, rated.get(s, _SLIGHT)) for s in spans]

    def _guesses(
        self, sentences: Sequence[Sentence], lattice: Lattice, least: float
    ) -> list[list[Guess]]:
        owners = [number for number, sentence in enumerate(sentences) for _ in sentence.offsets]
        offsets = [offset for sentence in sentences for offset in sentence.offsets]
        guesses: list[list[Guess]] = [[] for _ in sentences]
        for first, last, number, probability in lattice.spans(least):
            guess = Guess(
                offsets[first][0], offsets[last][1], self.types[number], min(probability, 1.0)
            )
            guesses[owners[first]].append(guess)
        return guesses

    def _rejected(self, sentence: Sentence, marginals: Floats) -> list[Span]:
        """A model has a say only on kinds of match that it was trained with."""
        return [
            match
            for match in sentence.matches
            if match.type in self.types
            and match_feature(match.type) in self.crf.features
            and (marginals[sentence.positions(match.start, match.end), 0] > _REJECT).all()
        ]

    def _scores(self, sentences: Sequence[Sentence]) -> Floats:
        if self.head is None:
            return np.zeros((sum(map(len, sentences)), 0), np.float32)
        scores = self.head.scores(stacked_vectors(sentences))
        return in_context(scores, [len(sentence) for sentence in sentences])


def label_names(types: Sequence[str]) -> list[str]:
    """In the order that `lattice` expects."""
    return ["O", *(f"{part}-{name}" for name in types for part in "BI")]


def stacked_vectors(sentences: Sequence[Sentence]) -> WordVectors:
    arrays = []
    for sentence in sentences:
        if sentence.vectors is None or len(sentence.vectors) != len(sentence):
            raise InvalidInput(f"The stacked CRF needs a vector for each word of {sentence.text!r}")
        arrays.append(sentence.vectors)
    return np.concatenate(arrays)


def without_overlaps(guesses: Sequence[Guess]) -> list[Guess]:
    """In text order; where two overlap, the more confident stays."""
    kept: list[Guess] = []
    for guess in sorted(guesses, key=lambda guess: -guess.confidence):
        if not any(guess.overlaps(other) for other in kept):
            kept.append(guess)
    return sorted(kept)


def batches(sentences: Sequence[Sentence], size: int = 4000) -> Iterator[Sequence[Sentence]]:
    """Runs of about `size` words, which bound the memory that a step takes."""
    start = words = 0
    for end, sentence in enumerate(sentences, 1):
        words += len(sentence)
        if words >= size or end == len(sentences):
            yield sentences[start:end]
            start, words = end, 0
