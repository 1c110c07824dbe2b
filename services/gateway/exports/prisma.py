"""A review's flow diagram, after the PRISMA 2020 template (Page et al. 2021).

A review is one stage of screening, so the diagram has one such stage where the template has two.
"""

import textwrap
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from greyling_proto.v1.ingest_pb2 import Source
from greyling_proto.v1.learner_pb2 import Report

_MAX_REASONS = 10
_MAX_SOURCES = 12  # more than that are papers, not the exports of a few databases
_LINE_CHARACTERS = 42
# In pixels.
_LEFT, _RIGHT, _BOX_WIDTH, _WIDTH = 64, 424, 310, 750
_LINE, _PADDING, _GAP, _MIN_HEIGHT = 19, 14, 36, 110
_INK = "#1f2628"

Box = list[str]  # its first line is its heading


def flow_diagram(report: Report, sources: Sequence[Source]) -> bytes:
    stages = _stages(report, sources)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img", fill=_INK)
    root.attrib |= {"font-family": "Arial, Helvetica, sans-serif", "font-size": "13"}
    SubElement(root, "title").text = "PRISMA 2020 flow diagram"
    _add(root, "rect", width="100%", height="100%", fill="#fff")
    top = 16
    for name, main, asides in stages:
        if top > _GAP:
            _arrow(root, _LEFT + _BOX_WIDTH // 2, top - _GAP, down=_GAP)
        top = _stage(root, top, name, main, asides) + _GAP
    height = top - _GAP + 16
    root.attrib |= {
        "width": str(_WIDTH),
        "height": str(height),
        "viewBox": f"0 0 {_WIDTH} {height}",
    }
    svg: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return svg


def _stages(report: Report, sources: Sequence[Source]) -> list[tuple[str, Box, list[Box]]]:
    counts = report.counts
    unread = (
        "Left unread after the automated stopping test"
        if report.stopping.met
        else "Not yet screened"
    )
    removed = {
        "Duplicate records": report.duplicates,
        unread: counts.unscreened - report.awaiting_second,
        "Awaiting a second reviewer": report.awaiting_second,
        "Could not be read": report.stopping.failed,
    }
    undecided = {"Maybe": counts.maybe, "In conflict": counts.conflicts}
    asides = [[_line("Records excluded", counts.irrelevant), *_reasons(report)]]
    if any(undecided.values()):
        asides.append(_total("Records not yet decided", undecided))
    identified = [_line("Records identified", report.identified), *_origins(report, sources)]
    return [
        ("Identification", identified, [_total("Records removed before screening", removed)]),
        ("Screening", [_line("Records screened", counts.total - counts.unscreened)], asides),
        ("Included", [_line("Records included", counts.relevant)], []),
    ]


def _total(heading: str, parts: dict[str, int]) -> Box:
    lines = [_line(name, count) for name, count in parts.items() if count]
    return [_line(heading, sum(parts.values())), *lines]


def _origins(report: Report, sources: Sequence[Source]) -> list[str]:
    """The count from each file, unless they no longer add up because records were deleted."""
    if len(sources) > _MAX_SOURCES or sum(source.seen for source in sources) != report.identified:
        return []
    return [_line(source.name, source.seen) for source in sorted(sources, key=lambda s: s.name)]


def _reasons(report: Report) -> list[str]:
    given = [exclusion for exclusion in report.exclusions if exclusion.reason]
    if not given:
        return []
    rest = {
        "Other reasons": sum(exclusion.count for exclusion in given[_MAX_REASONS:]),
        "No reason recorded": report.counts.irrelevant - sum(each.count for each in given),
    }
    named = [(each.reason, each.count) for each in given[:_MAX_REASONS]]
    return [_line(name, count) for name, count in [*named, *rest.items()] if count]


def _line(name: str, count: int) -> str:
    # XML has no way to write a control character.
    name = "".join(letter if letter.isprintable() else " " for letter in name[:200])
    return f"{name} (n\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{count:,})"


def _stage(root: Element, top: int, name: str, main: Box, asides: list[Box]) -> int:
    """Draws a stage's boxes and its label, and returns where it ends."""
    bottom = top
    for number, aside in enumerate(asides):
        start = bottom + (_PADDING if number else 0)
        bottom = _box(root, _RIGHT, start, aside, 0)
        _arrow(root, _LEFT + _BOX_WIDTH, (start + bottom) // 2, right=_RIGHT - _LEFT - _BOX_WIDTH)
    bottom = _box(root, _LEFT, top, main, max(bottom - top, _MIN_HEIGHT))
    _add(root, "rect", x=16, y=top, width=32, height=bottom - top, rx=8, fill="#cfe3f3")
    turned = f"translate(36 {(top + bottom) // 2}) rotate(-90)"
    _add(root, "text", transform=turned, text_anchor="middle", font_weight="bold").text = name
    return bottom


def _box(root: Element, left: int, top: int, box: Box, least_height: int) -> int:
    lines = [
        (line, number == 0)
        for number, text in enumerate(box)
        for line in textwrap.wrap(text, _LINE_CHARACTERS)
    ]
    height = max(len(lines) * _LINE + 2 * _PADDING, least_height)
    _add(root, "rect", x=left, y=top, width=_BOX_WIDTH, height=height, fill="none", stroke=_INK)
    baseline = top + (height - len(lines) * _LINE) // 2 + 14
    for number, (line, heading) in enumerate(lines):
        weight = "bold" if heading else "normal"
        y = baseline + number * _LINE
        _add(root, "text", x=left + _PADDING, y=y, font_weight=weight).text = line
    return top + height


def _arrow(root: Element, x: int, y: int, *, right: int = 0, down: int = 0) -> None:
    head = "l-4 -8h8z" if down else "l-8 -4v8z"
    _add(root, "path", d=f"M{x} {y}l{right} {down}m0 0{head}", stroke=_INK)


def _add(root: Element, tag: str, **attributes: object) -> Element:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    return SubElement(root, tag, named)
