from dataclasses import replace

import numpy as np
import pytest

from greyling.ner.tagging.mentions import combine
from greyling.ner.tagging.model import Guess, Tagging
from greyling.ner.tagging.sentences import Example, Sentence, Span
from greyling.ner.tagging.training import train
from tests.ner.tagging.marked import FINDS, example, quoted


@pytest.mark.parametrize(
    ("listed", "guessed", "confidence", "expected"),
    [
        ("at [Fumane](site)", "at Fumane", 0, [("Fumane", "site")]),
        ("at Fumane", "at [Fumane](site)", 0.6, [("Fumane", "site")]),
        ("at Fumane", "at [Fumane](site)", 0.4, []),
        ("Monte [Bolzano](place)", "[Monte Bolzano](site)", 0.9, [("Monte Bolzano", "site")]),
        ("Monte [Bolzano](place)", "[Monte Bolzano](site)", 0.6, [("Bolzano", "place")]),
        ("[Noll 1991](citation)", "[Noll](person) 1991", 1, [("Noll 1991", "citation")]),
        ("by [900 BC](date)", "[by 900 BC](date)", 1, [("900 BC", "date")]),
        ("Noll (1991)", "[Noll (1991](citation))", 1, []),
        ("Museum of it", "[Museum of](organisation) it", 1, []),
        ("Bas-Rhin", "[Bas-](place)Rhin", 1, []),
    ],
)
def test_matches_and_guesses_combine(listed, guessed, confidence, expected):
    sentence = replace(example(listed).sentence, matches=example(listed).spans)
    guesses = [Guess(s.start, s.end, s.type, confidence) for s in example(guessed).spans]
    tagging = Tagging(sentence, guesses, np.ones((len(sentence), 1)))
    assert quoted(sentence, combine(tagging)) == expected


def test_answers_overrule_a_misleading_entry_but_not_a_gazetteer_added_later():
    misleading = Sentence.of("Reading takes time.", [Span(0, 7, "place")])
    unlisted = [example(line) for line in FINDS]
    listed = [replace(e, sentence=replace(e.sentence, matches=e.spans)) for e in unlisted]
    corrected = train(listed + [Example(misleading, [])] * 8, plain=True)
    assert combine(corrected.tag([misleading])[0]) == []
    assert len(combine(train(unlisted, plain=True).tag([misleading])[0])) == 1
