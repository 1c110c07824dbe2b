from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from greyling.search.timeline import ERAS, eras_between

years = (st.integers(-4_000_000, 3_000) | st.integers(-300, 300)).filter(bool)


def test_eras_follow_one_another_with_no_year_zero():
    assert [(a[1], b[0]) for a, b in pairwise(ERAS) if b[0] != a[1] + 1] == [(-1, 1)]


@given(years, years)
def test_a_span_is_in_exactly_the_eras_that_it_overlaps(one, other):
    start, end = sorted([one, other])
    overlapped = [i for i, (first, last) in enumerate(ERAS) if start <= last and end >= first]
    assert list(eras_between(start, end)) == overlapped
