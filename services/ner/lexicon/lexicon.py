"""Everything a collection knows by name: finds it in a text, and links mentions to it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from . import abbreviations
from .dates import find_dates
from .entity import Entity, Match, Span
from .linking import link
from .names import Hit, NameIndex
from .phrases import find_addresses, find_citations, find_possible_towns, find_sites
from .preset import ARCHAEOLOGY_TYPES, NOTHING, starter_index
from .stages import with_stage
from .towns import town_numbered, towns_named

_LOCATIVE = re.compile(r"(?i)\b(?:at|in|near|from|of|ad?|da|di|presso|bei|von|aus|à|de|te|bij) $")
_MUNICIPALITY_OF = re.compile(
    r"(?i)(?:(?:municipality|town) of|comm?une d[ie]|gemeinde|gemeente) $"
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
        if types is None:
            types = {entity.type for entity in own.by_id.values()}
            types |= set(ARCHAEOLOGY_TYPES if starter else ())
        self._types = set(types)

    def find(self, text: str, language: str = "") -> list[Match]:
        """The linked mentions in a text, in order. Where two overlap, the longer wins."""
        found = [m for m in self._candidates(text, language) if m.type in (NOTHING, *self._types)]
        found.sort(key=lambda match: match.start - match.end)
        found = _apart(found)
        short_forms = abbreviations.uses(text, abbreviations.definitions(text, found))
        guesses = (
            list(find_possible_towns(text)) if self._starter and "place" in self._types else []
        )
        spans = [span for span in _apart([*found, *short_forms, *guesses]) if span.type != NOTHING]
        doubtful = set(guesses).difference(found)
        return [
            span._replace(entity=entity)
            for span, entity in zip(spans, self.link(text, spans), strict=True)
            if entity or span not in doubtful
        ]

    def link(self, text: str, spans: Sequence[Span]) -> list[Entity | None]:
        """An entity for each span of one document, or None where there is doubt."""
        return link(text, spans, self._layers)

    def named(self, name: str) -> list[Entity]:
        """Every entry and town of that name, for a person to choose from."""
        entries = [e for layer in self._layers for e in layer.named(name) if e.type != NOTHING]
        return entries + [town.entity() for town in towns_named(name)]

    def get(self, entity_id: str) -> Entity | None:
        source, _, number = entity_id.partition(":")
        if source == "geonames" and (town := town_numbered(number)):
            return town.entity()
        return next(filter(None, (layer.by_id.get(entity_id) for layer in self._layers)), None)

    def _candidates(self, text: str, language: str) -> Iterator[Match]:
        """Of two with the same span, the first is the likelier."""
        yield from (Match(start, end, NOTHING) for start, end in find_addresses(text))
        if "date" in self._types:
            yield from find_dates(text)
        for layer in self._layers:
            for hit in layer.hits(text, language):
                yield with_stage(Match(hit.start, hit.end, _likeliest_type(hit, text)), text)
        if self._starter:
            yield from find_citations(text)
            yield from find_sites(text)


def _likeliest_type(hit: Hit, text: str) -> str:
    """`at Remedello` is the site, and `Remedello daggers` the culture."""
    types = [entity.type for entity in hit.entities]
    if "site" in types and _is_a_municipality(hit, text):
        return "place"
    if len(types) == 1:
        return types[0]
    located = _LOCATIVE.search(text, max(0, hit.start - 8), hit.start)
    order = ("site", "place", "culture") if located else ("culture", "site", "place")
    return next((name for name in order if name in types), types[0])


def _is_a_municipality(hit: Hit, text: str) -> bool:
    before = _MUNICIPALITY_OF.search(text, max(0, hit.start - 20), hit.start)
    return bool(before) or text[hit.end : hit.end + 13].lower() == " municipality"


def _apart(matches: list[Match]) -> list[Match]:
    """Those that overlap none before them in the list, in the order of the text."""
    taken: set[int] = set()
    kept = []
    for match in matches:
        if taken.isdisjoint(characters := range(match.start, match.end)):
            taken.update(characters)
            kept.append(match)
    return sorted(kept, key=lambda match: match.start)
