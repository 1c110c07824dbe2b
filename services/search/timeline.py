"""The eras of the timeline. Years are signed, and there is no year zero."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import pairwise

from greyling_proto.v1.search_pb2 import Era

# Dating gets finer towards the present, and so do the eras. The first begins with the oldest
# stone tools, at Lomekwi.
_STARTS = [
    *(-3_300_000, -2_000_000, -1_000_000, -500_000, -300_000, -200_000, -100_000, -70_000),
    *(-50_000, -40_000, -30_000, -25_000, -20_000, -15_000, -12_000),
    *range(-10_000, -6_000, 1_000),
    *range(-6_000, -3_000, 500),
    *range(-3_000, 0, 250),
    1,
    *range(201, 2_001, 100),
    2_001,
]
ERAS = [(start, following - 1 or -1) for start, following in pairwise([*_STARTS, 2_101])]


def eras_between(start_year: int, end_year: int) -> range:
    """The positions in `ERAS` of those that overlap a span of years."""
    if start_year > ERAS[-1][1]:
        return range(0)
    return range(max(bisect_right(_STARTS, start_year) - 1, 0), bisect_right(_STARTS, end_year))


def timeline_of(documents_by_era: Mapping[int, int]) -> list[Era]:
    return [
        Era(from_year=start, to_year=end, documents=documents_by_era.get(position, 0))
        for position, (start, end) in enumerate(ERAS)
    ]
