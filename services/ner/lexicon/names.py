"""Looks a gazetteer's names up in running text."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .entity import Entity, Name
from .folding import WORD, fold, name_key
from .inflection import inflections
from .ordinary import is_capitalised_by_chance, is_unusable

PROPER_TYPES = frozenset({"site", "place", "person", "organisation"})
_LONGEST_ACRONYM = 5
# A name runs across spaces, hyphens, apostrophes and `St.`, but not across a comma or a stop.
_JOINER = re.compile(r"[^\S\n]*[-‐‑–'’/]?[^\S\n]*\n?[^\S\n]*")
_LONGEST_ABBREVIATION = 3
_UMLAUTS_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ö": "Oe", "Ü": "Ue"})
_GENERIC_WORDS = re.compile(
    r"^(?:grott[ae]|riparo|caverna|abri|cueva) (?:(?:d[aeiu]?|dell?[aeo]?|dei|de la) )?"
    r"|^(?:l[ae]?|les|el) | (?:cave|rock ?shelter|shelter|hohle)$"
)


class Entry(NamedTuple):
    name: Name
    entity: Entity

    def fits(self, written: str, language: str) -> bool:
        """Whether the words, which fold to this name, are written as it would be."""
        name = self.name.text
        if _is_acronym(name) and written.rstrip("s") != name:
            return False
        if self.needs_a_capital and (
            written.islower() or (name[0].isupper() > written[0].isupper())
        ):
            return False
        if self.entity.type in PROPER_TYPES:
            return True
        # A single word may mean something else abroad: `Roman`, `rame`, `Ton`.
        return not language or self.name.language in ("", language) or " " in name

    @property
    def needs_a_capital(self) -> bool:
        name, language = self.name
        if self.entity.type in PROPER_TYPES:
            return not name.islower()
        is_an_age = self.entity.type in ("period", "culture") and language in ("", "en")
        # In German, `wollen` is no plural of `Wolle`.
        return name[0].isupper() and (language == "de" or (is_an_age and " " not in name))


class Hit(NamedTuple):
    start: int
    end: int
    entities: list[Entity]


class NameIndex:
    """Entities by the folded words of each of their names."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self.by_id = {entity.id: entity for entity in entities}
        self._entries: dict[str, list[Entry]] = {}
        self._sites: dict[str, list[Entry]] = {}
        for entity in self.by_id.values():
            for name in entity.names or [Name(entity.name)]:
                for key in _keys(name, entity.type):
                    self._entries.setdefault(key, []).append(Entry(name, entity))
                if entity.type == "site" and (bare := _bare_key(name.text)) != name_key(name.text):
                    self._sites.setdefault(bare, []).append(Entry(name, entity))
        self._prefixes = {prefix for key in self._entries for prefix in _prefixes(key)}

    def named(self, name: str) -> list[Entity]:
        return _entities(self._entries.get(name_key(name), []))

    def sites_like(self, name: str) -> list[Entity]:
        """The sites whose names differ from it only in an article or a word for `cave`."""
        return _entities(self._sites.get(_bare_key(name), []))

    def hits(self, text: str, language: str) -> Iterator[Hit]:
        """Every name in the text, overlapping ones included."""
        if not self._entries:
            return
        for word in WORD.finditer(text):
            key = fold(word[0])
            if key in self._entries or key in self._prefixes:
                yield from self._hits_from(word, key, text, language)

    def _hits_from(self, word: re.Match[str], key: str, text: str, language: str) -> Iterator[Hit]:
        start = word.start()
        while True:
            written = text[start : word.end()]
            entries = [
                entry for entry in self._entries.get(key, []) if entry.fits(written, language)
            ]
            if any(entry.needs_a_capital for entry in entries) and is_capitalised_by_chance(
                text, start, word.end()
            ):
                entries = [entry for entry in entries if not entry.needs_a_capital]
            if entries and not _is_part_of_a_code(text, word.end()):
                yield Hit(start, word.end(), _entities(entries))
            if key not in self._prefixes or not (following := _next_word(word, text)):
                return
            word, key = following, f"{key} {fold(following[0])}"


def _is_part_of_a_code(text: str, end: int) -> bool:
    """As `BRCA` is in `BRCA1`."""
    return text[end - 1].isupper() and text[end : end + 1].isdigit()


def _next_word(word: re.Match[str], text: str) -> re.Match[str] | None:
    following = WORD.search(text, word.end())
    if following is None:
        return None
    gap = text[word.end() : following.start()]
    if len(word[0]) <= _LONGEST_ABBREVIATION:
        gap = gap.removeprefix(".")
    return following if _JOINER.fullmatch(gap) else None


def _is_acronym(name: str) -> bool:
    return name.isupper() and 1 < len(name) <= _LONGEST_ACRONYM


def _keys(name: Name, entity_type: str) -> set[str]:
    if _is_acronym(name.text):
        return {name_key(name.text), f"{name_key(name.text)}s"}
    return {key for key in _spellings(name, entity_type) if not is_unusable(key)}


def _spellings(name: Name, entity_type: str) -> set[str]:
    key = name_key(name.text)
    if not key:
        return set()
    if entity_type in PROPER_TYPES or (entity_type == "culture" and not name.language):
        return {key, name_key(name.text.translate(_UMLAUTS_SPELT_OUT))}
    if entity_type == "material" and name.language != "de":
        return {key}  # the plurals mean something else: `woods`, `glasses`, `rami`
    return inflections(key, name.language or "en")


def _bare_key(name: str) -> str:
    """`Fumane Cave` and `Grotta di Fumane` both give `fumane`, and `Le Piage` gives `piage`."""
    return _GENERIC_WORDS.sub("", name_key(name))


def _prefixes(key: str) -> Iterator[str]:
    while key := key.rpartition(" ")[0]:
        yield key


def _entities(entries: list[Entry]) -> list[Entity]:
    return list({entry.entity.id: entry.entity for entry in entries}.values())
