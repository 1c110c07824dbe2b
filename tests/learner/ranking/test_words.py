from collections import Counter
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from greyling.learner.ranking import Passage
from greyling.learner.ranking.words import Counts

WORDS = st.lists(st.sampled_from(["axe", "urn", "pit", "3", "λίθος"]), max_size=12)


@given(st.lists(WORDS, max_size=5))
def test_words_and_pairs_are_counted_within_each_document(documents):
    counts = Counts.of([Passage([", ".join(words)]) for words in documents])
    for row, words in enumerate(documents):
        assert sorted(counts.words[[row]].data) == sorted(Counter(words).values())
        assert sorted(counts.pairs[[row]].data) == sorted(Counter(pairwise(words)).values())


def test_case_accents_ligatures_and_long_endings_make_no_difference():
    counts = Counts.of([Passage(["Età: ﬁshing settlements"]), Passage(["ETA fishing-settlement"])])
    assert (counts.pairs[[0]] != counts.pairs[[1]]).nnz == 0
    assert counts.pairs.nnz == 4


def test_chinese_is_counted_by_character():
    assert Counts.of([Passage(["湖边村落"])]).words.nnz == 4
