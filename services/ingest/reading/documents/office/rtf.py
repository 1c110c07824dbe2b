"""Rich Text Format, as it reads with all tracked changes accepted, footnotes included."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from .....common.errors import InvalidInput, TooLarge
from ..draft import Draft, Paragraph, Role, typed_paragraphs

_TOKEN = re.compile(
    rb"""\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})?\ ?
       | \\'(?P<byte>[0-9a-fA-F]{2}) | \\(?P<symbol>.)
       | (?P<brace>[{}]) | (?P<text>[^\\{}\r\n]+)""",
    re.VERBOSE | re.DOTALL,
)
_MAX_NESTING = 1000
_HIDDEN = re.compile(
    "fonttbl|colortbl|stylesheet|info|pict|objdata|fldinst|(?:head|foot)er[lrf]?|listtext|pntext"
    "|shprslt|sp|nonshppict|nonesttables|annotation|xe|tc|list(?:override)?table|revtbl"
)
# A group that starts with \* is to be skipped by readers that don't know it. These hold text.
_KNOWN = frozenset({"shpinst", "shptxt", "footnote"})
_BREAKS = frozenset({"par", "cell", "nestcell", "row", "sect", "page", "\n", "\r"})
_CHARACTERS = {
    "line": "\n",
    "tab": " ",
    "~": " ",
    "emspace": " ",
    "enspace": " ",
    "_": "-",
    "emdash": "—",
    "endash": "–",
    "bullet": "•",
    "\\": "\\",
    "{": "{",
    "}": "}",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
}
# By a font's character set.
_CODE_PAGES = {128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258}
_CODE_PAGES |= {177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
_DEFAULT_SIZE = 12.0


@dataclass
class _Story:
    """The main text, a footnote or a text box, gathered paragraph by paragraph."""

    role: Role = "body"
    paragraphs: list[Paragraph] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)
    size: float = _DEFAULT_SIZE

    def end_paragraph(self) -> None:
        self.paragraphs += typed_paragraphs("".join(self.pending), self.role, self.size)
        self.pending.clear()


@dataclass
class _Group:
    story: _Story
    hidden: bool = False
    deleted: bool = False
    font: int = 0
    size: float = _DEFAULT_SIZE
    substitutes: int = 1  # how many characters stand in for a \u, for readers without Unicode


def read_rtf(data: bytes) -> Draft:
    reader = _Reader()
    position = 0
    while token := _TOKEN.search(data, position):
        position = token.end()
        if token["word"] == b"bin":
            position += max(0, int(token["number"] or 0))
        else:
            reader.take(token)
    if len(reader.groups) > 1:
        raise InvalidInput("The document is truncated: its end is missing. Save or copy it again.")
    for story in reader.stories:
        story.end_paragraph()
    return Draft([paragraph for story in reader.stories for paragraph in story.paragraphs])


class _Reader:
    def __init__(self) -> None:
        self.stories = [_Story()]
        self.groups = [_Group(self.stories[0])]
        self._code_page = 1252
        self._font_pages: dict[int, int] = {}
        self._bytes = bytearray()  # a character may take several, so they are decoded together
        self._to_skip = 0
        self._starred = False

    def take(self, token: re.Match[bytes]) -> None:
        if token["text"] or token["byte"]:
            text = token["text"] or bytes([int(token["byte"], 16)])
            self._bytes += text[self._to_skip :]
            self._to_skip = max(0, self._to_skip - len(text))
            return
        self._flush()
        if token["brace"]:
            self._nest(token["brace"] == b"{")
        else:
            word = (token["word"] or token["symbol"]).decode("latin-1")
            self._control(word, int(token["number"] or 1))

    def _nest(self, opens: bool) -> None:
        if opens:
            self.groups.append(replace(self.groups[-1]))
        elif len(self.groups) > 1:
            self.groups.pop()
        if len(self.groups) > _MAX_NESTING:
            raise TooLarge(f"Its groups are nested more than {_MAX_NESTING:,} deep.")

    def _control(self, word: str, number: int) -> None:
        group = self.groups[-1]
        if (self._starred and word not in _KNOWN) or _HIDDEN.fullmatch(word):
            group.hidden = True
        self._starred = word == "*"
        if word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word in _BREAKS and not group.hidden:
            group.story.end_paragraph()
        elif word == "u":
            self._write(chr(number % 0x10000))
            self._to_skip = group.substitutes
        elif word in ("footnote", "shptxt", "dptxbxtext"):
            group.story = _Story("note" if word == "footnote" else "body")
            self.stories.append(group.story)
        else:
            self._format(group, word, number)

    def _format(self, group: _Group, word: str, number: int) -> None:
        match word:
            case "plain":
                group.deleted, group.size = False, _DEFAULT_SIZE
            case "deleted":
                group.deleted = bool(number)
            case "fs":
                group.size = number / 2
            case "f":
                group.font = number
            case "uc":
                group.substitutes = max(0, number)
            case "fcharset" if number in _CODE_PAGES:
                self._font_pages[group.font] = _CODE_PAGES[number]
            case "ansicpg":
                with suppress(LookupError):
                    codecs.lookup(f"cp{number}")
                    self._code_page = number

    def _flush(self) -> None:
        if self._bytes:
            page = self._font_pages.get(self.groups[-1].font, self._code_page)
            self._write(self._bytes.decode(f"cp{page}", "replace"))
            self._bytes.clear()
        self._to_skip = 0

    def _write(self, text: str) -> None:
        group = self.groups[-1]
        if not (group.hidden or group.deleted):
            if not group.story.pending:
                group.story.size = group.size
            group.story.pending.append(text)
