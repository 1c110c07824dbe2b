"""What reading a file yields."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Label = Literal["relevant", "irrelevant", "maybe"]


class Sentence(NamedTuple):
    """A span of a text, in Unicode code points."""

    start: int
    end: int
    page: int = 0  # counted from 1; 0 in a format that has no pages
    in_references: bool = False


@dataclass(slots=True)
class Metadata:
    """How a document is cited. What could not be established stays empty."""

    title: str = ""
    authors: list[str] = field(default_factory=list)
    year: int | None = None
    doi: str = ""
    abstract: str = ""
    language: str = ""  # ISO 639-1
    venue: str = ""
    url: str = ""
    date: str = ""  # ISO 8601; the day on which a web page was published


@dataclass(slots=True)
class Extracted:
    """One document: a whole paper, or one record of a database export.

    Paragraphs in `text` are separated by a blank line. A record's text is its title, which is
    one sentence, and then its abstract.
    """

    kind: Literal["full_text", "record"]
    metadata: Metadata
    text: str
    sentences: list[Sentence]
    pages: int = 0
    references: list[str] = field(default_factory=list)
    # Every field of a record, under the name that its file gave it.
    fields: dict[str, str] = field(default_factory=dict)
    # What could not be read of a document that was otherwise read.
    warnings: list[str] = field(default_factory=list)
    # Where in its file it stands: "line 12", "row 5", or a name within a ZIP.
    place: str = ""
    # The screening decision, with its reason and note, that the file holds for it.
    label: Label | None = None
    exclusion_reason: str = ""
    note: str = ""


class Failure(NamedTuple):
    """A part of a file that could not be read."""

    place: str
    cause: str
