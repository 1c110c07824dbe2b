"""What a search engine is given, and what it must answer."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from greyling_proto.v1 import search_pb2 as pb

from ..common.errors import NotFound


class Sentence(NamedTuple):
    start: int
    end: int
    page: int = 0
    in_references: bool = False


@dataclass(frozen=True)
class Document:
    citation: pb.Hit  # the fields of a hit that do not depend on the search
    revision: str
    text: str
    sentences: Sequence[Sentence]


class Mention(NamedTuple):
    """There is no year zero, so zeros stand for a mention that is not of a time."""

    start: int
    end: int
    entity: pb.Entity | None = None
    start_year: int = 0
    end_year: int = 0


@dataclass(frozen=True)
class Tagging:
    document_id: str
    revision: str  # of the text that the mentions' offsets refer to
    mentions: Sequence[Mention]


class Decision(NamedTuple):
    review_id: str
    reviewer_id: str
    decision: str

    def as_token(self) -> str:
        return json.dumps(self)


class Update(Protocol):
    """Writes replace what was there, so repeating one is harmless.

    Mentions and decisions of a document that is not in the index are ignored. Mentions of
    another revision count as none.
    """

    def put_documents(self, documents: Sequence[Document]) -> None: ...

    def put_taggings(self, taggings: Sequence[Tagging]) -> None: ...

    def put_decisions(self, decisions: Mapping[str, Sequence[Decision]]) -> None: ...

    def remove(self, document_ids: Sequence[str]) -> None: ...


class Index(Protocol):
    """search.proto describes the reads."""

    def updating(self) -> AbstractContextManager[Update]:
        """Read the state to be written inside this block: it never undoes a block begun later."""

    def purge(self) -> None:
        """Erases the traces of removed documents from storage. This may take seconds."""

    def is_complete(self) -> bool:
        """Whether a rebuild has finished since the index was created, in its present format."""

    def begin_rebuild(self) -> None:
        """Every document is about to be written again. Searches go on meanwhile."""

    def finish_rebuild(self) -> None: ...

    def collection_ids(self) -> list[str]: ...

    def document_ids(self, collection_id: str) -> list[str]: ...

    def close(self) -> None: ...

    def find(self, request: pb.FindRequest) -> pb.Results: ...

    def list_hits(self, request: pb.ListHitsRequest) -> Iterator[pb.Hits]: ...

    def list_entities(self, request: pb.ListEntitiesRequest) -> pb.Entities: ...

    def get_entity(self, request: pb.GetEntityRequest) -> pb.Entity: ...

    def find_similar(self, request: pb.FindSimilarRequest) -> pb.Hits: ...


def next_page(end: int, total: int) -> str | None:
    return str(end) if end < total else None


def unknown_entity() -> NotFound:
    return NotFound("No document that you can read mentions this entity.")
