"""Word 2007 and later, as it reads with all tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..draft import Draft, Paragraph, Role, typed_paragraphs
from . import symbols
from .package import Element, Package, attribute, local_name

# `Fallback` repeats a text box for older versions of Word, and `rt` is a pronunciation guide.
_LEFT_OUT = frozenset({"del", "moveFrom", "Fallback", "pPr", "rt"})
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DEFAULT_SIZE = 11.0
_EMBEDDED = "Text that is embedded in another format was not read. Open it in Word and save it."


@dataclass(frozen=True)
class _Style:
    role: Role = "body"
    size: float = _DEFAULT_SIZE


def read_docx(data: bytes) -> Draft:
    package = Package(data)
    styles = _styles(package.part("word/styles.xml"))

    def paragraphs(*prefixes: str) -> list[Paragraph]:
        names = [name for prefix in prefixes for name in package.names if name.startswith(prefix)]
        return [p for name in names for p in _paragraphs(package.part(name), styles)]

    body, notes = paragraphs("word/document"), paragraphs("word/footnotes", "word/endnotes")
    for note in notes:
        note.role = "note"
    embeds = any(
        relation.get("Type", "").endswith("/aFChunk")
        for relation in package.part("word/_rels/document.xml.rels")
    )
    properties = package.part("docProps/core.xml")
    return Draft(
        body + notes,
        title_property=properties.findtext("{*}title", ""),
        author_property=properties.findtext("{*}creator", ""),
        margins=paragraphs("word/header", "word/footer"),
        warnings=[_EMBEDDED] if embeds else [],
    )


def _styles(root: Element) -> dict[str, _Style]:
    """By id; that of a paragraph which names none is under the empty id."""
    default = _Style(size=_size(root.find("{*}docDefaults/{*}rPrDefault")) or _DEFAULT_SIZE)
    styles = {"": default}
    for element in root.iterfind("{*}style"):
        base = styles.get(attribute(element.find("{*}basedOn"), "val"), default)
        # Ids are translated with Word's menus, but the names of built-in styles are not.
        name = attribute(element.find("{*}name"), "val").lower()
        role: Role = "title" if name == "title" else "heading" if "heading" in name else "body"
        style = styles[attribute(element, "styleId")] = _Style(role, _size(element) or base.size)
        if name == "normal":
            styles[""] = style
    return styles


def _size(element: Element) -> float:
    half_points = "" if element is None else attribute(element.find("{*}rPr/{*}sz"), "val")
    return float(half_points) / 2 if half_points.isdecimal() else 0


def _paragraphs(parent: Element, styles: dict[str, _Style]) -> Iterator[Paragraph]:
    for element in parent:
        name = local_name(element)
        if name == "p":
            yield from _paragraph(element, styles)
        elif name not in _LEFT_OUT:
            yield from _paragraphs(element, styles)


def _paragraph(element: Element, styles: dict[str, _Style]) -> Iterator[Paragraph]:
    """The paragraph, and then the text boxes that are anchored in it."""
    style = styles.get(attribute(element.find("{*}pPr/{*}pStyle"), "val"), styles[""])
    boxes: list[Element] = []
    text = "".join(_texts(element, boxes))
    size = _size(element.find("{*}r[{*}t]")) or style.size
    yield from typed_paragraphs(text, style.role, size)
    for box in boxes:
        yield from _paragraphs(box, styles)


def _texts(parent: Element, boxes: list[Element]) -> Iterator[str]:
    font = ""
    for element in parent:
        name = local_name(element)
        if name == "rPr":
            font = attribute(element.find("{*}rFonts"), "ascii")
        elif name == "t":
            yield symbols.as_shown(element.text or "", font)
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name == "sym":
            yield _symbol(element)
        elif name == "txbxContent":
            boxes.append(element)
        elif name not in _LEFT_OUT:
            yield from _texts(element, boxes)


def _symbol(element: Element) -> str:
    code = attribute(element, "char")[-2:]
    is_code = re.fullmatch("[0-9A-Fa-f]{2}", code)
    return symbols.inserted(int(code, 16) if is_code else 0, attribute(element, "font"))
