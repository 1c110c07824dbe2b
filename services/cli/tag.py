"""`greyling tag`: a file's mentions, as a new archaeology collection finds them, with no server."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import language_code

if TYPE_CHECKING:
    from ..ner.lexicon import Entity, Lexicon
    from ..ner.tagging.model import Guess


def tag(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, metavar="FILE")],
    language: Annotated[
        str,
        typer.Option(
            metavar="xx", callback=language_code, help="The text's language; detected if not given."
        ),
    ] = "",
    gazetteer: Annotated[
        list[Path] | None,
        typer.Option(exists=True, dir_okay=False, help="A gazetteer to add; may be repeated."),
    ] = None,
    model: Annotated[
        bool, typer.Option(help="Without it, only gazetteers and rules are used.")
    ] = True,
) -> None:
    """Print each mention as a line of JSON. Offsets are into the text that `extract` prints."""
    from ..ingest.reading.extracted import Failure
    from ..ingest.reading.files import read_part
    from .tagging import find_mentions

    lexicon = _lexicon(gazetteer or [])
    failed = False
    for row, item in enumerate(read_part(file, str(file))):
        if isinstance(item, Failure):
            failed = True
            typer.echo(f"{item.place}: {item.cause}", err=True)
            continue
        spoken = language or item.metadata.language
        for guess, entity in find_mentions(item, lexicon, spoken, model):
            typer.echo(_line(item.text, guess, entity, row))
    if failed:
        raise typer.Exit(1)


def _lexicon(paths: list[Path]) -> Lexicon:
    from ..ner.lexicon import ARCHAEOLOGY_TYPES, Lexicon, read_gazetteer

    entities = []
    for path in paths:
        gazetteer = read_gazetteer(path.read_bytes(), path.name, ARCHAEOLOGY_TYPES)
        entities += gazetteer.entities
        for warning in gazetteer.warnings:
            typer.echo(f"warning: {warning}", err=True)
    return Lexicon(entities)


def _line(text: str, guess: Guess, entity: Entity | None, row: int) -> str:
    linked = {
        name: getattr(entity, name, None) for name in ("start_year", "end_year", "lat", "lon")
    }
    mention = {
        "text": text[guess.start : guess.end],
        "type": guess.type,
        "start": guess.start,
        "end": guess.end,
        "confidence": round(guess.confidence, 3),
        "entity": entity and entity.id,
        "name": entity and entity.name,
    }
    return json.dumps(mention | linked | {"row": row})
