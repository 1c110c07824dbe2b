import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greyling.ingest.reading.sentences import MAX_SENTENCE_LENGTH, split_sentences


def sentences_of(text):
    return [text[sentence.start : sentence.end] for sentence in split_sentences(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Rossi et al. (2010) dug the site.", "It is shown in Fig. 3 and Tab. IV."],
        ["It was found by Rossi et al.", "The dates are early."],
        ["La tomba è del IV sec. a.C. e fu riusata nel 50 d.C.", "Poi fu abbandonata."],
        ["It dates to ca. 2200 cal. BC, e.g. Layer 4.", "J. R. Smith disagrees."],
        ["Die Siedlung entstand im 3. Jahrtausend v. Chr. am Fluss.", "Sie brannte ab."],
        ["Le site date du IIe s. av. J.-C. environ.", "Il est fortifié."],
        ["S. aureus grew in 3.5 hours.", "mRNA was measured."],
        ["The U.S. Army surveyed it.", "Was it Roman?", "Yes!"],
        ['She wrote "It is late."', "Others agree.12,13", "So do we.[4]", "Done."],
        ["1. Introduction to the site.", "We counted 12.", "None was whole."],
        ["the abstract is in lower case.", "it still has two sentences."],
        ["𝒜 is outside the basic plane.", "Offsets count code points."],
        ["هذا نص.", "هل هو قديم؟", "نعم."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(expected):
    assert sentences_of(" ".join(expected)) == expected


def test_a_space_that_a_database_lost_is_not_needed():
    expected = ["It is unclear in rats.", "We asked Prof.Rossi at www.Example.org about it."]
    assert sentences_of("".join(expected)) == expected


def test_chinese_needs_no_space_after_a_stop():
    assert sentences_of("这是遗址。它很古老。") == ["这是遗址。", "它很古老。"]


def test_a_blank_line_ends_a_sentence_and_a_line_break_does_not():
    assert sentences_of("Methods\r\n\r\nWe dug\na trench.") == ["Methods", "We dug\na trench."]


def test_spans_are_shifted_by_the_offset():
    assert [span[:2] for span in split_sentences("Yes. No.", offset=10)] == [(10, 14), (15, 18)]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*"aB3. \n?。)»\xa0", "Fig. ", "x" * 400, " " * 400])).map("".join))
def test_spans_are_short_ordered_trimmed_and_lose_nothing(text):
    found = sentences_of(text)
    assert all(0 < len(one) <= MAX_SENTENCE_LENGTH and one == one.strip() for one in found)
    assert "".join("".join(found).split()) == "".join(text.split())
