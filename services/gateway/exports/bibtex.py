"""BibTeX, in UTF-8, with LaTeX's special characters escaped."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import IO

from .rows import Row, authors_of

_RENAMED = {"venue": "journal"}
_VERBATIM = {"doi", "url"}
_FIELD_NAME = re.compile(r"[a-z][a-z_]*")
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "%&$#_"}
    # BibTeX counts braces even when they are escaped, so those go by name.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
_PERCENT_ENCODED = str.maketrans({"{": "%7B", "}": "%7D", "\\": "%5C"})


def write_bibtex(rows: Iterable[Row], file: IO[bytes]) -> None:
    keys: Counter[str] = Counter()
    for row in rows:
        key = _key(row)
        keys[key] += 1
        key += f"-{keys[key]}" if keys[key] > 1 else ""
        kind = row.get("ENTRYTYPE", "")
        if not _FIELD_NAME.fullmatch(kind) or kind in ("comment", "preamble", "string"):
            kind = "article" if row.get("venue") else "misc"
        fields = "".join(f"  {name} = {{{value}}},\n" for name, value in _fields(row))
        file.write(f"@{kind}{{{key},\n{fields}}}\n\n".encode())


def _key(row: Row) -> str:
    surname = next(iter(authors_of(row)), "").partition(",")[0]
    letters = re.sub(r"[^a-z]", "", unicodedata.normalize("NFKD", surname.lower()))
    return (letters[:30] or "anon") + row.get("year", "")


def _fields(row: Row) -> Iterator[tuple[str, str]]:
    if authors := [_escaped(author) for author in authors_of(row)]:
        yield "author", " and ".join(f"{{{name}}}" if " and " in name else name for name in authors)
    fields = {_RENAMED.get(name, name): value for name, value in row.items() if value}
    for name, value in fields.items():
        if name in _VERBATIM:
            yield name, "".join(value.split()).translate(_PERCENT_ENCODED)
        elif _FIELD_NAME.fullmatch(name) and name not in ("author", "authors"):
            yield name, _escaped(value)


def _escaped(value: str) -> str:
    return " ".join(value.split()).translate(_ESCAPES)
