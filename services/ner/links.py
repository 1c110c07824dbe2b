"""Mentions and their entities as the other services see them, with people's links applied."""

import re
from collections.abc import Iterable, Mapping
from hashlib import blake2b

from greyling_proto.v1 import ner_pb2 as pb

from .lexicon import Entity, name_key
from .tagging.model import Guess
from .tagging.sentences import Span
from .verdicts import Confirmed

DATE = "date"


def name_id(text: str, entity_type: str) -> str:
    """What the mentions of one type that are spelt alike have in common."""
    return _url_safe(f"name:{entity_type}:{name_key(text) or text}".replace(" ", "-"))


def entity_message(entity: Entity) -> pb.Entity:
    return pb.Entity(
        id=_url_safe(entity.id),
        type=entity.type,
        name=entity.name,
        aliases=entity.aliases,
        lat=entity.lat,
        lon=entity.lon,
        start_year=entity.start_year,
        end_year=entity.end_year,
        linked=True,
    )


def entity_or_name(entity: Entity | None, text: str, entity_type: str) -> pb.Entity:
    if entity:
        return entity_message(entity)
    return pb.Entity(id=name_id(text, entity_type), type=entity_type, name=" ".join(text.split()))


def tagging_of(text: str, linked: Iterable[tuple[Span, pb.Entity]]) -> pb.Tagging:
    tagging, entities = pb.Tagging(), dict[str, pb.Entity]()
    for span, entity in linked:
        entities.setdefault(entity.id, entity)
        tagging.mentions.add(
            start=span.start,
            end=span.end,
            type=span.type,
            text=text[span.start : span.end],
            entity_id=entity.id,
            confidence=round(span.confidence, 3) if isinstance(span, Guess) else None,
            confirmed=isinstance(span, Confirmed),
        )
    tagging.entities.extend(entities.values())
    return tagging


def span_of(mention: pb.Mention) -> Span:
    if mention.HasField("confidence"):
        return Guess(mention.start, mention.end, mention.type, mention.confidence)
    return Span(mention.start, mention.end, mention.type)


def corrected(
    entity: pb.Entity, text: str, entity_type: str, links: Mapping[str, pb.Entity]
) -> pb.Entity:
    """`links` holds the entity that people chose for a name, and the point for an entity."""
    if not links:
        return entity
    entity = links.get(f"link {name_id(text, entity_type)}", entity)
    if point := links.get(f"point {entity.id}"):
        entity = pb.Entity.FromString(entity.SerializeToString())
        entity.MergeFrom(point)
    return entity


def fold_in_dates(tagging: pb.Tagging) -> None:
    """A date is not a thing to have a page or a facet, so its mention carries its years."""
    dates = {entity.id: entity for entity in tagging.entities if entity.type == DATE}
    for mention in tagging.mentions:
        if date := dates.get(mention.entity_id):
            mention.entity_id = ""
            if date.HasField("start_year"):
                mention.start_year, mention.end_year = date.start_year, date.end_year
            else:
                mention.uncalibrated = date.linked
    others = [entity for entity in tagging.entities if entity.type != DATE]
    del tagging.entities[:]
    tagging.entities.extend(others)


def _url_safe(identifier: str) -> str:
    if re.fullmatch(r"[a-z0-9:-]{1,100}", identifier):
        return identifier
    readable = re.sub(r"[^a-z0-9:]+", "-", identifier.lower())[:60].strip("-")
    return f"{readable}-{blake2b(identifier.encode(), digest_size=5).hexdigest()}"
