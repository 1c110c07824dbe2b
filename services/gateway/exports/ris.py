"""RIS. What has no tag of its own travels as JSON in a note, which our importer unpacks."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import IO

from .rows import Row, as_original, authors_of

_TAGS = {
    "title": "TI",
    "authors": "AU",
    "year": "PY",
    "doi": "DO",
    "abstract": "AB",
    "venue": "JF",
    "url": "UR",
    "language": "LA",
}
_TAG = re.compile(r"(?!ER)[A-Z][A-Z0-9]")
# ASReview takes a record's label from the first note that holds one of these.
_LABELS = {"1": "ASReview_relevant", "0": "ASReview_irrelevant", "": "ASReview_not_seen"}


def write_ris(rows: Iterable[Row], file: IO[bytes]) -> None:
    for row in rows:
        lines = "".join(f"{tag}  - {value}\r\n" for tag, value in _tags(row))
        file.write(f"{lines}ER  - \r\n\r\n".encode())


def _tags(row: Row) -> Iterator[tuple[str, str]]:
    rest = {name: value for name, value in row.items() if value}
    came_as_ris = "TY" in rest  # other formats use the same tags for other things
    yield "TY", _one_line(rest.pop("TY", "JOUR"))
    if "LA" in rest:
        rest.pop("language", None)  # the record's own word on it is better than our guess
    yield from _citation(rest)
    if "included" in row:
        yield "N1", _LABELS[rest.pop("included", "")]
    for tag in [name for name in rest if came_as_ris and _TAG.fullmatch(name)]:
        values = rest.pop(tag).splitlines()
        yield from ((tag, value) for value in values if value not in _LABELS.values())
    if rest:
        yield "N1", f"greyling: {json.dumps(rest, ensure_ascii=False)}"


def _citation(rest: Row) -> Iterator[tuple[str, str]]:
    """Takes out of `rest` what the tags carry whole."""
    for name, tag in _TAGS.items():
        if name in rest:
            values = authors_of(rest) if name == "authors" else [rest[name]]
            values = [_one_line(value) for value in values]
            yield from ((tag, value) for value in values)
            if "; ".join(values) == rest[name]:
                del rest[name]
            if tag in rest:
                rest[as_original(tag)] = rest.pop(tag)


def _one_line(value: str) -> str:
    return " ".join(filter(None, value.splitlines()))
