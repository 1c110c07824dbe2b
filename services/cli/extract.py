"""`greyling extract`: files to JSON Lines, with no server."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ..ingest.reading.extracted import Extracted


def extract(
    paths: Annotated[
        list[Path],
        typer.Argument(exists=True, metavar="FILE...", help="Files, ZIP files or folders."),
    ],
) -> None:
    """Print each document or record as a line of JSON, and name what can't be read."""
    from ..ingest.reading.extracted import Failure
    from ..ingest.reading.files import read_paths

    failed = False
    for item in read_paths(paths):
        if isinstance(item, Failure):
            failed = True
            typer.echo(f"{item.place}: {item.cause}", err=True)
            continue
        for warning in item.warnings:
            typer.echo(f"{item.place}: warning: {warning}", err=True)
        sys.stdout.buffer.write(_line(item))
    if failed:
        raise typer.Exit(1)


def _line(document: Extracted) -> bytes:
    described = asdict(document.metadata) | {
        "text": document.text,
        "kind": document.kind,
        "pages": document.pages,
        "references": document.references,
        "label": document.label,
        "fields": document.fields,
        "place": document.place,
    }
    line = json.dumps(described, ensure_ascii=False)
    # JSON allows these bare, but many readers of JSON Lines take them for line ends.
    for mark in "\x85\u2028\u2029":
        line = line.replace(mark, f"\\u{ord(mark):04x}")
    return f"{line}\n".encode(errors="replace")
