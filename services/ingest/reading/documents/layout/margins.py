"""Finding running heads and feet, and the numbers of pages and lines."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from .lines import Line, Page, rows_of

_ZONE = 0.16  # the share of a page's height, at either end, in which they are looked for
_MAX_ROWS = 4
_NUMBER = re.compile(r"[0-9]{1,9}")

_FOLIO = re.compile(
    r"\W*(?:(?:page|pagina|seite|pag|p)\.? ?)?(?:\d{1,4}|[ivx]{1,5})"
    r"(?: ?(?:/|of|di|von|sur|van|de) ?\d+)?\W*",
    re.IGNORECASE,
)
_OUTER_NUMBER = re.compile(r"^\W*(\d{1,5})\b|\b(\d{1,5})\W*$")
_LINE_NUMBER = re.compile(r"(\d{1,5})(?: +|$)")
_MIN_NUMBERED_LINES = 10

Row = list[Line]


def drop_line_numbers(page: Page) -> None:
    """Manuscripts number every line. So do catalogues, but theirs don't start in mid-sentence."""
    numbered = [
        (line, match)
        for line in page.lines
        if line.text[0].isdigit() and (match := _LINE_NUMBER.match(line.text))
    ]
    in_sequence = sum(int(b[1]) - int(a[1]) == 1 for (_, a), (_, b) in pairwise(numbered))
    if in_sequence < max(_MIN_NUMBERED_LINES, 0.4 * len(page.lines)):
        return
    in_mid_sentence = sum(line.text.lstrip("0123456789 ")[:1].islower() for line in page.lines)
    if in_mid_sentence > 0.3 * in_sequence:
        for line, match in numbered:
            line.text = line.text[match.end() :]
        page.lines = [line for line in page.lines if line.text]


def take_margins(pages: list[Page], body: float) -> list[Line]:
    """Removes from `pages` what runs along their edges, and returns it."""
    if _are_copies(pages):
        return []
    tops, bottoms = ([_outer_rows(page, top) for page in pages] for top in (True, False))
    edge_lines = [line for rows in tops + bottoms for row in rows for line in row]
    repeated = set(_recurring(edge_lines, 2 if len(pages) <= 6 else 3))
    first_folio = _first_folio([rows[0] for rows in tops if rows], len(pages))
    taken = [line for rows in tops for line in _peel(rows, repeated, body, first_folio)]
    taken += [line for rows in bottoms for line in _peel(rows, repeated, body, None)]
    # Stamps along the side and watermarks, but not the unit on the axis of a few charts.
    taken += _recurring(
        [line for page in pages for line in page.turned], max(2, len(pages) // 2 + 1)
    )
    gone = set(taken)
    for page in pages:
        page.lines = [line for line in page.lines if line not in gone]
        page.turned = [line for line in page.turned if line not in gone]
    return taken


def _are_copies(pages: list[Page]) -> bool:
    """Where even the middle of the page recurs, recurring is no sign of a running head."""
    first, last = ({line.text for line in page.lines} for page in (pages[0], pages[-1]))
    return len(pages) > 1 and len(first & last) > max(8, 0.5 * len(first))


def _recurring(lines: list[Line], enough_pages: int) -> list[Line]:
    keys = {line: _keys(line) for line in lines}
    pages = Counter(key for key, _ in {(key, line.page) for line in keys for key in keys[line]})
    return [line for line in keys if any(pages[key] >= enough_pages for key in keys[line])]


def _outer_rows(page: Page, top: bool) -> list[Row]:
    """The rows near one edge, from the edge inwards."""
    if top:
        return rows_of([x for x in page.lines if x.baseline < _ZONE * page.height])[:_MAX_ROWS]
    rows = rows_of([x for x in page.lines if x.baseline > (1 - _ZONE) * page.height])
    return rows[::-1][:_MAX_ROWS]


def _keys(line: Line) -> list[str]:
    """What must recur: the very text, or the text with a number that counts up with the pages."""
    text = line.text.casefold()
    numbers = list(_NUMBER.finditer(text))
    counting = [
        f"{text[: number.start()]}{text[number.end() :]}n{int(number[0]) - line.page}"
        for number in numbers[:1] + numbers[1:][-2:]
    ]
    # OCR disagrees with itself about spaces and stops.
    return [variant.replace(" ", "").replace(".", "") for variant in (text, *counting)]


def _folio_offsets(row: Row) -> Iterator[int]:
    for line in row:
        for number in _OUTER_NUMBER.finditer(line.text):
            yield int(number[1] or number[2]) - line.page


def _first_folio(top_rows: list[Row], pages: int) -> int | None:
    """How far printed page numbers are ahead of the file's, if most pages carry one at the top."""
    offsets = Counter(offset for row in top_rows for offset in set(_folio_offsets(row)))
    return next((offset for offset, n in offsets.most_common(1) if n >= max(2, 0.6 * pages)), None)


def _peel(
    rows: list[Row], repeated: set[Line], body: float, first_folio: int | None
) -> Iterator[Line]:
    for row in rows:
        is_folio = row is rows[0] and len(row) == 1 and _FOLIO.fullmatch(row[0].text)
        # A head that changes with the chapter is known by the page number in it.
        is_numbered = (
            row is rows[0] and first_folio is not None and first_folio in _folio_offsets(row)
        )
        # Later pages may repeat the title, in smaller type.
        is_display = any(line.size > 1.25 * body for line in row)
        if not (is_folio or ((is_numbered or repeated.issuperset(row)) and not is_display)):
            return
        yield from row
