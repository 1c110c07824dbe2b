import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greyling.ner.tagging.model import Tagging
from greyling.ner.tagging.questions import Selection, choose_questions
from greyling.ner.tagging.sentences import Sentence, Span
from greyling.ner.tagging.training import train
from tests.ner.tagging.marked import encoded


def doubting(sentence, margin=0.0):
    """As if a model were sure of all but the last word."""
    marginals = np.tile(np.float32([1, 0, 0]), (len(sentence), 1))
    marginals[-1] = [(1 + margin) / 2, (1 - margin) / 2, 0]
    return Tagging(sentence, [], marginals)


def named(number):
    return "".join(chr(ord("a") + int(digit)) for digit in str(number))


def test_the_margin_rule_asks_the_closest_calls_first():
    margins = [0.9, 0.1, 0.5, 0.0]
    pool = [doubting(Sentence.of(named(n)), margin) for n, margin in enumerate(margins)]
    assert [tagging.margin for tagging in pool] == pytest.approx(margins)
    assert choose_questions(pool, 3, selection=Selection.MARGIN) == [3, 1, 2]


def test_a_sure_sentence_is_no_candidate_while_uncertain_ones_abound():
    unsure = [doubting(Sentence.of(f"we dug here at x{named(n)}"), 0.19) for n in range(320)]
    sure = [doubting(Sentence.of(f"it is x{named(n)} near Fiavé"), 0.21) for n in range(50)]
    assert max(choose_questions(unsure + sure, 40)) < len(unsure)


@pytest.mark.parametrize("with_vectors", [True, False])
def test_a_recurring_doubt_is_asked_first_and_only_once(with_vectors):
    lines = [
        "The grave also held one fibula",
        "The lake dwellings lie at Fiavé",
        "We went back in June to Fiavé",
        "Many posts were dated at Fiavé",
        "There is now a museum in Fiavé",
    ]
    sentences = [e.sentence for e in encoded(lines)] if with_vectors else map(Sentence.of, lines)
    pool = [doubting(sentence) for sentence in sentences]
    first, second = choose_questions(pool, 2)
    assert (lines[first][-5:], second) == ("Fiavé", 0)
    assert choose_questions(pool, 1, asked=[pool[first].sentence]) == [0]


def test_prose_is_asked_before_a_table_row():
    pool = [
        doubting(Sentence.of("OxA 12 4550 40 3370 Fiavé")),
        doubting(Sentence.of("The lake dwellings were first dug long ago near Ledro"), 0.15),
    ]
    assert choose_questions(pool, 1) == [1]


def test_with_only_a_word_list_the_questions_are_about_its_words():
    sentences = [
        Sentence.of("Nothing much was seen here"),
        Sentence.of("They all took some aspirin", [Span(19, 26, "drug")]),
    ]
    assert choose_questions(train([]).tag(sentences), 1) == [1]


def test_crowded_sentences_leave_room_for_ten_questions():
    def holding(number, mentions):
        words = [f"x{named(100 * number + n)}" for n in range(20)]
        bare = Sentence.of(" ".join(words))
        return Sentence.of(bare.text, [Span(*offset, "a") for offset in bare.offsets[:mentions]])

    sentences = [holding(n, 8 if n < 10 else 2) for n in range(20)]
    assert len(choose_questions(train([]).tag(sentences), 10)) == 10


TEXTS = st.lists(st.text("abAB 1", max_size=12), max_size=12)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(TEXTS, TEXTS, st.sampled_from(Selection), st.integers(0, 8))
def test_a_sitting_repeats_nothing_and_keeps_to_its_limits(texts, asked, selection, limit):
    pool = [
        Sentence.of(t, [Span(*offset, "a") for offset in Sentence.of(t).offsets]) for t in texts
    ]
    chosen = choose_questions(
        train([]).tag(pool),
        5,
        asked=[Sentence.of(text) for text in asked],
        selection=selection,
        most_mentions=limit,
    )
    wordings = {texts[n].lower().strip() for n in chosen}
    assert len(wordings) == len(chosen) <= 5
    assert wordings.isdisjoint(text.lower().strip() for text in asked)
    assert sum(len(pool[n]) for n in chosen) <= limit
