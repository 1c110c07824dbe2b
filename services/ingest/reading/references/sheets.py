"""XLSX, XLS and ODS."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError

from ....common.errors import InvalidInput, TooLarge
from ..extracted import Failure
from .entry import Entry, warn_first
from .own_exports import each_entry, is_own_export, join_continued
from .tables import HEADER_SEARCH_ROWS, Row, header_score, no_header, read_rows


def read_workbook(path: Path) -> Iterator[Entry | Failure]:
    """Read every sheet that has a title or abstract column, and name the others."""
    sheets = [sheet for sheet in _sheets(path) if sheet.height]
    headers = [_header_position(sheet) for sheet in sheets]
    if all(position is None for position in headers):
        raise no_header(next(_cells(sheets[0])) if sheets else [])
    placed = list(zip(sheets, headers, strict=True))
    others = ", ".join(sheet.name for sheet, position in placed if position is None)
    entries = chain.from_iterable(
        _read_sheet(sheet, position, f"{sheet.name}, " if len(sheets) > 1 else "")
        for sheet, position in placed
        if position is not None
    )
    note = others and f"Sheets with no Title or Abstract column were passed over: {others}."
    yield from warn_first(entries, note)


def _sheets(path: Path) -> list[CalamineSheet]:
    try:
        with path.open("rb") as file:  # given a path, calamine would go by its extension
            workbook = CalamineWorkbook.from_filelike(file)
        return [
            workbook.get_sheet_by_name(name, load_merged_cells=False)
            for name in workbook.sheet_names
        ]
    except PasswordError as error:
        raise InvalidInput("The workbook needs a password. Save a copy without one.") from error
    except CalamineError as error:
        if "Cell limit" in str(error):  # calamine's own, which has no type
            raise TooLarge(
                "A sheet spans more than 100 million cells. Delete any stray cell far from the "
                "table, or save it as CSV."
            ) from error
        raise InvalidInput(f"The workbook is damaged: {error}") from error


def _header_position(sheet: CalamineSheet) -> int | None:
    scores = [header_score(cells) for cells in islice(_cells(sheet), HEADER_SEARCH_ROWS)]
    return scores.index(max(scores)) if any(scores) else None


def _read_sheet(sheet: CalamineSheet, position: int, prefix: str) -> Iterator[Entry | Failure]:
    rows = islice(enumerate(_cells(sheet), 1), position, None)
    _, header = next(rows)
    entries = read_rows(header, (Row(f"{prefix}row {number}", cells) for number, cells in rows))
    return each_entry(join_continued, entries) if is_own_export(header) else entries


def _cells(sheet: CalamineSheet) -> Iterator[list[str]]:
    return ([_text(value) for value in row] for row in sheet.iter_rows())


def _text(value: object) -> str:
    # Sheets hold every number as a float, and 2013.0 is not what was typed.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
