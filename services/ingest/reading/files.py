"""Reading any file. Its content decides how; its name only breaks ties."""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...common.decoding import encoding_of, sample_of, warning_about
from ...common.errors import InvalidInput
from .archives import Member, files_in, is_archive, unpack, zip_names
from .documents import read_document, recognise
from .documents.formats import OLE_SIGNATURE, ole_streams
from .extracted import Extracted, Failure
from .references.entry import Entry, warn_first
from .references.formats import OPENING_CHARACTERS, Reader, reader_for
from .references.records import to_record
from .references.sheets import read_workbook


def read_file(path: Path, name: str = "", *, segment: bool = True) -> Iterator[Extracted | Failure]:
    """The documents in a file, in order, with a `Failure` for each part that can't be read.

    Raises `InvalidInput` if none of it can. Without `segment`, records come with no sentences
    and no language, in less than half the time.
    """
    name = name or path.name
    if not path.stat().st_size:
        raise InvalidInput("The file is empty.")
    if is_archive(path):
        yield from _read_archive(path, segment)
    elif (entries := _entries(path, name)) is not None:
        yield from _records(entries, segment)
    else:
        yield read_document(path.read_bytes())


def _entries(path: Path, name: str) -> Iterator[Entry | Failure] | None:
    """The references in a file, or None if it holds a document instead."""
    with path.open("rb") as file:
        start = file.read(OPENING_CHARACTERS)
    if start.startswith(b"PK\x03\x04"):
        return read_workbook(path) if _is_packed_workbook(path, start) else None
    if start.startswith(OLE_SIGNATURE):
        return read_workbook(path) if _is_old_workbook(path) else None
    if recognise(start):
        return None
    encoding = encoding_of(sample_of(path))
    with path.open(encoding=encoding, errors="replace") as text:
        reader = reader_for(text.read(OPENING_CHARACTERS), name)
    return _read_text(path, encoding, reader) if reader else None


def _is_packed_workbook(path: Path, start: bytes) -> bool:
    return b"opendocument.spreadsheet" in start[:200] or "xl/workbook.xml" in zip_names(path)


def _is_old_workbook(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(ole_streams(file) & {"workbook", "book"})


def _read_text(path: Path, encoding: str, reader: Reader) -> Iterator[Entry | Failure]:
    with path.open(encoding=encoding, errors="replace") as text:
        yield from warn_first(reader(text), warning_about(encoding), _has_accents)


def _has_accents(entry: Entry) -> bool:
    return not all(map(str.isascii, entry.fields.values()))


def _records(entries: Iterator[Entry | Failure], segment: bool) -> Iterator[Extracted | Failure]:
    empty = True
    for entry in entries:
        empty = False
        yield to_record(entry, segment=segment) if isinstance(entry, Entry) else entry
    if empty:
        raise InvalidInput("The file holds no records.")


def _read_archive(path: Path, segment: bool) -> Iterator[Extracted | Failure]:
    with tempfile.TemporaryDirectory() as scratch:
        for member in unpack(path, Path(scratch)):
            if isinstance(member, Member):
                yield from read_part(member.path, member.name, segment=segment)
            else:
                yield member


def read_paths(paths: Iterable[Path], *, segment: bool = True) -> Iterator[Extracted | Failure]:
    """Read files and folders, as a command is given them."""
    for path in paths:
        for file in files_in(path) if path.is_dir() else [path]:
            yield from read_part(file, str(file), segment=segment)


def read_part(path: Path, name: str, *, segment: bool = True) -> Iterator[Extracted | Failure]:
    """Read one file of many: places start with its name, and its failure stops no other."""
    try:
        for item in read_file(path, name, segment=segment):
            place = f"{name}, {item.place}" if item.place else name
            if isinstance(item, Failure):
                yield Failure(place, item.cause)
            else:
                item.place = place
                yield item
    except InvalidInput as error:
        yield Failure(name, str(error))
    except PermissionError:
        yield Failure(name, "You have no permission to read the file.")
