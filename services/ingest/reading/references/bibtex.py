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

from ..extracted import Failure
from .chunks import split_before
from .entry import Entry, add_field

OPENING = re.compile(r"^[ \t\ufeff]*@[A-Za-z][A-Za-z ]*[{(]", re.MULTILINE)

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
_CONCATENATED = re.compile(r'\s*(?:"([^"]*)"|\{([^{}]*)\}|([^\s#"{}]+))\s*(?:#|$)')

# It logs each broken entry, which we report ourselves.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)


def read_bibtex(file: TextIO) -> Iterator[Entry | Failure]:
    macros: dict[str, str] = {}
    for line, chunk in split_before(file, OPENING):
        for block in parse_string(chunk, parse_stack=[]).blocks:
            place = f"line {line + (block.start_line or 0)}"
            if isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
                block = block.ignore_error_block  # a repeated key or field loses nothing
            if isinstance(block, model.String):
                macros[block.key.lower()] = _expand(block.value, macros)
            elif isinstance(block, model.Entry):
                yield Entry(place, _fields(block, macros))
            elif isinstance(block, model.ParsingFailedBlock):
                yield Failure(place, "The entry has an unmatched brace or quote, or lacks a comma.")


def _fields(entry: model.Entry, macros: dict[str, str]) -> dict[str, str]:
    fields = {"ENTRYTYPE": entry.entry_type, "ID": entry.key}
    for field in entry.fields:
        name, value = field.key.lower(), " ".join(_expand(field.value, macros).split())
        if name in ("author", "editor"):
            value = re.sub(r" and (?![^{]*\})", "\n", value, flags=re.IGNORECASE)
        plain = re.sub(r"[{}]|\\(?=[_&%#])", "", value) if name in _VERBATIM else _plain(value)
        add_field(fields, name, plain)
    return fields


def _expand(value: str, macros: dict[str, str]) -> str:
    """Remove the delimiters, and put in what `@string` has defined."""
    if value.startswith(("{", '"')) and not re.search(r'[}"]\s*#', value):
        return value[1:-1]
    parts = _CONCATENATED.findall(value)
    return "".join(
        quoted or braced or macros.get(bare.lower(), bare) for quoted, braced, bare in parts
    )


def _plain(value: str) -> str:
    return _LATEX.sub(lambda match: _convert(match[0]), value).strip()


@lru_cache(maxsize=4096)
def _convert(command: str) -> str:
    if (symbol := _SYMBOLS.get(command.strip())) is not None:
        return symbol
    if re.fullmatch(r"\\(?:text(?:it|bf|sc|rm|tt)|emph|url|href|math\w\w) ?", command):
        return ""
    return unicodedata.normalize("NFC", LatexNodes2Text().latex_to_text(command))
