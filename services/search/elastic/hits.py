"""Records as hits, with the sentence that shows why each was found."""

from collections.abc import Iterator

from greyling_proto.v1 import search_pb2 as pb

from ..filters import chosen_years, lies_in, overlaps
from ..snippets import Span, explain
from ..weights import FILTER_WEIGHT
from .records import text_of, unpacked
from .selection import Selected
from .server import Json

FIELDS = ["stored", "words", "stems", "mentions", "decision", "entities.summary"]


def hit_of(selected: Selected, found: Json) -> pb.Hit:
    record = found["_source"]
    hit, text = text_of(record)
    explain(hit, text, selected.weights, list(_mentions(selected, record)))
    given = set(record.get("decision", ()))
    hit.decisions.extend(
        word for word, tokens in selected.view.decisions.items() if given & {*tokens}
    )
    return hit


def entities_of(record: Json) -> list[pb.Entity]:
    return [unpacked(each["summary"], pb.Entity) for each in record.get("entities", ())]


def _mentions(selected: Selected, record: Json) -> Iterator[tuple[float, list[Span]]]:
    rows = record.get("mentions", {}).get("rows", ())
    groups = [(weight, selected.named(term.names)) for term, weight in selected.weights.items()]
    groups += [(FILTER_WEIGHT, ids) for ids in selected.entity_groups]
    if selected.selection.HasField("box"):
        placed = (each for each in entities_of(record) if each.HasField("lat"))
        inside = {each.id for each in placed if lies_in(selected.selection.box, each.lon, each.lat)}
        groups.append((FILTER_WEIGHT, inside))
    for weight, ids in groups:
        yield weight, [(start, end) for start, end, entity_id, *_ in rows if entity_id in ids]
    if years := chosen_years(selected.selection):
        yield (
            FILTER_WEIGHT,
            [(start, end) for start, end, _, *span in rows if overlaps(years, *span)],
        )
