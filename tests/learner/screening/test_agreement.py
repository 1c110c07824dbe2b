import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from greyling.learner.screening.agreement import cohens_kappa

decisions = st.sampled_from(["relevant", "irrelevant", "maybe"])


def test_kappa_of_a_table_that_can_be_checked_by_hand():
    # They agree on 0.7, and would on 0.5 by chance.
    pairs = [("in", "in")] * 20 + [("in", "out")] * 5 + [("out", "in")] * 10 + [("out", "out")] * 15
    assert cohens_kappa(pairs) == pytest.approx(0.4)


def test_kappa_is_undefined_when_there_was_nothing_to_tell_apart():
    assert cohens_kappa([]) is None
    assert cohens_kappa([("out", "out")] * 3) is None


@given(st.lists(st.tuples(decisions, decisions), min_size=2, max_size=30))
def test_kappa_is_scikit_learns(pairs):
    assume(len({decision for pair in pairs for decision in pair}) > 1)
    assert cohens_kappa(pairs) == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)))
