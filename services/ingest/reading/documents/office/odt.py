"""OpenDocument text, as it reads with all tracked changes accepted."""

from collections.abc import Iterator

from .....common.errors import InvalidInput
from ..draft import Draft, Paragraph, Role, typed_paragraphs
from . import NEEDS_PASSWORD, symbols
from .package import Element, Package, attribute, local_name

# Deleted text is kept under `tracked-changes`; `title` and `desc` describe pictures.
_LEFT_OUT = frozenset(
    {"tracked-changes", "annotation", "note-citation", "title", "desc", "binary-data", "ruby-text"}
)
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_DEFAULT_SIZE = 12.0
_MAX_LINEAGE = 16  # a damaged file may have a style that descends from itself


def read_odt(data: bytes) -> Draft:
    package = Package(data)
    if package.part("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise InvalidInput(NEEDS_PASSWORD)
    content, shared = package.part("content.xml"), package.part("styles.xml")
    walk = _Walk(
        {attribute(s, "name"): s for root in (shared, content) for s in root.iter("{*}style")}
    )
    body = [p for root in content.iterfind("{*}body") for p in walk.paragraphs(root)]
    properties = package.part("meta.xml")
    return Draft(
        body + [p for note in walk.notes for p in walk.paragraphs(note, "note")],
        title_property=properties.findtext(".//{*}title", ""),
        author_property=properties.findtext(".//{*}initial-creator", ""),
        margins=[p for root in shared.iterfind("{*}master-styles") for p in walk.paragraphs(root)],
    )


class _Walk:
    def __init__(self, styles: dict[str, Element]) -> None:
        self._styles = styles
        self.notes: list[Element] = []

    def paragraphs(self, parent: Element, role: Role = "body") -> Iterator[Paragraph]:
        for element in parent:
            name = local_name(element)
            if name in ("p", "h"):
                yield from self._paragraph(element, "heading" if name == "h" else role)
            elif name not in _LEFT_OUT:
                yield from self.paragraphs(element, role)

    def _paragraph(self, element: Element, role: Role) -> Iterator[Paragraph]:
        frames: list[Element] = []
        text = "".join(self._texts(element, frames))
        lineage = self._lineage(attribute(element, "style-name"))
        is_title = any(attribute(style, "name") == "Title" for style in lineage)
        sizes = (attribute(style.find("{*}text-properties"), "font-size") for style in lineage)
        points = (size.removesuffix("pt") for size in sizes)
        size = next((float(n) for n in points if n.replace(".", "", 1).isdecimal()), _DEFAULT_SIZE)
        yield from typed_paragraphs(text, "title" if is_title else role, size)
        yield from self.paragraphs(frames)

    def _lineage(self, name: str) -> list[Element]:
        lineage: list[Element] = []
        while name in self._styles and len(lineage) < _MAX_LINEAGE:
            lineage.append(self._styles[name])
            name = attribute(lineage[-1], "parent-style-name")
        return lineage

    def _texts(self, parent: Element, frames: list[Element]) -> Iterator[str]:
        style = self._styles.get(attribute(parent, "style-name"))
        font = "" if style is None else attribute(style.find("{*}text-properties"), "font-name")
        font = font.rstrip("0123456789")  # a font that is declared twice gets a number
        yield symbols.as_shown(parent.text or "", font).replace("\n", " ")
        for element in parent:
            name = local_name(element)
            if name in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name == "note-body":
                self.notes.append(element)
            elif name in ("p", "h"):
                frames.append(element)
            elif name not in _LEFT_OUT:
                yield from self._texts(element, frames)
            yield symbols.as_shown(element.tail or "", font).replace("\n", " ")
