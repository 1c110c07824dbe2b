"""Which documents a query finds, and how well: BM25 over the caller's own documents."""

import json
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from ..names import whole_name_token
from ..query import AllOf, AnyOf, Not, Query, Term, sought_terms
from ..weights import K1, B, rarity
from ..words import stem_words
from .column import Integers, Mask, Scores
from .tokens import FREQUENCIES, stem_token
from .view import View

# A mention of the entity that was named is as good as this many more occurrences of the words.
_MENTION_FREQUENCY = 1


class Match(NamedTuple):
    documents: Mask
    scores: Scores
    weight: float  # the inverse document frequency
    entities: Mask = np.zeros(0, bool)  # those that the term names, by code


class Matcher:
    def __init__(self, view: View) -> None:
        self._view = view
        self._size = view.snapshot.size
        self._matches: dict[Term, Match] = {}

    def documents(self, query: Query) -> Mask:
        match query:
            case Term():
                return self.match(query).documents
            case Not(part):
                return self._view.documents & ~self.documents(part)
            case AllOf(parts):
                return reduce(np.logical_and, map(self.documents, parts), self._view.documents)
            case AnyOf(parts):
                return reduce(np.logical_or, map(self.documents, parts), np.zeros(self._size, bool))

    def scores(self, query: Query) -> Scores:
        total = np.zeros(self._size, np.float32)
        for term in dict.fromkeys(sought_terms(query)):
            total += self.match(term).scores
        return total

    def match(self, term: Term) -> Match:
        if term not in self._matches:
            entities = self._entities(term)
            mentioning = self._view.snapshot["entity"].having_codes(entities)
            frequencies = self._frequencies(term) + mentioning * np.uint8(_MENTION_FREQUENCY)
            self._matches[term] = self.scored(frequencies)._replace(entities=entities)
        return self._matches[term]

    def scored(self, frequencies: Integers) -> Match:
        documents = (frequencies > 0) & self._view.documents
        found, visible = np.count_nonzero(documents), np.count_nonzero(self._view.documents)
        weight = rarity(int(found), int(visible))
        counts = frequencies.astype(np.float32)
        return Match(documents, weight * (K1 + 1) * counts / (counts + self._damping), weight)

    def stem_frequencies(self, stems: dict[str, str]) -> Integers:
        """How often each document has the stem given for its language."""
        return self._view.snapshot.postings.get(tuple(stems.items()), lambda: self._postings(stems))

    def _postings(self, stems: dict[str, str]) -> Integers:
        tokens = [
            (f'"{stem_token(stem, language, frequency)}"', frequency)
            for language, stem in stems.items()
            for frequency in FREQUENCIES
        ]
        rows = self._view.tx.execute(
            """SELECT (SELECT group_concat(rowid) FROM stem_index WHERE stem_index MATCH value)
               FROM json_each(?) ORDER BY key""",
            (json.dumps([token for token, _ in tokens]),),
        )
        frequencies = np.zeros(self._size, np.uint8)
        for (_, frequency), (numbers,) in zip(tokens, rows, strict=True):
            if numbers:
                frequencies[np.fromstring(numbers, np.int64, sep=",")] = frequency
        return frequencies

    def _frequencies(self, term: Term) -> Integers:
        if term.stemmed:
            return self._word_frequencies(term.words[0])
        phrase = f'"{" ".join(term.words)}"{"*" if term.prefix else ""}'
        key = (phrase, *self._view.languages)
        return self._view.snapshot.postings.get(key, lambda: self._phrase_postings(phrase, term))

    def _phrase_postings(self, phrase: str, term: Term) -> Integers:
        numbers = self._view.rows("word_index", phrase)
        # FTS5 does not say how often. The longest word stands in for the phrase.
        estimates = self._word_frequencies(max(term.words, key=len))
        frequencies = np.zeros(self._size, np.uint8)
        frequencies[numbers] = np.maximum(estimates[numbers], 1)
        return frequencies

    def _word_frequencies(self, word: str) -> Integers:
        languages = self._view.languages
        return self.stem_frequencies({each: stem_words([word], each)[0] for each in languages})

    def _entities(self, term: Term) -> Mask:
        if not term.names:
            return np.zeros(len(self._view.snapshot["entity"].values), bool)
        tokens = (f'"{whole_name_token(name)}"' for name in term.names)
        return self._view.entities_named(" OR ".join(tokens))

    @cached_property
    def _damping(self) -> Scores:
        lengths = self._view.snapshot["length"].per_document.astype(np.float32)
        return np.asarray(K1 * (1 - B) + K1 * B / self._view.mean_length * lengths, np.float32)
