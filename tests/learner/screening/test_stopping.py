import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import hypergeom

from greyling.learner.screening.stopping import chance_of_shortfall, fewest_missed


def chance(served, unread, found_otherwise=0, recall_target=0.95):
    return chance_of_shortfall(
        served, found_otherwise=found_otherwise, unread=unread, recall_target=recall_target
    )


def published_test(served, unread):
    """Callaghan and Müller-Hansen's, over every stretch."""
    held = np.cumsum(served[::-1])
    lengths = np.arange(1, len(served) + 1)
    missed = fewest_missed(sum(served), 0.95)
    return hypergeom.cdf(held, unread + lengths, held + missed, lengths).min()


@pytest.mark.parametrize(
    ("found", "target", "missed"),
    [(0, 0.95, 1), (18, 0.95, 1), (19, 0.95, 2), (95, 0.95, 6), (33, 0.55, 28), (500, 1, 1)],
)
def test_recall_exactly_at_the_target_is_no_shortfall(found, target, missed):
    assert fewest_missed(found, target) == missed


def test_one_missing_document_would_have_shown_in_proportion_to_the_reading():
    assert chance([False] * 96, unread=4, found_otherwise=3) == pytest.approx(0.04)


def test_it_is_certain_when_too_few_are_unread_to_matter():
    assert chance([True] * 40, unread=2) == 0
    assert chance([True] * 40, unread=3) > 0.5


def test_decisions_that_the_ranker_did_not_serve_are_no_evidence():
    assert chance([], unread=100, found_otherwise=50) == pytest.approx(1)


@given(st.lists(st.booleans(), min_size=1, max_size=120), st.integers(10, 300))
def test_it_never_fires_later_than_the_published_test(served, unread):
    assert chance(served, unread) <= published_test(served, unread) + 1e-9


@given(st.integers(2, 9), st.integers(2, 30), st.integers(20, 300))
def test_it_is_the_published_test_while_the_yield_does_not_fall(gap, repeats, unread):
    served = ([True] + [False] * gap) * repeats
    assert chance(served, unread) == pytest.approx(published_test(served, unread), abs=1e-9)


def test_it_fires_sooner_once_the_yield_has_fallen():
    served = [True] * 40 + [False] * 300
    assert chance(served, 230) < 0.05 < published_test(served, 230)


def test_it_seldom_stops_short_under_a_mediocre_ranker():
    random, short, runs = np.random.default_rng(0), 0, 100
    for _ in range(runs):
        relevant = np.arange(600) < 60
        order = relevant[np.argsort(-(1.5 * relevant + random.normal(size=600)))]
        stop = next(n for n in range(10, 601, 10) if chance(order[:n], 600 - n) < 0.05)
        short += order[:stop].sum() < math.ceil(0.95 * 60)
    assert short <= 0.05 * runs
