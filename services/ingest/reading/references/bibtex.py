"""BibTeX and BibLaTeX."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import TextIO

from bibtexparser import model
from bibtexparser.entrypoint import parse_string
from pylatexenc.latex2text import LatexNodes2Text

from ....common.errors import InvalidInput
from ..extracted import Failure
from .chunks import split_before
from .entry import Entry, gather

OPENING = re.compile(r"^[ \t\ufeff]*@[A-Za-z][A-Za-z ]*(?:\n?\{|\()", re.MULTILINE)

# Commands are converted one by one. Exports leave %, & and $ unescaped, and read as LaTeX a
# whole abstract would end at its first percentage.
_LATEX = re.compile(
    r"""\\(?:[`'^"~=.]\s*|[cvuHkrdb](?:\s+|(?=\{)))(?:\{\\?\w\}|\\?\w)"""  # an accented letter
    r"|\\[A-Za-z]+ ?|\\.|[{}]"
    r"|\$(?=\\)([^$]{1,80})\$"
)
_SYMBOLS = {
    "{": "",
    "}": "",
    r"\textless": "<",
    r"\textgreater": ">",
    r"\textbar": "|",
    r"\textbraceleft": "{",
    r"\textbraceright": "}",
}
_VERBATIM = {"doi", "url", "file"}
_MARK = re.compile(r'\\.|[{}"#=]')
_BRACED_OR_AND = re.compile(r"(\{(?:[^{}]++|\{[^{}]*+\})*+\})| and ", re.IGNORECASE)
_STRAY_BRACE = re.compile(r"^[^%\n]*\}", re.MULTILINE)
_BROKEN = "The entry has an unmatched brace or quote, or lacks a comma."
_SPILT = "Text after the entry's closing brace was not read. Check that its braces match."
MAX_MACRO_LENGTH = 10_000  # each `@string` could double the last

# They log each broken entry and command, which we deal with ourselves.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)
logging.getLogger("pylatexenc").setLevel(logging.ERROR)


def read_bibtex(file: TextIO) -> Iterator[Entry | Failure]:
    macros: dict[str, str] = {}
    for line, chunk in split_before(file, OPENING):
        # The parser takes Scopus's `@Conference Paper{` for a comment, and so what it can't place.
        chunk = OPENING.sub(lambda opening: "".join(opening[0].split()), chunk, count=1)
        blocks = parse_string(chunk, parse_stack=[]).blocks
        unplaced = (block.comment for block in blocks if isinstance(block, model.ImplicitComment))
        warnings = (_SPILT,) if any(map(_STRAY_BRACE.search, unplaced)) else ()
        for block in blocks:
            place = f"line {line + (block.start_line or 0)}"
            try:
                if fields := _read_block(block, macros):
                    yield Entry(place, fields, warnings)
            except InvalidInput as error:
                yield Failure(place, str(error))


def _read_block(block: model.Block, macros: dict[str, str]) -> dict[str, str] | None:
    """The fields of an entry. A macro is noted, and a comment passed over."""
    if isinstance(block, model.ParsingFailedBlock):
        if not block.ignore_error_block:
            raise InvalidInput(_BROKEN)
        block = block.ignore_error_block  # a repeated key or field loses nothing
    if isinstance(block, model.String):
        if len(text := _expand(block.value, macros)) > MAX_MACRO_LENGTH:
            raise InvalidInput(f"The @string is longer than {MAX_MACRO_LENGTH:,} characters.")
        macros[block.key.lower()] = text
    return gather(_values(block, macros)) if isinstance(block, model.Entry) else None


def _values(entry: model.Entry, macros: dict[str, str]) -> Iterator[tuple[str, str]]:
    yield "ENTRYTYPE", entry.entry_type
    yield "ID", entry.key
    for field in entry.fields:
        name = field.key.rpartition("\n")[2].strip().lower()  # a comment may stand above it
        value = " ".join(_expand(field.value, macros).split())
        if name in ("author", "editor"):
            value = _BRACED_OR_AND.sub(lambda match: match[1] or "\n", value)
        plain = re.sub(r"[{}]|\\(?=[_&%#])", "", value) if name in _VERBATIM else _plain(value)
        yield name, plain


def _expand(value: str, macros: dict[str, str]) -> str:
    """Remove the delimiters, and put in what `@string` has defined."""
    parts = map(str.strip, _concatenated(value)) if "#" in value or "=" in value else [value]
    return "".join(
        part[1:-1] if part[:1] + part[-1:] in ("{}", '""') else macros.get(part.lower(), part)
        for part in parts
    )


def _concatenated(value: str) -> Iterator[str]:
    """The parts between each `#` that is outside braces and quotes."""
    start, depth, quoted = 0, 0, False
    for mark in _MARK.finditer(value):
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        if mark[0] in "#=" and not (depth or quoted):
            if mark[0] == "=":
                raise InvalidInput(_BROKEN)
            yield value[start : mark.start()]
            start = mark.end()
    yield value[start:]


def _plain(value: str) -> str:
    return _LATEX.sub(lambda match: _convert(match[0]), value).strip()


@lru_cache(maxsize=4096)
def _convert(command: str) -> str:
    if (symbol := _SYMBOLS.get(command.strip())) is not None:
        return symbol
    if re.fullmatch(r"\\(?:text(?:it|bf|sc|rm|tt)|emph|url|href|math\w\w) ?", command):
        return ""
    try:
        text = LatexNodes2Text().latex_to_text(command)
    except LookupError, AttributeError, TypeError, ValueError:
        return command
    # Cut off from its arguments, a command may raise, or come back as a bare template.
    return command if "%s" in text else unicodedata.normalize("NFC", text)
