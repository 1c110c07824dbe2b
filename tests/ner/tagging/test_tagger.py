import pickle
from dataclasses import replace

import pytest

from greyling.common.errors import InvalidInput
from greyling.ner.tagging.saving import from_bytes, to_bytes
from greyling.ner.tagging.sentences import Example, Sentence, Span
from greyling.ner.tagging.training import train
from tests.ner.tagging.marked import FINDS, encoded, example, quoted

UNSEEN = [
    "A [shield](find) turned up close to [Salzburg](place).",
    "[Mantua](place) has yielded one [hammer](find).",
    "The weather delayed the work.",
]


@pytest.fixture(scope="module")
def tagger():
    return train(encoded(FINDS))


def test_word_vectors_find_names_that_the_plain_crf_has_never_seen(tagger):
    assert tagger.evaluate(encoded(UNSEEN)).f1 == 1
    assert train(encoded(FINDS), plain=True).evaluate(encoded(UNSEEN)).f1 < 0.7


def test_the_plain_crf_learns_without_vectors():
    examples = [example(line) for line in FINDS]
    assert train(examples, plain=True).evaluate(examples).f1 == 1


def test_the_stacked_crf_says_when_vectors_are_missing(tagger):
    with pytest.raises(InvalidInput, match="vector for each word"):
        tagger.tag([Sentence.of("An axe.")])


def test_a_sentence_is_tagged_alike_alone_and_among_others(tagger):
    sentences = [each.sentence for each in encoded([UNSEEN[0], "", UNSEEN[1], ""])]
    for sentence, together in zip(sentences, tagger.tag(sentences), strict=True):
        assert tagger.tag([sentence])[0].marginals == pytest.approx(together.marginals, abs=1e-4)


def test_a_few_marked_spans_are_enough_though_other_mentions_are_unmarked():
    whole = encoded(FINDS)
    marked = [(e.sentence, e.spans[n % 2 :][:1] or e.spans) for n, e in enumerate(whole) if e.spans]
    partly = train([Example(*each, checked=()) for each in marked])
    as_if_whole = train([Example(*each) for each in marked])
    assert partly.evaluate(whole).f1 > max(0.8, as_if_whole.evaluate(whole).f1)


@pytest.mark.parametrize("plain", [True, False])
@pytest.mark.parametrize("line", ["Near [Trento](place)", "We went to [Trento](place)."])
def test_a_single_example_trains_whatever_its_type_is_called(line, plain):
    [only] = encoded([line], checked=())
    only = replace(only, spans=[replace(only.spans[0], type="a --> b: 1")])
    [tagging] = train([only], plain=plain).tag([only.sentence])
    assert quoted(only.sentence, tagging.spans) == [("Trento", "a --> b: 1")]


def test_what_nobody_checked_is_not_scored(tagger):
    [whole] = encoded([UNSEEN[0]])
    assert tagger.evaluate([Example(whole.sentence, whole.spans[:1])]).precision == 0.5
    assert tagger.evaluate([Example(whole.sentence, whole.spans[:1], [(0, 15)])]).precision == 1


def test_a_lexicon_match_is_evidence_for_a_name_never_seen():
    examples = [example(line) for line in FINDS]
    tagger = train(
        [replace(e, sentence=replace(e.sentence, matches=e.spans)) for e in examples], plain=True
    )
    bare, listed = tagger.tag(
        [Sentence.of("so zzz it"), Sentence.of("so zzz it", [Span(3, 6, "find")])]
    )
    assert (bare.spans, quoted(listed.sentence, listed.spans)) == ([], [("zzz", "find")])


@pytest.mark.parametrize(("lines", "plain"), [(FINDS, True), (FINDS, False), ([], False)])
def test_a_saved_model_tags_as_before(lines, plain):
    tagger, sentences = train(encoded(lines), plain=plain), [e.sentence for e in encoded(UNSEEN)]
    loaded = from_bytes(to_bytes(tagger))
    assert [t.spans for t in loaded.tag(sentences)] == [t.spans for t in tagger.tag(sentences)]


def test_a_damaged_model_or_a_pickle_is_refused(tagger):
    for data in (b"", to_bytes(tagger)[:-10], pickle.dumps(tagger)):
        with pytest.raises(InvalidInput, match="damaged"):
            from_bytes(data)
