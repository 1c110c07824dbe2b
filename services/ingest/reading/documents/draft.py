"""What the reader of one format hands on: paragraphs, and what the file says of itself."""

from dataclasses import dataclass, field
from typing import Literal

from ..extracted import Metadata
from .cleaning import clean_paragraph

Role = Literal["body", "title", "heading", "note"]


@dataclass(slots=True)
class Paragraph:
    """Text with no line breaks of layout; a break that the writer typed stays."""

    text: str
    role: Role = "body"
    size: float = 0  # of its type, comparable within one document; 0 if unknown
    page: int = 0
    # The offset in `text` at which each later page begins, and that page.
    page_turns: list[tuple[int, int]] = field(default_factory=list)
    # Where each printed line after the first begins.
    line_starts: list[int] = field(default_factory=list)

    def page_at(self, offset: int) -> int:
        return next((page for at, page in reversed(self.page_turns) if at <= offset), self.page)

    def lines(self) -> list[str]:
        bounds = zip([0, *self.line_starts], [*self.line_starts, None], strict=True)
        return [line.strip() for start, end in bounds for line in self.text[start:end].split("\n")]


@dataclass(slots=True)
class Draft:
    paragraphs: list[Paragraph]
    pages: int = 0
    # What a publisher states for citing, as in a web page's tags. It is believed.
    declared: Metadata = field(default_factory=Metadata)
    # The Title and Author properties. Often junk, so they count only if they are also printed.
    title_property: str = ""
    author_property: str = ""
    # Running heads and feet, which are left out of the text but often hold the DOI and year.
    margins: list[Paragraph] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def typed_paragraphs(text: str, role: Role = "body", size: float = 0) -> list[Paragraph]:
    """The paragraph that someone typed, cleaned; none if it is blank."""
    text = clean_paragraph(text)
    return [Paragraph(text, role, size)] if text else []
