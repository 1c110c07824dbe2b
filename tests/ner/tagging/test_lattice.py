from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greyling.ner.tagging.lattice import Lattice
from greyling.ner.tagging.model import label_names
from greyling.ner.tagging.sentences import Sentence

NAMES = label_names(["0", "1"])


def every_path(emissions, transitions):
    """The probability of each well-formed labelling, by enumeration."""
    sentence, weights = Sentence("", [(n, n + 1) for n in range(len(emissions))]), {}
    for path in product(range(len(NAMES)), repeat=len(emissions)):
        labels = [NAMES[label] for label in path]
        if sentence.labels(spans := sentence.spans(labels)) == labels:
            total = sum(emissions[n, label] for n, label in enumerate(path))
            total += sum(transitions[pair] for pair in pairwise(path))
            weights[path, tuple(spans)] = np.exp(total)
    return {key: weight / sum(weights.values()) for key, weight in weights.items()}


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.integers(0, 4), min_size=1, max_size=3), st.integers(0, 1000))
def test_inference_agrees_with_enumerating_every_labelling(lengths, seed):
    dice = np.random.default_rng(seed)
    emissions, transitions = dice.normal(size=(sum(lengths), 5)), dice.normal(size=(5, 5))
    best, spans, marginals = [], Counter(), np.zeros_like(emissions)
    for start, end in pairwise(np.cumsum([0, *lengths])):
        paths = every_path(emissions[start:end], transitions)
        best += max(paths, key=paths.get)[0]
        for (path, marked), probability in paths.items():
            marginals[range(start, end), path] += probability
            for span in marked:
                spans[start + span.start, start + span.end - 1, int(span.type)] += probability

    lattice = Lattice(emissions, transitions, lengths)

    assert lattice.best_path().tolist() == best
    assert lattice.marginals() == pytest.approx(marginals, abs=1e-5)
    assert {found[:3]: found.probability for found in lattice.spans(0.05)} == pytest.approx(
        {span: probability for span, probability in spans.items() if probability >= 0.05}
    )


def test_a_long_sentence_with_extreme_scores_neither_overflows_nor_vanishes():
    emissions = np.random.default_rng(0).normal(size=(2000, 5)).astype(np.float32) * 1000
    marginals = Lattice(emissions, np.zeros((5, 5), np.float32), [2000]).marginals()
    assert marginals.sum(axis=1) == pytest.approx(1, abs=1e-4)
