from collections import Counter
from random import Random

import pytest

from greyling.ner.tagging.questions import Selection
from greyling.ner.tagging.sentences import Span
from greyling.ner.tagging.study import EXPERT, NON_EXPERT, replay
from tests.ner.tagging.marked import FINDS, example, quoted

TRUTH = example("It lies in [Riva del Garda](place) today.")
FALSE = [Span(0, 2, "find")]


def test_an_expert_answers_with_the_truth():
    assert EXPERT.answer(TRUTH, FALSE, ["find", "place"], Random(0)).spans == TRUTH.spans


def test_a_non_expert_errs_at_the_stated_rates():
    dice = Random(0)
    answers = [NON_EXPERT.answer(TRUTH, FALSE, ["find", "place"], dice) for _ in range(5000)]
    counts = Counter(mention for a in answers for mention in quoted(a.sentence, a.spans))
    assert {mention: count / 5000 for mention, count in counts.items()} == pytest.approx(
        {
            ("Riva del Garda", "place"): 0.65,
            ("Riva del Garda", "find"): 0.1,
            ("del Garda", "place"): 0.1,
            ("It", "find"): 0.25,
        },
        abs=0.02,
    )


@pytest.mark.parametrize("selection", [*Selection, None])
def test_a_replay_asks_each_sentence_once_and_learns(selection):
    pool = [example(line) for line in FINDS]
    rounds = list(replay([], pool, selection, batch=6, plain=True))
    assert [len(each.answers) for each in rounds] == [0, 6, 12, 15]
    assert {answer.sentence for answer in rounds[-1].answers} == {e.sentence for e in pool}
    assert (rounds[0].tagger.evaluate(pool).f1, rounds[-1].tagger.evaluate(pool).f1) == (0, 1)


def test_an_expert_who_chooses_corrects_the_worst_tagged_sentences():
    _, first, *_ = replay([], [example(line) for line in FINDS], None, batch=6, plain=True)
    assert [len(answer.spans) for answer in first.answers] == [2] * 6
