"""Stored documents as hits, with the sentence that shows why each was found."""

from collections.abc import Iterator

from greyling_proto.v1 import search_pb2 as pb

from ..filters import chosen_years, overlaps
from ..snippets import Span, explain
from ..weights import FILTER_WEIGHT
from .column import Mask
from .selection import Selected
from .stored import Stored


class Presenter:
    """Needs no transaction once made, so that a slow export holds none open."""

    def __init__(self, selected: Selected) -> None:
        self._selected = selected
        self._decisions = selected.view.decisions
        self._terms = {term: match.weight for term, match in selected.matches.items()}
        groups = [(match.weight, match.entities) for match in selected.matches.values()]
        groups += [(FILTER_WEIGHT, group) for group in selected.entity_groups]
        self._groups = [(weight, self._numbers(codes)) for weight, codes in groups if codes.any()]

    def hit(self, stored: Stored) -> pb.Hit:
        hit = stored.citation
        explain(hit, stored.text, self._terms, list(self._mentions(stored)))
        hit.decisions.extend(name for name, mask in self._decisions.items() if mask[stored.number])
        return hit

    def _numbers(self, codes: Mask) -> set[int]:
        return set(self._selected.view.snapshot["entity"].integers[codes].tolist())

    def _mentions(self, stored: Stored) -> Iterator[tuple[float, list[Span]]]:
        rows = stored.mentions.tolist() if self._groups else []
        for weight, numbers in self._groups:
            yield weight, [(start, end) for start, end, entity, *_ in rows if entity in numbers]
        if years := chosen_years(self._selected.selection):
            dated = overlaps(years, stored.mentions[:, 3], stored.mentions[:, 4])
            yield (
                FILTER_WEIGHT,
                [(start, end) for start, end in stored.mentions[dated, :2].tolist()],
            )
