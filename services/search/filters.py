"""What a selection's filters ask for, in either engine."""

from collections.abc import Sequence
from typing import Any

from greyling_proto.v1 import search_pb2 as pb

from .index import Decision

FACETS = ("entity_type", "author", "year", "language")


def decision_tokens(scope: pb.Scope) -> dict[str, list[str]]:
    """For each decision, the tokens which say that one of the scope's deciders made it."""
    deciders = [(each.review_id, each.reviewer_id) for each in scope.deciders]
    return {
        word: [Decision(*decider, word).as_token() for decider in deciders]
        for word in ("conflict", "irrelevant", "maybe", "relevant")
    }


def chosen_values(selection: pb.Selection) -> dict[str, Sequence[str | int]]:
    """For each of `FACETS` in which something is chosen, its values."""
    fields: list[Sequence[str | int]]
    fields = [selection.entity_types, selection.authors, selection.years, selection.languages]
    return {name: values for name, values in zip(FACETS, fields, strict=True) if values}


def chosen_years(selection: pb.Selection) -> tuple[int, int] | None:
    has_start, has_end = selection.HasField("from_year"), selection.HasField("to_year")
    if not has_start and not has_end:
        return None
    return selection.from_year if has_start else -(
        2**31
    ), selection.to_year if has_end else 2**31 - 1


def overlaps(years: tuple[int, int], start: Any, end: Any) -> Any:
    """For single mentions' years or arrays of them. A start of 0 is no time at all."""
    return (start != 0) & (end >= years[0]) & (start <= years[1])


def lies_in(box: pb.Box, lon: Any, lat: Any) -> Any:
    """For one point or arrays of them."""
    east_enough, west_enough = lon >= box.west, lon <= box.east
    across = east_enough & west_enough if box.west <= box.east else east_enough | west_enough
    return across & (lat >= box.south) & (lat <= box.north)
