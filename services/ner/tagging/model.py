"""The tagger: a CRF, stacked on word vectors unless it is the paper's plain one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...common.errors import InvalidInput
from .crf import Crf
from .features import match_feature, word_features
from .head import Head
from .lattice import Candidate, Lattice
from .scores import Score, score
from .sentences import Example, Floats, Sentence, Span, WordVectors
from .stacking import in_context

# Keeping every span more probable than about half the F1 that is within reach maximises the
# expected F1 (Lipton, Elkan and Narayanaswamy 2014). The likeliest path finds too few.
_KEEP = 0.3
_CONSIDER = 0.02
_REJECT = 0.9


@dataclass(frozen=True, order=True, slots=True)
class Guess(Span):
    confidence: float


@dataclass(frozen=True, eq=False)
class Tagging:
    sentence: Sentence
    spans: list[Guess]
    candidates: list[Guess]
    """The spans, their rivals, and whatever else the model gives a slight chance."""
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

    @property
    def needs_vectors(self) -> bool:
        return self.head is not None

    def tag(self, sentences: Sequence[Sentence]) -> list[Tagging]:
        return [tagging for batch in batches(sentences) for tagging in self._tag_batch(batch)]

    def evaluate(self, examples: Sequence[Example]) -> Score:
        """Strict span scores, on whole words, leaving out what nobody checked."""
        expected, predicted = [], []
        taggings = self.tag([example.sentence for example in examples])
        for example, tagging in zip(examples, taggings, strict=True):
            sentence, known = example.sentence, example.known()
            expected.append(sentence.spans(sentence.labels(example.spans)))
            predicted.append(
                [s for s in tagging.spans if known[sentence.positions(s.start, s.end)].any()]
            )
        return score(expected, predicted)

    def _tag_batch(self, sentences: Sequence[Sentence]) -> Iterator[Tagging]:
        lengths = [len(sentence) for sentence in sentences]
        features = [row for s in sentences for row in word_features(s)]
        emissions = self.crf.emissions(features, self._scores(sentences))
        lattice = Lattice(emissions, self.crf.transitions, lengths)
        marginals = lattice.marginals()
        path = None if self.head else lattice.best_path()
        names = label_names(self.types)
        owners = np.repeat(np.arange(len(sentences)), lengths).tolist()
        found: list[list[Candidate]] = [[] for _ in sentences]
        for candidate in lattice.spans(_CONSIDER):
            found[owners[candidate.first]].append(candidate)
        start = 0
        for sentence, candidates in zip(sentences, found, strict=True):
            rows = slice(start, start + len(sentence))
            guesses = [self._guess(sentence, candidate, start) for candidate in candidates]
            if path is None:
                spans = without_overlaps([g for g in guesses if g.confidence >= _KEEP])
            else:
                spans = _rated(sentence.spans([names[label] for label in path[rows]]), guesses)
            yield Tagging(
                sentence, spans, guesses, marginals[rows], self._rejected(sentence, marginals[rows])
            )
            start = rows.stop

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

    def _guess(self, sentence: Sentence, candidate: Candidate, first_row: int) -> Guess:
        start = sentence.offsets[candidate.first - first_row][0]
        end = sentence.offsets[candidate.last - first_row][1]
        return Guess(start, end, self.types[candidate.type], min(candidate.probability, 1.0))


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


def _rated(spans: Sequence[Span], guesses: Sequence[Guess]) -> list[Guess]:
    confidences = {Span(g.start, g.end, g.type): g.confidence for g in guesses}
    return [Guess(s.start, s.end, s.type, confidences.get(s, _CONSIDER)) for s in spans]


def batches(sentences: Sequence[Sentence], size: int = 4000) -> Iterator[Sequence[Sentence]]:
    """Runs of about `size` words, which bound the memory that a step takes."""
    start = words = 0
    for end, sentence in enumerate(sentences, 1):
        words += len(sentence)
        if words >= size or end == len(sentences):
            yield sentences[start:end]
            start, words = end, 0
