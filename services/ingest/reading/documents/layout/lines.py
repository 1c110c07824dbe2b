"""Lines of print and where they stand, whether a text layer or OCR found them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter

Interval = tuple[float, float]

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


@dataclass(slots=True, eq=False)
class Line:
    """Coordinates are points from the top left corner, with the text upright."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    page: int


@dataclass(slots=True)
class Page:
    lines: list[Line]
    height: float
    # Lines that run another way than the rest: labels, stamps, a table on its side.
    turned: list[Line] = field(default_factory=list)
    scanned: bool = False  # sizes are then estimates
    fault: str = ""  # why some of it is missing, as the end of a sentence

    @property
    def length(self) -> int:
        return sum([len(line.text) for line in self.lines])


def body_size(lines: Iterable[Line]) -> float:
    """The size of type that most of the text is in."""
    characters: dict[float, int] = {}
    for line in lines:
        characters[line.size] = characters.get(line.size, 0) + len(line.text)
    return Counter(characters).most_common(1)[0][0] if characters else 0


def merged(intervals: list[Interval], gap: float) -> list[Interval]:
    """The stretches that the intervals cover, where gaps of up to `gap` count as covered."""
    stretches: list[Interval] = []
    for left, right in sorted(intervals):
        if not stretches or left > stretches[-1][1] + gap:
            stretches.append((left, right))
        elif right > stretches[-1][1]:
            stretches[-1] = (stretches[-1][0], right)
    return stretches


def rows_of(lines: list[Line]) -> list[list[Line]]:
    """The lines that stand side by side, from the top down and each row from the left."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=attrgetter("baseline")):
        if not rows or line.baseline - rows[-1][0].baseline > 0.5 * line.size:
            rows.append([])
        rows[-1].append(line)
    return [sorted(row, key=attrgetter("left")) for row in rows]


def join_fragments(fragments: Iterable[Line]) -> list[Line]:
    """Puts together pieces of one line that follow each other, as those round a subscript do."""
    lines: list[Line] = []
    for piece in fragments:
        last = lines[-1] if lines else None
        if last is None or piece.left < last.right - 2 * last.size:
            lines.append(piece)
        elif _is_drop_cap(last, piece):
            piece.text, piece.left = last.text.rstrip() + piece.text, last.left
            lines[-1] = piece
        elif _adjoins(last, piece):
            _extend(last, piece)
        else:
            lines.append(piece)
    return lines


def _is_drop_cap(letter: Line, line: Line) -> bool:
    return (
        letter.size > 1.8 * line.size
        and len(letter.text.rstrip()) == 1
        and letter.text.isupper()
        and abs(line.left - letter.right) < line.size
        and 0 < letter.baseline - line.baseline < letter.size
    )


def _adjoins(line: Line, piece: Line) -> bool:
    small, size = sorted((line.size, piece.size))
    rise = abs(line.baseline - piece.baseline)
    if rise > 0.65 * size or size > 2.2 * small:
        return False
    # A bullet or number stands far from its text, and an icon may come before a raised mark.
    is_mark = (
        piece.text[:1].isdigit() and line.text.rstrip()[-1:].isalpha() and piece.text[1:2] in ",*"
    )
    reach = 3 * size if len(line.text) <= 6 else 1.6 * size if is_mark else 0.8 * small
    return -size < piece.left - line.right < reach


def _extend(line: Line, piece: Line) -> None:
    apart = piece.left - line.right > 0.22 * max(line.size, piece.size)
    if len(piece.text) > len(line.text):
        line.baseline, line.size = piece.baseline, piece.size
    line.text = f"{line.text.rstrip()} {piece.text.lstrip()}" if apart else line.text + piece.text
    line.right = max(line.right, piece.right)
