"""Everything a collection knows by name: finds it in a text, and links mentions to it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from .dates import find_dates, read_date
from .entity import Entity, Match
from .folding import name_key
from .names import Hit, NameIndex
from .namesakes import Point, choose_entity, choose_town
from .phrases import find_citations, find_possible_towns, find_sites
from .preset import ARCHAEOLOGY_TYPES, starter_index
from .towns import town_numbered, towns_named

Span = tuple[int, int, str] | Match

# Types that taggers and people confuse, so that a mention of one may link to the other.
_RELATED = {"site": "place", "place": "site", "culture": "period", "period": "culture"}
_LOCATIVE = re.compile(
    r"\b(?:at|in|near|from|of|a|ad|da|di|presso|bei|von|aus|à|de|te|bij) $", re.I
)
_STAGE_BEFORE = re.compile(
    r"\b(?:(?:early|middle|late|final|initial|later|earlier|evolved|recent|classic|tard[oa]"
    r"|(?:früh|spät|älter|jünger|mittler)e[nrsm]?|vroege?|laat|midden)[ -])$",
    re.IGNORECASE,
)
_STAGE_AFTER = re.compile(
    r" (?:antic[oa]|medi[oa]|recente|finale?|iniziale|evoluto|ancien|moyen|récent"
    r"|(?:[A-D][1-3]?|I{1,3}|IV|V)(?![’'.]\w)(?= [a-z(]|[,.;)]))\b"
)


class Lexicon:
    """A collection's own entries, over the archaeology starter or alone.

    `types` are the collection's; without them, every type that the entries have is found.
    """

    def __init__(
        self,
        entities: Iterable[Entity] = (),
        starter: bool = True,
        types: Collection[str] | None = None,
    ) -> None:
        own = NameIndex(entities)
        self._starter = starter
        self._layers = [own, starter_index()] if starter else [own]
        implied = {entity.type for entity in own.by_id.values()}
        self._types = set(
            implied.union(ARCHAEOLOGY_TYPES if starter else ()) if types is None else types
        )

    def find(self, text: str, language: str = "") -> list[Match]:
        """The linked mentions in a text, in order. Where two overlap, the longer wins."""
        found = [match for match in self._candidates(text, language) if match.type in self._types]
        guesses = (
            list(find_possible_towns(text)) if self._starter and "place" in self._types else []
        )
        spans = _longest_apart(found, guesses)
        doubtful = set(guesses).difference(found)
        return [
            span._replace(entity=entity)
            for span, entity in zip(spans, self.link(text, spans, language), strict=True)
            if entity or span not in doubtful
        ]

    def link(self, text: str, spans: Sequence[Span], language: str = "") -> list[Entity | None]:
        """An entity for each span of one document, or None where there is doubt."""
        mentions = [(text[span[0] : span[1]], span[2]) for span in spans]
        options = {mention: self._options(*mention, language) for mention in set(mentions)}
        anchors = [e[0].point for e in options.values() if len(e) == 1 and e[0].point]
        links = {mention: _choose(*mention, options[mention], anchors) for mention in options}
        return [links[mention] for mention in mentions]

    def named(self, name: str) -> list[Entity]:
        """Every entry and town of that name, for a person to choose from."""
        entries = [entity for layer in self._layers for entity in layer.named(name)]
        return entries + [town.entity() for town in towns_named(name)]

    def get(self, entity_id: str) -> Entity | None:
        source, _, number = entity_id.partition(":")
        if source == "geonames" and (town := town_numbered(number)):
            return town.entity()
        return next((lay.by_id[entity_id] for lay in self._layers if entity_id in lay.by_id), None)

    def _candidates(self, text: str, language: str) -> Iterator[Match]:
        """Of two with the same span, the first is the likelier."""
        if "date" in self._types:
            yield from (date._replace(entity=None) for date in find_dates(text))
        for layer in self._layers:
            for hit in layer.hits(text, language):
                yield _with_stage(Match(hit.start, hit.end, _likeliest_type(hit, text)), text)
        if self._starter:
            yield from find_citations(text)
            yield from find_sites(text)

    def _options(self, name: str, entity_type: str, language: str) -> list[Entity]:
        if entity_type == "date":
            return [date] if (date := read_date(name)) else []
        for wording in dict.fromkeys([name, _without_stage(name, entity_type)]):
            for wanted in (entity_type, _RELATED.get(entity_type)):
                for layer in self._layers:
                    if entities := [e for e in layer.named(wording) if e.type == wanted]:
                        return entities
        return []


def _choose(
    name: str, entity_type: str, options: list[Entity], anchors: list[Point]
) -> Entity | None:
    if options or entity_type not in ("site", "place") or not name_key(name):
        return choose_entity(options, anchors)
    town = choose_town(towns_named(name), anchors)
    return town.entity() if town else None


def _likeliest_type(hit: Hit, text: str) -> str:
    """`at Remedello` is the site, and `Remedello daggers` the culture."""
    types = [entity.type for entity in hit.entities]
    located = _LOCATIVE.search(text, max(0, hit.start - 8), hit.start)
    order = ("site", "place", "culture") if located else ("culture", "site", "place")
    return next((name for name in order if name in types), types[0])


def _with_stage(match: Match, text: str) -> Match:
    """Widens a period or culture to `late Gravettian`, `Bronzo antico I`."""
    if match.type not in ("period", "culture"):
        return match
    before = _STAGE_BEFORE.search(text, max(0, match.start - 12), match.start)
    after = _STAGE_AFTER.match(text, match.end)
    return match._replace(
        start=before.start() if before else match.start, end=after.end() if after else match.end
    )


def _without_stage(name: str, entity_type: str) -> str:
    if entity_type not in ("period", "culture"):
        return name
    first, _, rest = name.replace("-", " ").partition(" ")
    if rest and _STAGE_BEFORE.match(f"{first} "):
        return rest
    return _STAGE_AFTER.sub("", f"{name}.").rstrip(".")


def _longest_apart(matches: list[Match], guesses: list[Match]) -> list[Match]:
    """Guesses get only the room that the matches leave."""
    taken: set[int] = set()
    kept = []
    for match in sorted(matches, key=lambda match: match.start - match.end) + guesses:
        if taken.isdisjoint(characters := range(match.start, match.end)):
            taken.update(characters)
            kept.append(match)
    return sorted(kept, key=lambda match: match.start)
