"""A document's mentions, found as a new archaeology collection finds them, with no server."""

from dataclasses import replace
from functools import cache

from ..common.batches import batched
from ..ingest.reading.extracted import Extracted
from ..ner.analysis import mentions_of, seed_languages, seed_lessons, sentences_of
from ..ner.lexicon import ARCHAEOLOGY_TYPES, Entity, Lexicon
from ..ner.tagging.model import Guess, Tagger
from ..ner.tagging.training import train
from ..ner.tagging.vectors import WordEncoder, encode
from .settings import read_settings


def find_mentions(
    document: Extracted, lexicon: Lexicon, language: str, model: bool
) -> list[tuple[Guess, Entity | None]]:
    bounds = [(s.start, s.end) for s in document.sentences if not s.in_references]
    sentences = sentences_of(document.text, bounds, lexicon, language)
    # As in the portal, reference records are too many to be worth word vectors.
    if model and sentences and document.kind == "full_text":
        tagger, encoder = _starter(lexicon, language != "en")
        taggings = [t for part in batched(sentences) for t in tagger.tag(encode(part, encoder))]
    else:
        taggings = train([]).tag(sentences)
    return mentions_of(document.text, bounds, taggings, lexicon, language)


@cache
def _starter(lexicon: Lexicon, multilingual: bool) -> tuple[Tagger, WordEncoder]:
    from ..embedder.encoder import Encoder  # `--no-model` should not wait for torch

    encoder = Encoder(read_settings().word_encoder_for(multilingual=multilingual))
    lessons = seed_lessons(seed_languages(multilingual=multilingual), ARCHAEOLOGY_TYPES)
    seed = [lesson.example(lexicon) for lesson in lessons]
    encoded = encode([example.sentence for example in seed], encoder)
    return train([replace(e, sentence=s) for e, s in zip(seed, encoded, strict=True)]), encoder
