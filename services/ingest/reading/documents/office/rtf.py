"""Rich Text Format, as it reads with all tracked changes accepted, footnotes included."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from .....common.errors import InvalidInput, TooLarge
from ..draft import Draft, Paragraph, Role, typed_paragraphs
from . import symbols

# Insert Symbol leaves a field with no result, so such a field is one token.
_TOKEN = re.compile(
    rb"""\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})?\ ?
       | \\'(?P<byte>[0-9a-fA-F]{2}) | \\(?P<symbol>.)
       | \{\\field\s*\{\\\*\\fldinst\s+SYMBOL\s+(?P<inserted>\d{1,5})\s+\\\\f\s+"Symbol"[^{}]*\}
         \s*(?:\{\\fldrslt[^{}]*\})?\}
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
_MAC_ROMAN = 10000
# By a font's character set.
_CODE_PAGES = {77: _MAC_ROMAN, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254}
_CODE_PAGES |= {163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
_DOCUMENT_PAGES = {"mac": _MAC_ROMAN, "pc": 437, "pca": 850}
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
    lists_fonts: bool = False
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


def _codec(code_page: int) -> str:
    return "mac-roman" if code_page == _MAC_ROMAN else f"cp{code_page}"


class _Reader:
    def __init__(self) -> None:
        self.stories = [_Story()]
        self.groups = [_Group(self.stories[0])]
        self._code_page = 1252
        self._font_pages: dict[int, int] = {}
        self._font_names: dict[int, str] = {}
        self._default_font = 0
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
        elif token["inserted"]:
            self._write(symbols.inserted(int(token["inserted"]), symbols.FONT))
        else:
            word = (token["word"] or token["symbol"]).decode("latin-1")
            self._control(word, int(token["number"] or 1))

    def _nest(self, opens: bool) -> None:
        if opens:
            self.groups.append(replace(self.groups[-1]))
        elif len(self.groups) > 1:
            self.groups.pop()
        if len(self.groups) - 1 > _MAX_NESTING:
            raise TooLarge(f"Its groups are nested more than {_MAX_NESTING:,} deep.")

    def _control(self, word: str, number: int) -> None:
        group = self.groups[-1]
        if (self._starred and word not in _KNOWN) or _HIDDEN.fullmatch(word):
            group.hidden = True
        if word == "fonttbl" or self._starred:
            group.lists_fonts = not self._starred
        self._starred = word == "*"
        if word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word in _BREAKS and not group.hidden:
            group.story.end_paragraph()
        elif word == "u":
            self._write(symbols.as_shown(chr(number % 0x10000), self._font()))
            self._to_skip = group.substitutes
        elif word in ("footnote", "shptxt", "dptxbxtext"):
            group.story = _Story("note" if word == "footnote" else "body")
            self.stories.append(group.story)
        else:
            self._format(group, word, number)

    def _format(self, group: _Group, word: str, number: int) -> None:
        match word:
            case "plain":
                group.deleted, group.size, group.font = False, _DEFAULT_SIZE, self._default_font
            case "deff":
                group.font = self._default_font = number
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
                    codecs.lookup(_codec(number))
                    self._code_page = number
            case _ if word in _DOCUMENT_PAGES:
                self._code_page = _DOCUMENT_PAGES[word]

    def _flush(self) -> None:
        if self._bytes:
            group, font = self.groups[-1], self._font()
            page = self._font_pages.get(group.font, self._code_page)
            text = self._bytes.decode(
                "latin-1" if font == symbols.FONT else _codec(page), "replace"
            )
            if group.lists_fonts and (name := text.strip("; ")):
                self._font_names[group.font] = name
            self._write(symbols.as_shown(text, font))
            self._bytes.clear()
        self._to_skip = 0

    def _font(self) -> str:
        return self._font_names.get(self.groups[-1].font, "")

    def _write(self, text: str) -> None:
        group = self.groups[-1]
        if not (group.hidden or group.deleted):
            if not group.story.pending:
                group.story.size = group.size
            group.story.pending.append(text)
