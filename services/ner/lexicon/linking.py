"""Links the mentions of one document to entities, each in the light of the others."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from .abbreviations import definitions
from .dates import date_readings
from .entity import Entity, Span
from .folding import name_key
from .names import NameIndex
from .namesakes import Point, choose_date, choose_entity, choose_town, distance_km
from .stages import STAGED_TYPES, without_stages
from .towns import Town, towns_named

# Types that taggers and people confuse, so that a mention of one may link to the other.
_RELATED = {"site": "place", "place": "site", "culture": "period", "period": "culture"}
_PARISH_KM = 15
_SIDE_BY_SIDE = 12  # characters between two names, as in `Vadena near Bolzano`


class _Mention(NamedTuple):
    name: str
    type: str


Links = dict[_Mention, Entity | None]


def link(text: str, spans: Sequence[Span], layers: Sequence[NameIndex]) -> list[Entity | None]:
    mentions = _mentions(text, spans)
    options = {mention: _options(mention, layers) for mention in dict.fromkeys(mentions)}
    certain = [entities[0] for entities in options.values() if len(entities) == 1]
    anchors = [entity.point for entity in certain if entity.point]
    links: Links = {}
    for mention, entities in options.items():
        is_date = mention.type == "date"
        links[mention] = (
            choose_date(entities, certain) if is_date else choose_entity(entities, anchors)
        )
    unlisted = [m for m in options if not options[m] and _may_be_a_town(m, layers)]
    neighbours = _neighbours(mentions, spans)
    # In the second round, the towns that the first has placed vouch for others.
    for _ in range(2):
        anchors = _points(list(links), links)
        for mention in unlisted:
            links[mention] = links[mention] or _town(
                mention, anchors, _points(neighbours[mention], links)
            )
    return [links[mention] for mention in mentions]


def _mentions(text: str, spans: Sequence[Span]) -> list[_Mention]:
    spelt_out = {short: text[span[0] : span[1]] for short, span in definitions(text, spans).items()}
    written = ((text[span[0] : span[1]], span[2]) for span in spans)
    return [_Mention(spelt_out.get(name, name), entity_type) for name, entity_type in written]


def _neighbours(mentions: list[_Mention], spans: Sequence[Span]) -> dict[_Mention, list[_Mention]]:
    neighbours = defaultdict(list)
    for (one, one_span), (other, other_span) in pairwise(zip(mentions, spans, strict=True)):
        if 0 <= other_span[0] - one_span[1] <= _SIDE_BY_SIDE:
            neighbours[one].append(other)
            neighbours[other].append(one)
    return neighbours


def _points(mentions: list[_Mention], links: Links) -> list[Point]:
    entities = filter(None, map(links.get, mentions))
    return list({entity.point for entity in entities if entity.point})


def _options(mention: _Mention, layers: Sequence[NameIndex]) -> list[Entity]:
    """The entries that it may mean. A bare word list does not hide the starter's years."""
    if mention.type == "date":
        return date_readings(mention.name)
    lists = list(filter(None, _listed(mention, layers)))
    if mention.type == "place" and lists and (town := _town_of(lists[0][0], mention.name)):
        return [town.entity()]
    return next(filter(_place_or_date_it, lists), lists[0] if lists else [])


def _town_of(entity: Entity, name: str) -> Town | None:
    """As a place, `Fumane` is the village and not the cave that is named after it."""
    if entity.type != "site" or not (point := entity.point):
        return None
    return next((t for t in towns_named(name) if distance_km(t.point, point) < _PARISH_KM), None)


def _listed(mention: _Mention, layers: Sequence[NameIndex]) -> Iterator[list[Entity]]:
    """Lists of namesakes, the likeliest first."""
    broader = without_stages(mention.name) if mention.type in STAGED_TYPES else []
    for name in dict.fromkeys([mention.name, *broader]):
        for wanted in (mention.type, _RELATED.get(mention.type)):
            yield from ([e for e in layer.named(name) if e.type == wanted] for layer in layers)
    if mention.type == "site":
        yield from (layer.sites_like(mention.name) for layer in layers)


def _place_or_date_it(entities: list[Entity]) -> bool:
    chosen = choose_entity(entities, [])
    return any(entity.point for entity in entities) or bool(chosen and chosen.start_year)


def _may_be_a_town(mention: _Mention, layers: Sequence[NameIndex]) -> bool:
    """A tagger's slip must not make a village of `Klingen`, which are blades."""
    listed_as = {entity.type for layer in layers for entity in layer.named(mention.name)}
    return mention.type in ("site", "place") and listed_as.isdisjoint({"artefact", "material"})


def _town(mention: _Mention, anchors: list[Point], beside: list[Point]) -> Entity | None:
    def called(name: str) -> Town | None:
        towns = towns_named(name)
        return choose_town(name, towns, beside if beside and len(towns) > 1 else anchors)

    if town := called(mention.name):
        return town.entity()
    # Central European sites go by parish and field, as in `Zürich-Mozartstrasse`.
    parish, hyphen, _ = mention.name.partition("-")
    if mention.type == "site" and hyphen and (town := called(parish)):
        site_id = f"site:{name_key(mention.name).replace(' ', '-')}@{town.number}"
        return Entity(site_id, "site", mention.name, lat=town.lat, lon=town.lon)
    return None
