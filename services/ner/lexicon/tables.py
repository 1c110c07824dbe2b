"""Turns a gazetteer's file into rows of named cells, whatever its format."""

import csv
import io
import json
import re
from collections.abc import Iterator
from statistics import fmean
from typing import Any, NamedTuple

from ...common.decoding import decode
from ...common.errors import InvalidInput
from .folding import name_key

_HEADINGS = {
    "name": "name|label|title|term|names|site|site name|sitename|place|place name|toponym|period"
    "|culture|preflabel|nome|denominazione|sito|bezeichnung|fundort|fundstelle|nom|naam",
    "aliases": "alt names|aliases|alias|alternate names|alternative names|alternatenames"
    "|other names|synonyms|variants|altlabel",
    "id": "uri|id|site id|identifier|url",
    "type": "type|kind|entity type|tipo|typ",
    "language": "lang|language|lingua|sprache",
    "lat": "lat|latitude|reprlat|y|latitudine|breite|breitengrad",
    "lon": "lon|long|lng|longitude|reprlong|x|longitudine|lange|langengrad",
    "start_year": "start year|start|from|from year|begin|earliest|inizio|von|beginn",
    "end_year": "end year|end|to|to year|stop|latest|fine|bis|ende",
}
_FIELDS = {heading: field for field, names in _HEADINGS.items() for heading in names.split("|")}
_NAME_IN_A_LANGUAGE = re.compile(r"(?:name|label) ([a-z]{2})")
_ROWS_ABOVE_A_HEADER = 20


class Row(NamedTuple):
    where: str  # `line 12`, `feature 3`
    cells: dict[str, str]  # by field; names in a stated language come as `name:it`


def read_rows(data: bytes, filename: str) -> list[Row]:
    text = decode(data).lstrip("\ufeff")
    if "\0" in text:
        raise InvalidInput(f"{filename} is not text. Save it as CSV, TSV or GeoJSON, in UTF-8.")
    try:
        if text.lstrip().startswith(("{", "[")):
            return list(_features(json.loads(text)))
        table = _table(text)
        return _word_list(text, filename) if table is None else table
    except (ValueError, csv.Error, RecursionError) as error:
        raise InvalidInput(f"{filename} could not be read: {error}.") from error
    except (KeyError, TypeError, AttributeError, IndexError) as error:
        raise InvalidInput(f"{filename} is JSON, but not a GeoJSON FeatureCollection.") from error


def _field(heading: str) -> str:
    key = name_key(heading)
    in_a_language = _NAME_IN_A_LANGUAGE.fullmatch(key)
    return f"name:{in_a_language[1]}" if in_a_language else _FIELDS.get(key, "")


def _cells(fields: list[str], values: list[str]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for field, value in zip(fields, values, strict=False):
        if field and value.strip():
            cells.setdefault(field, " ".join(value.split()))
    return cells


def _table(text: str) -> list[Row] | None:
    """The header is the line near the top that, split at some separator, names most fields."""
    lines = io.StringIO(text, newline=None).readlines()
    headers = [
        (
            [_field(heading) for heading in next(csv.reader([line], delimiter=separator), [])],
            row,
            separator,
        )
        for row, line in enumerate(lines[:_ROWS_ABOVE_A_HEADER])
        for separator in "\t;,|"
    ]
    named = [header for header in headers if any(field.startswith("name") for field in header[0])]
    if not named:
        return None
    fields, top, separator = max(named, key=lambda h: (len(set(h[0]) - {""}), len(h[0])))
    if len(fields) == 1 and top > 0:  # a word list that happens to hold `site` or `period`
        return None
    return [
        Row(f"line {number}", _cells(fields, values))
        for number, values in _records(lines[top + 1 :], separator, first_line=top + 2)
        if any(value.strip() for value in values)
    ]


def _records(lines: list[str], separator: str, first_line: int) -> Iterator[tuple[int, list[str]]]:
    if separator == "\t":  # many TSV files have no quoting, so a quote never joins two lines
        for number, line in enumerate(lines, start=first_line):
            yield number, [_unquoted(cell) for cell in line.rstrip("\n").split("\t")]
        return
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for values in reader:
        yield first_line + reader.line_num - 1, values


def _unquoted(cell: str) -> str:
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _word_list(text: str, filename: str) -> list[Row]:
    lines = [(n, line.strip()) for n, line in enumerate(text.splitlines(), start=1)]
    entries = [(n, line) for n, line in lines if line and not line.startswith("#")]
    if (
        entries
        and sum(bool(re.search(r"[\t;]|,\S", line)) for _, line in entries) > len(entries) / 2
    ):
        raise InvalidInput(f"{filename} has no column of names. Head one of its columns “name”.")
    return [Row(f"line {number}", {"name": _unquoted(line)}) for number, line in entries]


def _features(collection: Any) -> Iterator[Row]:
    features = [collection] if collection["type"] == "Feature" else collection["features"]
    for number, feature in enumerate(features, start=1):
        properties = {**(feature.get("properties") or {}), "identifier": feature.get("id")}
        cells = _cells(list(map(_field, properties)), list(map(_as_cell, properties.values())))
        if positions := list(_positions(feature.get("geometry") or {})):
            lons, lats = zip(*positions, strict=True)
            cells |= {"lat": f"{fmean(lats):.6f}", "lon": f"{fmean(lons):.6f}"}
        yield Row(f"feature {number}", cells)


def _as_cell(value: Any) -> str:
    if isinstance(value, list):
        return "|".join(item for item in value if isinstance(item, str))
    return "" if value is None else str(value)


def _positions(shape: Any) -> Iterator[tuple[float, float]]:
    """The distinct corners of any geometry."""
    if isinstance(shape, dict):
        yield from dict.fromkeys(
            _positions(shape.get("coordinates") or shape.get("geometries", []))
        )
    elif shape and isinstance(shape[0], int | float):
        yield shape[0], shape[1]
    elif isinstance(shape, list):
        for part in shape:
            yield from _positions(part)
