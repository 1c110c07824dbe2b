"""What a gazetteer knows of a thing, and where a text mentions it."""

from dataclasses import dataclass
from typing import NamedTuple


class Name(NamedTuple):
    """One spelling of an entity."""

    text: str
    language: str = ""  # ISO 639-1; empty for a name that is the same in any language


@dataclass(frozen=True, slots=True)
class Entity:
    """A site, period or other thing. Years are signed and there is no year zero."""

    id: str
    type: str
    name: str
    names: tuple[Name, ...] = ()
    lat: float | None = None
    lon: float | None = None
    start_year: int | None = None
    end_year: int | None = None

    @property
    def aliases(self) -> list[str]:
        """Its other spellings, in every language."""
        return list(dict.fromkeys(name.text for name in self.names if name.text != self.name))

    @property
    def point(self) -> tuple[float, float] | None:
        return None if self.lat is None or self.lon is None else (self.lat, self.lon)


class Match(NamedTuple):
    """A typed span of a text, in Unicode code points."""

    start: int
    end: int
    type: str
    entity: Entity | None = None


Span = tuple[int, int, str] | Match  # start, end and type
