"""Reading order on one page, by recursive cuts along white space (Nagy and Seth, 1984)."""

from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from .lines import RIGHT_TO_LEFT, Interval, Line, merged, rows_of

_MIN_GUTTER = 4.0  # points
_MAX_DEPTH = 12
_MAX_CELL_LENGTH = 22  # characters in a line of a table's column, on average


@dataclass(slots=True, eq=False)
class _Block:
    """Lines of one width, one under another."""

    lines: list[Line]
    left: float
    right: float
    top: float
    bottom: float
    drawn: int  # its place in the order that the file gave


def reading_order(lines: list[Line]) -> list[Line]:
    backwards = 2 * sum(1 for line in lines[:9] if RIGHT_TO_LEFT.search(line.text)) > len(lines[:9])
    return _order(_blocks(lines), backwards, _MAX_DEPTH)


def _blocks(lines: list[Line]) -> list[_Block]:
    blocks: list[_Block] = []
    for line in lines:
        size = line.size
        # Some files draw a row of every column before the next row.
        for block in blocks[:-4:-1]:
            if (
                0.5 * size < line.baseline - block.bottom < 1.7 * size
                and abs(line.left - block.left) < 2.5 * size
                and abs(line.right - block.right) < 5 * size
            ):
                block.lines.append(line)
                block.bottom = line.baseline
                if line.left < block.left:
                    block.left = line.left
                if line.right > block.right:
                    block.right = line.right
                break
        else:
            top = line.baseline - 0.6 * size
            blocks.append(_Block([line], line.left, line.right, top, line.baseline, len(blocks)))
    return blocks


def _order(blocks: list[_Block], backwards: bool, depth: int) -> list[Line]:
    if len(blocks) == 1:
        return blocks[0].lines
    if (
        all(upper.bottom < lower.top for upper, lower in pairwise(blocks))
        and len(_cover(blocks)) == 1
    ):
        return [line for block in blocks for line in block.lines]  # one column, already in order
    parts = _sections(blocks)
    if len(parts) == 1:
        parts = _columns(blocks)
        if _is_table(parts):
            return [
                _row(cells) for cells in rows_of([line for block in blocks for line in block.lines])
            ]
        if backwards:
            parts.reverse()
    if len(parts) == 1 or not depth:
        return [line for block in sorted(blocks, key=attrgetter("drawn")) for line in block.lines]
    return [line for part in parts for line in _order(part, backwards, depth - 1)]


def _sections(blocks: list[_Block]) -> list[list[_Block]]:
    """Horizontal slices, except that neighbouring slices that share a gutter stay together."""
    sections: list[list[_Block]] = []
    insets: list[_Block] = []
    covered: list[Interval] = []
    for band in _bands(blocks):
        if len(covered) == 2 and (inset := _inset(band, covered)):
            insets += inset
            band = [block for block in band if block not in inset]
        own = _cover(band)
        together = merged(covered + own, _MIN_GUTTER)
        if (
            sections
            and len(together) > 1
            and not (len(covered) > 1 and _starts_anew(sections[-1], band))
        ):
            sections[-1] += band
            covered = together
        else:
            sections.append(band)
            covered = own
    return [*sections, insets] if insets else sections


def _inset(band: list[_Block], columns: list[Interval]) -> list[_Block]:
    """A quotation or caption that sits on the gutter, with both columns flowing round it."""
    start, end = columns[0][1], columns[1][0]
    inset = [block for block in band if block.left < start and block.right > end]
    beside = [block for block in band if len(block.lines) > 2]
    flanked = any(b.right <= start + 2 for b in beside) and any(b.left >= end - 2 for b in beside)
    narrow = all(block.right - block.left < columns[0][1] - columns[0][0] for block in inset)
    return inset if flanked and narrow else []


def _starts_anew(section: list[_Block], band: list[_Block]) -> bool:
    """Whether both a wide gap and the order of drawing say that the columns above are finished."""
    gap = band[0].top - max(block.bottom for block in section[-8:])
    return gap > 2.4 * band[0].lines[0].size and (
        min(block.drawn for block in band) > max(block.drawn for block in section)
    )


def _bands(blocks: list[_Block]) -> list[list[_Block]]:
    bands: list[list[_Block]] = []
    bottom = float("-inf")
    for block in sorted(blocks, key=attrgetter("top")):
        if block.top > bottom:
            bands.append([])
        bands[-1].append(block)
        bottom = max(bottom, block.bottom)
    return bands


def _cover(blocks: list[_Block]) -> list[Interval]:
    return merged([(block.left, block.right) for block in blocks], _MIN_GUTTER)


def _columns(blocks: list[_Block]) -> list[list[_Block]]:
    return [[b for b in blocks if left <= b.left <= right] for left, right in _cover(blocks)]


def _is_table(columns: list[list[_Block]]) -> bool:
    """Three or more columns, most of them of short entries, and filled about equally."""
    if len(columns) < 3:
        return False
    texts = [[line.text for block in column for line in block.lines] for column in columns]
    rows = max(map(len, texts))
    short = [t for t in texts if sum(map(len, t)) < _MAX_CELL_LENGTH * len(t) and 2 * len(t) > rows]
    return rows > 2 and 2 * len(short) > len(columns)


def _row(cells: list[Line]) -> Line:
    first = cells[0]
    text = " ".join(cell.text.strip() for cell in cells)
    return Line(text, first.left, cells[-1].right, first.baseline, first.size, first.page)
