import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greyling.common.errors import InvalidInput
from greyling.ner.tagging.conll import read_conll, write_conll
from greyling.ner.tagging.scores import score
from greyling.ner.tagging.sentences import Sentence, Span, tokenise
from tests.ner.tagging.marked import FINDS, example, quoted


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("c.2200–1600BC", "c . 2200 – 1600 BC"),
        ("dell'età del Bronzo", "dell ' età del Bronzo"),
        ("3.500 v. Chr.", "3.500 v . Chr ."),
        ("the 2nd century", "the 2nd century"),
        ("O\u0308tzi12 𝒜b", "O\u0308tzi 12 𝒜b"),
        ("縄文 pots", "縄 文 pots"),
    ],
)
def test_text_is_cut_where_a_mention_may_begin_or_end(text, words):
    assert Sentence.of(text).words == words.split()


@settings(derandomize=True)
@given(st.text())
def test_words_are_in_order_and_lose_no_letter(text):
    offsets = tokenise(text)
    bounds = [bound for offset in offsets for bound in offset]
    assert bounds == sorted(bounds)
    kept = "".join(text[start:end] for start, end in offsets)
    assert list(filter(str.isalpha, kept)) == list(filter(str.isalpha, text))


def test_a_span_that_cuts_a_word_takes_all_of_it():
    sentence = Sentence.of("near Riva del Garda")
    assert sentence.labels([Span(7, 12, "place")]) == ["O", "B-place", "I-place", "O"]


def test_neighbouring_spans_of_one_type_stay_apart():
    marked = example("[axes](find) [daggers](find)")
    assert marked.sentence.spans(marked.sentence.labels(marked.spans)) == marked.spans


def test_conll_survives_a_round_trip():
    examples = [example(line) for line in FINDS]
    read = read_conll(write_conll(examples), "finds.conll")
    assert [quoted(e.sentence, e.spans) for e in read] == [
        quoted(e.sentence, e.spans) for e in examples
    ]


@pytest.mark.parametrize(
    "text",
    [
        "at\tO\nLa\tB-site\nTène\tI-site\n",
        "\ufeff-DOCSTART- -X- O\r\n\r\nat IN O\r\nLa NNP I-site\r\nTène NNP I-site",
        "# id = 1\nat o\rLa B-site\rTène E-site\r\r\r",
    ],
)
def test_conll_dialects_read_alike(text):
    [read] = read_conll(text, "file")
    assert (read.sentence.text, read.spans) == ("at La Tène", [Span(3, 10, "site")])


@pytest.mark.parametrize(
    ("text", "message"),
    [("\n\n", "has no sentences"), ("a\tO\nTrento\n", "line 2"), ("a\tsite", "line 1.*B-type")],
)
def test_a_malformed_conll_file_is_refused_with_the_cause(text, message):
    with pytest.raises(InvalidInput, match=message):
        read_conll(text, "file")


def test_a_span_is_right_only_with_its_exact_bounds_type_and_sentence():
    truth = [[Span(0, 4, "a"), Span(5, 9, "a"), Span(10, 12, "b")], [Span(0, 2, "b")]]
    found = [
        [Span(0, 4, "a"), Span(5, 8, "a"), Span(10, 12, "a"), Span(0, 2, "b")],
        [Span(3, 4, "b")],
    ]
    result = score(truth, found)
    assert (result.precision, result.recall, result.f1) == (1 / 5, 1 / 4, 2 / 9)
    assert score(truth, found, only="a").recall == 1 / 2
