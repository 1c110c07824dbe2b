"""Grouping lines, already in reading order, into paragraphs that run across columns and pages."""

import re
from collections import Counter
from itertools import islice, pairwise

from .lines import RIGHT_TO_LEFT, Line

_CLOSED = re.compile(r"""[.!?:。؟][)\]"”’»]*(?:\d{1,3}(?:[,–-]\d{1,3})*|\[[\d,– -]+\])?\s*$""")
_ITEM = re.compile(r"[•◦▪■●○‣∙]|\[\d{1,3}\] [A-Z]")
_CAPTION = re.compile(
    r"(?:fig|abb|afb|tab|tav|pl|graf|chart|map)\w*\.? ?[\dIVX]+(?:\.\d+)*[a-z]?"
    r"(?: ?[.:|–—-]| (?-i:[A-Z])|\s*$)|key ?words",
    re.IGNORECASE,
)
_MIN_PROSE_LENGTH = 25  # characters in a line that was broken for want of room
_MAX_UNFINISHED = 3  # the body, a footnote and a sidebar
_MAX_ASIDES = 80  # footnotes, captions and labels between the two halves of a paragraph


def group_paragraphs(lines: list[Line], tolerance: float) -> list[list[Line]]:
    """`tolerance` is the share by which the size of type may seem to vary within a paragraph."""
    leading = _leading(lines)
    runs: list[list[Line]] = []
    for line, following in pairwise(lines + lines[-1:]):
        if runs and _continues(runs[-1], line, following, leading, tolerance):
            runs[-1].append(line)
        else:
            runs.append([line])
    return _bridged(runs, tolerance)


def _leading(lines: list[Line]) -> float:
    """The usual distance from one line to the next, as a multiple of the size of type."""
    steps = Counter(
        round(10 * (lower.baseline - upper.baseline) / upper.size) / 10
        for upper, lower in pairwise(lines[:3000])
        if lower.text[0].islower()
    )
    return next((step for step, _ in steps.most_common() if 0.9 <= step <= 3), 1.3)


def _continues(
    run: list[Line], line: Line, following: Line, leading: float, tolerance: float
) -> bool:
    last = run[-1]
    size = last.size
    step = line.baseline - last.baseline
    if line.page != last.page or not 0 < step < (leading + 0.45) * size:
        return False
    if line.left > last.right or line.right < last.left:
        return False
    if line.text[0].islower():
        return abs(line.size - size) < 0.35 * size and not _ITEM.match(line.text)
    if abs(line.size - size) > tolerance * size or _ITEM.match(line.text):
        return False
    if len(run) > 1 and step > last.baseline - run[-2].baseline + 0.3 * size:
        return False
    return not _starts_paragraph(run, line, following)


def _starts_paragraph(run: list[Line], line: Line, following: Line) -> bool:
    """Whether the shapes of the lines say that the writer, not the margin, ended the last one."""
    last = run[-1]
    if last.text.rstrip()[-1] in ",-–":
        return False
    closed = bool(_CLOSED.search(last.text[-16:]))
    indent = line.left - last.left
    if abs(indent) > 0.6 * last.size and abs(indent + line.right - last.right) < last.size:
        return closed  # centred
    if RIGHT_TO_LEFT.match(line.text):
        return closed and indent < -2 * last.size
    neighbours = [line, *run[-2:]]
    if 0 < following.baseline - line.baseline < 2.5 * line.size and following.left < line.right:
        neighbours.append(following)
    room = max(neighbour.right for neighbour in neighbours) - last.right
    first_word = len(line.text.partition(" ")[0][:15])
    if room > (0.55 * first_word + (1 if closed else 4)) * last.size:
        return True
    is_justified = abs(line.right - following.right) < 0.1 * last.size and following is not line
    if is_justified and line.right - last.right > last.size and (closed or len(run) == 1):
        return True
    if indent > 0.6 * last.size:
        return closed and len(run) > 1
    # Back at the margin after a hanging indent.
    return indent < -0.6 * last.size and len(run) > 1


def _bridged(runs: list[list[Line]], tolerance: float) -> list[list[Line]]:
    """Joins each run that stops in mid-sentence to its continuation; what lay between follows."""
    paragraphs: list[list[Line]] = []
    unfinished: dict[int, list[Line]] = {}  # by the position of the last run in each
    for position, run in enumerate(runs):
        paragraph = run
        if not _CAPTION.match(run[0].text):
            at = _latest_alike(unfinished, position, run[0].size, tolerance)
            if at is not None and _resumes(unfinished[at], runs[at + 1 : position], run):
                paragraph = unfinished.pop(at)
                paragraph += run
            elif at is not None and len(run) > 1 and len(run[0].text) >= _MIN_PROSE_LENGTH:
                del unfinished[at]  # the text has gone on without it
            if _is_unfinished(paragraph):
                unfinished[position] = paragraph
        if paragraph is run:
            paragraphs.append(run)
    return paragraphs


def _latest_alike(
    unfinished: dict[int, list[Line]], position: int, size: float, tolerance: float
) -> int | None:
    for at in islice(reversed(unfinished), _MAX_UNFINISHED):
        if position - at <= _MAX_ASIDES and abs(unfinished[at][-1].size - size) <= tolerance * size:
            return at
    return None


def _is_unfinished(paragraph: list[Line]) -> bool:
    last = paragraph[-1]
    if len(last.text) < _MIN_PROSE_LENGTH:
        return False
    if len(paragraph) > 1:
        above = paragraph[-2]
        if last.right - last.left < 0.75 * (above.right - above.left):
            return False
    text = last.text.rstrip()
    return not _CLOSED.search(text[-16:]) or text.endswith((" al.", "Fig.", "e.g.", "i.e."))


def _resumes(paragraph: list[Line], between: list[list[Line]], run: list[Line]) -> bool:
    last, first = paragraph[-1], run[0]
    if first.page > last.page + 3 or _ITEM.match(first.text):
        return False
    is_prose = len(first.text) >= _MIN_PROSE_LENGTH or bool(_CLOSED.search(first.text))
    if first.text[0].islower():
        return not between or is_prose
    if any(other[0].size > 1.15 * first.size for other in between):
        return False  # a heading has opened a new section
    # A capital may be a name in mid-sentence, but only where a column or page has ended.
    moved_on = first.page > last.page or (
        first.baseline < last.baseline and first.left > last.right
    )
    opens = (
        first.left > run[1].left + 0.6 * first.size
        if len(run) > 1
        else not _CLOSED.search(first.text)
    )
    return moved_on and is_prose and not opens and (len(paragraph) > 1 or len(last.text) > 45)
