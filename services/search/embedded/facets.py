"""Counts over the selected documents."""

import numpy as np

from greyling_proto.v1 import search_pb2 as pb

from ..filters import FACETS
from ..timeline import timeline_of
from .column import Integers, Mask, greatest
from .selection import Selected
from .view import View

_WORLD = pb.Box(west=-180, south=-90, east=180, north=90)


def add_facets(results: pb.Results, selected: Selected, size: int) -> None:
    view = selected.view
    for name in FACETS:
        results.facets.add(name=name, values=_values(selected, name, size))
    results.facets.add(name="decision", values=_decisions(selected))
    results.timeline.extend(_timeline(selected))

    counts = EntityCounts(view, selected.documents)
    types = view.snapshot.entities.types
    for each in results.facets[0].values:
        results.entities.extend(counts.entities(counts.most(size, types.having([each.value]))))
    chosen = view.entities_with_ids(selected.selection.entity_ids)
    results.chosen_entities.extend(counts.entities(counts.one_of_each(chosen)))
    results.has_places = bool((view.snapshot.entities.within(_WORLD) & view.entities).any())


class EntityCounts:
    """How many documents mention each entity, summed over the collections' copies of it."""

    def __init__(self, view: View, documents: Mask) -> None:
        self._entities = view.snapshot.entities
        self._ids = self._entities.ids.codes
        counts = view.snapshot["entity"].count(documents)
        self.mentioned: Mask = counts > 0
        self._totals = np.bincount(self._ids, counts).astype(np.int64)[self._ids]

    def one_of_each(self, among: Mask) -> Integers:
        """The code of one copy of each of these entities."""
        codes = np.flatnonzero(among)
        first = np.full(len(self._ids), -1)
        first[self._ids[codes[::-1]]] = codes[::-1]
        return first[first >= 0]

    def most(self, limit: int, among: Mask) -> Integers:
        codes = self.one_of_each(among & self.mentioned)
        return codes[greatest(self._totals[codes], limit)]

    def entities(self, codes: Integers) -> list[pb.Entity]:
        counted = [pb.Entity(documents=total) for total in self._totals[codes].tolist()]
        for entity, code in zip(counted, codes.tolist(), strict=True):
            entity.MergeFrom(self._entities[code])
        return counted


def _values(selected: Selected, name: str, size: int) -> list[pb.FacetValue]:
    column = selected.view.snapshot[name]
    counts = column.count(selected.ignoring(name))
    return [
        pb.FacetValue(value=str(column.values[code]), documents=int(counts[code]))
        for code in greatest(counts, size)
        if column.values[code] != ""
    ]


def _decisions(selected: Selected) -> list[pb.FacetValue]:
    documents = selected.ignoring("decision")
    return [
        pb.FacetValue(value=decision, documents=count)
        for decision, decided in selected.view.decisions.items()
        if (count := int(np.count_nonzero(decided & documents)))
    ]


def _timeline(selected: Selected) -> list[pb.Era]:
    column = selected.view.snapshot["era"]
    counts = column.count(selected.ignoring("era"))
    if not counts.any() and not column.count(selected.view.documents).any():
        return []
    return timeline_of(dict(zip(column.values, counts.tolist(), strict=True)))
