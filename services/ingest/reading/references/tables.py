"""Rows under a header, whether from a CSV file or a sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ....common.errors import InvalidInput
from ..extracted import Failure
from .entry import Entry
from .names import role_of

# How far down the header may stand, below titles, search strings and blank rows.
HEADER_SEARCH_ROWS = 30
_MAX_FOOTER_ROWS = 3


class Row(NamedTuple):
    place: str
    cells: list[str]
    warnings: tuple[str, ...] = ()


def header_score(cells: Sequence[str]) -> int:
    """How many parts of a citation the row names; none unless one is the title or abstract."""
    roles = {role[0] for cell in cells if len(cell) < 60 and (role := role_of(cell))}
    return len(roles) if roles & {"title", "abstract"} else 0


def no_header(first_row: Sequence[str]) -> InvalidInput:
    found = ", ".join(cell[:40] for cell in first_row[:12] if cell)
    return InvalidInput(
        f"No column is headed Title or Abstract (the first row has: {found or 'nothing'}). "
        "Rename the columns that hold them."
    )


def read_rows(header: list[str], rows: Iterable[Row | Failure]) -> Iterator[Entry | Failure]:
    names = _column_names(header)
    for row in _without_footer(rows, len(names)):
        if isinstance(row, Failure):
            yield row
        elif any(cell.strip() for cell in row.cells[len(names) :]):
            yield Failure(
                row.place,
                f"The row has {len(row.cells)} cells and the header {len(names)}. "
                "Put quotes around the cell that holds a separator.",
            )
        elif row.cells != header and (fields := _fields(names, row.cells)):
            # Some programs leave out empty cells at the end of a row, but seldom most of them.
            short = ("The row may be cut short.",) if 2 * len(row.cells) <= len(names) else ()
            yield Entry(row.place, fields, row.warnings + short)


def _without_footer(rows: Iterable[Row | Failure], width: int) -> Iterator[Row | Failure]:
    """A table may close with a count or a date, set off by a blank row or by having no cells."""
    held: list[Row] = []  # the last full row, and what may be the footer below it
    for row in rows:
        if isinstance(row, Row) and held and not any(row.cells[1:]):
            is_set_off = len(held) > 1 or not any(row.cells) or len(row.cells) == 1 < width - 1
            if is_set_off:
                held.append(row)
                continue
        yield from held
        held = [row] if isinstance(row, Row) and any(row.cells[1:]) else []
        if not held:
            yield row
    footer = [row.place for row in held[1:] if any(row.cells)]
    if 0 < len(footer) <= _MAX_FOOTER_ROWS:
        note = f"What stands alone below the table was taken for a footer: {', '.join(footer)}."
        held = [held[0]._replace(warnings=(*held[0].warnings, note))]
    yield from held


def _fields(names: list[str], cells: list[str]) -> dict[str, str]:
    return {name: text for name, cell in zip(names, cells, strict=False) if (text := cell.strip())}


def _column_names(header: list[str]) -> list[str]:
    """The headings, with blank and repeated ones made distinct so that no column is lost."""
    seen: Counter[str] = Counter()
    names = []
    for number, heading in enumerate(header, 1):
        name = heading.strip() or f"column {number}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names
