"""Undoing what our own exports do to fit a format, so that they come back whole."""

import json
import re
from collections.abc import Callable, Iterable, Iterator

from ..extracted import Failure
from .entry import Entry

Fields = dict[str, str]

_FIRST_COLUMNS = ["title", "authors", "year", "doi", "abstract", "venue", "url", "language"]
_GUARDED = re.compile(r"'+[=+\-@\t\r\n]")
_CONTINUED = " (continued)"
_PACKED = "greyling: "


def is_own_export(header: list[str]) -> bool:
    return header[: len(_FIRST_COLUMNS)] == _FIRST_COLUMNS


def each_entry(
    change: Callable[[Fields], Fields], entries: Iterable[Entry | Failure]
) -> Iterator[Entry | Failure]:
    for entry in entries:
        yield entry._replace(fields=change(entry.fields)) if isinstance(entry, Entry) else entry


def unguard(fields: Fields) -> Fields:
    """In CSV, an apostrophe keeps a spreadsheet from running a cell as a formula."""
    return {_unguarded(name): _unguarded(value) for name, value in fields.items()}


def _unguarded(cell: str) -> str:
    return cell[1:] if _GUARDED.match(cell) else cell


def join_continued(fields: Fields) -> Fields:
    """In XLSX, a value too long for one cell runs on into further columns."""
    joined: Fields = {}
    for name, value in fields.items():
        first = name.partition(_CONTINUED)[0]
        joined[first] = joined.get(first, "") + value
    return joined


def unpack_notes(fields: Fields) -> Fields:
    """In RIS, what has no tag travels as JSON among the notes."""
    if _PACKED not in fields.get("N1", ""):
        return fields
    notes, unpacked = [], dict(fields)
    for note in fields["N1"].split("\n"):
        if packed := _packed_fields(note):
            unpacked |= packed
        else:
            notes.append(note)
    if unpacked["N1"] == fields["N1"]:
        unpacked["N1"] = "\n".join(notes)
    return {name: value for name, value in unpacked.items() if value}


def _packed_fields(note: str) -> Fields:
    if not note.startswith(_PACKED + "{"):
        return {}
    try:
        packed = json.loads(note.removeprefix(_PACKED))
    except ValueError, RecursionError:
        return {}  # somebody's own note, then
    return {_whole(name): _whole(value) for name, value in packed.items() if value is not None}


def _whole(value: object) -> str:
    """JSON can spell half a character, which nothing can store."""
    return str(value).encode(errors="replace").decode()
