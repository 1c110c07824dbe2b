"""`greyling tag`: a file's mentions, as a new archaeology collection finds them, with no server."""

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..common.errors import InvalidInput

if TYPE_CHECKING:
    from ..embedder.encoder import Encoder
    from ..ingest.reading.extracted import Extracted
    from ..ner.lexicon import Entity, Lexicon
    from ..ner.tagging.model import Guess, Tagger, Tagging
    from ..ner.tagging.sentences import Sentence


def tag(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, metavar="FILE")],
    language: Annotated[
        str, typer.Option(metavar="xx", help="The text's language; detected if not given.")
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

    if language and not (len(language) == 2 and language.isalpha()):
        raise InvalidInput(f"--language takes a two-letter code, such as it, not “{language}”.")
    lexicon = _lexicon(gazetteer or [])
    failed = False
    for row, item in enumerate(read_part(file, str(file))):
        if isinstance(item, Failure):
            failed = True
            typer.echo(f"{item.place}: {item.cause}", err=True)
            continue
        spoken = language.lower() or item.metadata.language
        for guess, entity in _mentions(item, lexicon, spoken, model):
            typer.echo(_line(item.text, guess, entity, row))
    if failed:
        raise typer.Exit(1)


def _lexicon(paths: list[Path]) -> "Lexicon":
    from ..ner.lexicon import ARCHAEOLOGY_TYPES, Lexicon, read_gazetteer

    entities = []
    for path in paths:
        gazetteer = read_gazetteer(path.read_bytes(), path.name, ARCHAEOLOGY_TYPES)
        entities += gazetteer.entities
        for warning in gazetteer.warnings:
            typer.echo(f"warning: {warning}", err=True)
    return Lexicon(entities)


def _mentions(
    document: "Extracted", lexicon: "Lexicon", language: str, model: bool
) -> list[tuple["Guess", "Entity | None"]]:
    from ..ner.analysis import mentions_of, sentences_of

    bounds = [(s.start, s.end) for s in document.sentences if not s.in_references]
    sentences = sentences_of(document.text, bounds, lexicon, language)
    # As in the portal, reference records are too many to be worth word vectors.
    taggings = _tagged(sentences, lexicon, language, model and document.kind == "full_text")
    return mentions_of(document.text, bounds, taggings, lexicon, language)


def _tagged(
    sentences: list["Sentence"], lexicon: "Lexicon", language: str, model: bool
) -> list["Tagging"]:
    from ..ner.tagging.training import train
    from ..ner.tagging.vectors import encode

    if not (model and sentences):
        return train([]).tag(sentences)
    tagger, encoder = _seeded(lexicon, language)
    return tagger.tag(encode(sentences, encoder))


@cache
def _seeded(lexicon: "Lexicon", language: str) -> tuple["Tagger", "Encoder"]:
    from dataclasses import replace

    from ..embedder.encoder import Encoder
    from ..ner.analysis import LANGUAGES, seed_sentences
    from ..ner.lexicon import ARCHAEOLOGY_TYPES
    from ..ner.tagging.training import train
    from ..ner.tagging.vectors import encode
    from .settings import read_settings

    settings, english = read_settings(), language == "en"
    encoder = Encoder(settings.word_encoder if english else settings.multilingual_word_encoder)
    seed = seed_sentences(["en"] if english else LANGUAGES, lexicon, ARCHAEOLOGY_TYPES)
    encoded = encode([example.sentence for example in seed], encoder)
    examples = [replace(e, sentence=sentence) for e, sentence in zip(seed, encoded, strict=True)]
    return train(examples), encoder


def _line(text: str, guess: "Guess", entity: "Entity | None", row: int) -> str:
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
