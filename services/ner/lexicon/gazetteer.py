"""Reads a gazetteer or word list into entities."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from ...common.errors import InvalidInput, TooLarge
from .dates import date_readings
from .entity import Entity, Name
from .folding import name_key
from .tables import Row, read_rows

MAX_BYTES = 30_000_000  # reading one takes about thirty times its size in memory
MAX_NAME_LENGTH = 300

# What thesauri call the preset's types.
_KINDS = {
    "object": "artefact",
    "artifact": "artefact",
    "component": "artefact",
    "monument type": "artefact",
    "object material": "material",
    "building material": "material",
    "style or period": "period",
    "organization": "organisation",
}
_MISSING = {"", "na", "n/a", "nan", "null", "none", "-", "?"}
_PLAIN_NUMBERS = str.maketrans("−–－．º’”", "---.°'\"")
_DEGREES = re.compile(
    r"""(?P<sign>[-+])?(?P<degrees>\d+(?:\.\d+)?(?:E[-+]?\d\d?(?!\d))?)\s*°?\s*(?:(?P<minutes>\d+(?:\.\d+)?)['′]\s*)?"""
    r"""(?:(?P<seconds>\d+(?:\.\d+)?)["″]\s*)?(?P<side>[NSEW])?"""
)


class Gazetteer(NamedTuple):
    entities: list[Entity]
    warnings: list[str]  # each names a row, and what of it was left out


def read_gazetteer(
    data: bytes, filename: str, types: Collection[str], entity_type: str = ""
) -> Gazetteer:
    """`types` are the collection's. `entity_type`, if given, is that of every entry."""
    if len(data) > MAX_BYTES:
        raise TooLarge(f"{filename} is larger than {MAX_BYTES // 1_000_000} MB. Split it.")
    if entity_type and entity_type not in types:
        raise InvalidInput(f"There is no type “{entity_type}”. Choose from: {', '.join(types)}.")
    rows = read_rows(data, filename)
    usual_type = entity_type or _implied_type(rows, filename, types)
    entities: dict[str, Entity] = {}
    warnings = []
    for row in rows:
        problems: list[str] = []
        if names := _names(row, problems):
            row_type = entity_type or _stated_type(row, types) or usual_type
            if not row_type:
                raise InvalidInput(
                    f"{filename}, {row.where}: what kind of thing is “{names[0].text}”? "
                    f"Give the file a type, or a “type” column, from: {', '.join(types)}."
                )
            _add(entities, _entity(row, names, row_type, problems))
        warnings += [f"{filename}, {row.where}: {problem}." for problem in problems]
    if not entities:
        raise InvalidInput(f"{filename} holds no names.")
    return Gazetteer(list(entities.values()), warnings)


def _implied_type(rows: list[Row], filename: str, types: Collection[str]) -> str:
    """A type that the file's name or columns suggest, or the only one there is."""
    fields = {field for row in rows for field in row.cells}
    in_filename = {word.removesuffix("s") for word in name_key(filename).split()}
    suggested = [name for name in types if name_key(name).removesuffix("s") in in_filename]
    suggested += ["site"] * ("lat" in fields) + ["period"] * ("start_year" in fields)
    suggested += list(types) * (len(types) == 1)
    return next((name for name in suggested if name in types), "")


def _stated_type(row: Row, types: Collection[str]) -> str:
    kind = name_key(row.cells.get("type", ""))
    return next((name for name in types if name_key(name) in (kind, _KINDS.get(kind))), "")


def _names(row: Row, problems: list[str]) -> list[Name]:
    language = row.cells.get("language", "").lower().partition("-")[0]
    fields = sorted((f for f in row.cells if f.startswith("name")), key=lambda f: f != "name")
    names = [
        Name(text.strip(), field.partition(":")[2] or language)
        for field in [*fields, "aliases"]
        for text in row.cells.get(field, "").split("|")
        if name_key(text) and len(text) <= MAX_NAME_LENGTH
    ]
    if not names:
        problems.append(f"left out, since it has no name of up to {MAX_NAME_LENGTH} characters")
    return names


def _entity(row: Row, names: list[Name], entity_type: str, problems: list[str]) -> Entity:
    lat, lon = _point(row, problems)
    start, end = _years(row, problems)
    identifier = row.cells.get("id", "")
    if "://" not in identifier:  # a file's own numbering would clash with another file's
        own = name_key(identifier)
        identifier = f"{entity_type}:{name_key(names[0].text).replace(' ', '-')}"
        if lat is not None:
            identifier += f"@{lat:.2f},{lon:.2f}"
        elif own:
            identifier += f"@{own}"
    return Entity(identifier, entity_type, names[0].text, tuple(names), lat, lon, start, end)


def _add(entities: dict[str, Entity], entity: Entity) -> None:
    """Thesauri give one row to each name of a thing."""
    known = entities.get(entity.id, entity)
    entities[entity.id] = replace(known, names=tuple(dict.fromkeys(known.names + entity.names)))


def _pair(row: Row, one: str, other: str) -> list[str]:
    cells = [row.cells.get(field, "").translate(_PLAIN_NUMBERS) for field in (one, other)]
    return [] if all(cell.lower() in _MISSING for cell in cells) else cells


def _point(row: Row, problems: list[str]) -> tuple[float, float] | tuple[None, None]:
    if cells := _pair(row, "lat", "lon"):
        lat, lon = map(_degrees, cells)
        if lat is not None and lon is not None and abs(lat) <= 90 and abs(lon) <= 180:
            return lat, lon
        problems.append(f"not located, since “{', '.join(cells)}” is no latitude and longitude")
    return None, None


def _degrees(cell: str) -> float | None:
    found = _DEGREES.fullmatch(cell.replace(",", ".").upper())
    if not found:
        return None
    degrees, minutes, seconds = (float(found[p] or 0) for p in ("degrees", "minutes", "seconds"))
    negative = found["sign"] == "-" or found["side"] in ("S", "W")
    return round(degrees + minutes / 60 + seconds / 3600, 6) * (-1 if negative else 1)


def _years(row: Row, problems: list[str]) -> tuple[int, int] | tuple[None, None]:
    if cells := _pair(row, "start_year", "end_year"):
        start, end = _year_range(cells[0])[0], _year_range(cells[1])[1]
        if start is not None and end is not None and start <= end:
            return start, end
        problems.append(f"not dated, since “{cells[0]}” to “{cells[1]}” is no range of years")
    return None, None


def _year_range(cell: str) -> tuple[int | None, int | None]:
    if whole := re.fullmatch(r"([-+]?\d{1,3}(?:[.,' ]\d{3}){1,2}|[-+]?\d{1,9})(?:[.,]00?)?", cell):
        year = int(re.sub(r"[.,' ]", "", whole[1])) or -1  # astronomers' year 0 is 1 BC
        return year, year
    date = next(iter(date_readings(cell)), None)
    return (date.start_year, date.end_year) if date else (None, None)
