"""Documents' texts with their word vectors, as the model reads them."""

from collections.abc import Sequence
from dataclasses import replace

from greyling_proto.v1.ingest_pb2 import Document

from ..worker import Text
from . import arrivals, texts, word_vectors
from .resources import Resources, folder_of

# In sentences. Encoding a thousand pages takes minutes, which nobody should wait for.
_LONG, _SAMPLE = 400, 160


def is_out_of_reach(ner: Resources, encoder: str, document: Document) -> bool:
    text = texts.text_of(document)
    is_long = bool(encoder) and len(text.bounds) > _LONG
    return is_long and not word_vectors.are_stored(ner, encoder, *_group(document, text))


def whole(ner: Resources, encoder: str, read: Sequence[Document], *, urgent: bool) -> list[Text]:
    return _with_vectors(ner, encoder, read, [*map(texts.text_of, read)], urgent)


def within_reach(ner: Resources, encoder: str, read: Sequence[Document]) -> list[Text]:
    """For someone who is waiting: of a long document that is not yet encoded, an even sample."""
    bare = [
        _sample(texts.text_of(d)) if is_out_of_reach(ner, encoder, d) else texts.text_of(d)
        for d in read
    ]
    return _with_vectors(ner, encoder, read, bare, urgent=True)


def _sample(text: Text) -> Text:
    chosen = [text.bounds[at * len(text.bounds) // _SAMPLE] for at in range(_SAMPLE)]
    return replace(text, bounds=chosen, passed_over=sorted({*text.bounds} - {*chosen}))


def _with_vectors(
    ner: Resources, encoder: str, read: Sequence[Document], bare: list[Text], urgent: bool
) -> list[Text]:
    groups = list(map(_group, read, bare, strict=True))
    vectors = word_vectors.stored(ner, encoder, groups, urgent=urgent)
    arrivals.erase_if_deleted(ner, [document.id for document in read])
    return [replace(text, vectors=stored) for text, stored in zip(bare, vectors, strict=True)]


def _group(document: Document, text: Text) -> tuple[str, list[str]]:
    sentences = [text.content[start:end] for start, end in text.bounds]
    return folder_of(document.collection_id, document.id), sentences
