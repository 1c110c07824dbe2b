"""The documents that a query and its filters select, and their order."""

from functools import cached_property, reduce

import numpy as np

from greyling_proto.v1 import search_pb2 as pb

from ..filters import chosen_values, chosen_years, overlaps
from ..query import parse, sought_terms
from .column import Integers, Mask, Scores, greatest
from .matching import Matcher
from .snapshot import years_of
from .view import View

_YEAR_OFFSET = 2**20  # makes every sort key positive


class Selected:
    def __init__(self, view: View, selection: pb.Selection) -> None:
        self.view = view
        self.selection = selection
        self._query = parse(selection.query)
        self._matcher = Matcher(view)
        self.matches = {term: self._matcher.match(term) for term in sought_terms(self._query)}
        self._conditions = {"query": self._matcher.documents(self._query), **self._filters()}

    @cached_property
    def documents(self) -> Mask:
        return reduce(np.logical_and, self._conditions.values())

    def ignoring(self, name: str) -> Mask:
        """What would be selected without the filter on one field."""
        return reduce(np.logical_and, (m for key, m in self._conditions.items() if key != name))

    def first(self, limit: int, order: pb.Order.ValueType) -> Integers:
        """The numbers of the first documents. Ties keep the order in which they were indexed."""
        if order == pb.ORDER_RELEVANCE and self.matches:
            return best(self._matcher.scores(self._query), self.documents, limit)
        years = self.view.snapshot["year"].per_document.clip(-_YEAR_OFFSET + 2, _YEAR_OFFSET - 2)
        keys = np.where(years, _YEAR_OFFSET + (-years if order == pb.ORDER_OLDEST else years), 1)
        return greatest(keys * self.documents, limit)

    @cached_property
    def entity_groups(self) -> list[Mask]:
        """For each filter on entities, those that satisfy it, by code."""
        selection, entities = self.selection, self.view.snapshot.entities
        groups = [self.view.entities_meant_by(each) for each in selection.entity_ids]
        return [*groups, entities.within(selection.box)] if selection.HasField("box") else groups

    def _filters(self) -> dict[str, Mask]:
        snapshot, selection = self.view.snapshot, self.selection
        chosen = chosen_values(selection)
        filters = {name: snapshot[name].having(values) for name, values in chosen.items()}
        if self.entity_groups:
            mentioning = map(snapshot["entity"].having_codes, self.entity_groups)
            filters["entity"] = reduce(np.logical_and, mentioning)
        if years := chosen_years(selection):
            spans = snapshot["span"]
            filters["era"] = spans.having_codes(overlaps(years, *years_of(spans.integers)))
        if selection.decisions:
            decided = (m for name, m in self.view.decisions.items() if name in selection.decisions)
            filters["decision"] = reduce(np.logical_or, decided, np.zeros(snapshot.size, bool))
        return filters


def best(scores: Scores, among: Mask, limit: int) -> Integers:
    # Non-negative floats sort as their bits do.
    return greatest((scores.view(np.int32) + 1) * among, limit)
