"""Plain text and Markdown."""

import re
import unicodedata
from collections.abc import Iterator

from ....common.decoding import encoding_of, warning_about
from ....common.errors import InvalidInput
from .draft import Draft, Paragraph, Role, typed_paragraphs

_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_MARKDOWN = re.compile(r"^#{1,6} \S|^```|\]\(\S{1,300}\)|\*\*\S|^(?:={3,}|-{3,}) *$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"--- *\n(\w+:.*?)\n(?:---|\.\.\.) *\n", re.DOTALL)
_FRONT_FIELD = re.compile(r"""^(title|author|date): *["']?(\w.*)""", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n\s*\n|\f")
_WRAP_WIDTHS = range(40, 133)


def read_text(data: bytes) -> Draft:
    encoding = encoding_of(data)
    text = data.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n")
    text = text.removeprefix("\ufeff")
    if len(_CONTROL.findall(text, 0, 8192)) > 0.02 * min(len(text), 8192):
        raise InvalidInput(
            "It is in no format that Greyling reads. Save it as PDF, DOCX, HTML or plain text."
        )
    text = unicodedata.normalize("NFC", text.replace("\0", ""))
    paragraphs = _markdown(text) if _MARKDOWN.search(text) else _plain(text)
    guess = "" if text.isascii() else warning_about(encoding)
    return Draft(list(paragraphs), warnings=[guess] if guess else [])


def _plain(text: str) -> Iterator[Paragraph]:
    for block in _BLANK_LINE.split(text):
        lines = block.split("\n")
        width = max(map(len, lines))
        pending: list[str] = []
        for line in lines:
            pending.append(line)
            # A line that reaches the margin of wrapped text is not the end of a paragraph.
            if width not in _WRAP_WIDTHS or len(line) < 0.7 * width:
                yield from typed_paragraphs(" ".join(pending))
                pending = []
        yield from typed_paragraphs(" ".join(pending))


def _markdown(text: str) -> Iterator[Paragraph]:
    from markdown_it import MarkdownIt

    if front := _FRONT_MATTER.match(text):
        for name, value in _FRONT_FIELD.findall(front[1]):
            yield from typed_paragraphs(
                value.rstrip(" \"'"), "title" if name == "title" else "body"
            )
        text = text[front.end() :]
    role: Role = "body"
    for token in MarkdownIt("commonmark", {"html": False}).enable("table").parse(text):
        if token.type.startswith("heading"):
            role = "heading" if token.nesting > 0 else "body"
        parts = (
            {"softbreak": " ", "hardbreak": "\n"}.get(part.type, part.content)
            for part in token.children or [token]
        )
        yield from typed_paragraphs("".join(parts), role)
