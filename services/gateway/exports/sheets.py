"""CSV and XLSX. Whatever a cell holds, a spreadsheet shows it as text and never runs it."""

import csv
import io
import json
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

import xlsxwriter

from ...common.errors import TooLarge
from .rows import Row

_FORMULA = re.compile(r"'*[=+\-@\t\r\n]")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,8})(?:\.[0-9]{1,9})?")
_NUMERIC_COLUMNS = {"year", "included", "rank"}
# Excel's limits. It counts UTF-16 units, of which a character may take two.
_MAX_ROWS, _MAX_COLUMNS, _MAX_CELL = 1_048_576, 16_384, 32_767 // 2
# Readers trim cells, so a cut falls inside a word if it can.
_PART = re.compile(rf".{{1,{_MAX_CELL}}}(?:\Z|(?<=\S)(?=\S))|.{{1,{_MAX_CELL}}}", re.DOTALL)


def write_csv(rows: Iterable[Row], file: IO[bytes]) -> None:
    # No byte-order mark: ASReview would take it for part of the first heading, and find no titles.
    text = io.TextIOWrapper(file, "utf-8", newline="")
    with _table(rows) as table:
        csv.writer(text).writerows(map(_guarded, cells) for cells in table)
    text.detach()


def write_xlsx(rows: Iterable[Row], file: IO[bytes]) -> None:
    options = {"constant_memory": True, "use_zip64": True}
    with _table(map(_fitted, rows)) as table, xlsxwriter.Workbook(file, options) as book:
        sheet, header = book.add_worksheet(), next(table)
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, 0, 60)
        bold = book.add_format({"bold": True})
        for column, name in enumerate(header):
            sheet.write_string(0, column, name, bold)
        for line, cells in enumerate(table, 1):
            if line >= _MAX_ROWS or len(cells) > _MAX_COLUMNS:
                raise TooLarge("This is more than an Excel sheet holds. Export it as CSV.")
            for column, (name, cell) in enumerate(zip(header, cells, strict=True)):
                if name in _NUMERIC_COLUMNS and _NUMBER.fullmatch(cell):
                    sheet.write_number(line, column, float(cell))
                elif cell:
                    sheet.write_string(line, column, cell)


@contextmanager
def _table(rows: Iterable[Row]) -> Iterator[Iterator[list[str]]]:
    """The header, then each row's cells. The rows wait on disk until every column is known."""
    columns: dict[str, str] = {}
    with tempfile.TemporaryFile("w+", encoding="utf-8") as spool:
        for row in rows:
            columns.update(row)
            print(json.dumps(row), file=spool)
        spool.seek(0)

        def lines() -> Iterator[list[str]]:
            yield list(columns)
            for row in map(json.loads, spool):
                yield [row.get(name, "") for name in columns]

        yield lines()


def _guarded(cell: str) -> str:
    """Our importer takes the apostrophe off again. A negative number needs none."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def _fitted(row: Row) -> Row:
    """A value that is too long for one cell runs on into further columns."""
    return row | {
        name + " (continued)" * number: part
        for name, value in row.items()
        if len(value) > _MAX_CELL
        for number, part in enumerate(_PART.findall(value))
    }
