"""A document's text as the ranker reads it."""

from greyling_proto.v1.ingest_pb2 import Document, Text

from ..ranking import Passage
from ..ranking.passage import Vectors


def body_of(text: Text) -> list[int]:
    """The positions of the sentences to rank by. A reference list is about other work."""
    listed = list(text.in_references)
    everything = range(len(text.starts))
    return [at for at in everything if not listed[at]] if False in listed else list(everything)


def sentences_of(text: Text, positions: list[int]) -> list[str]:
    content, starts, ends = text.content, text.starts, text.ends
    return [content[starts[at] : ends[at]] for at in positions]


def passage_of(document: Document, vectors: Vectors | None = None) -> Passage:
    sentences = sentences_of(document.text, body_of(document.text))
    return Passage(sentences, document.title, vectors)
