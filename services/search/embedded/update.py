"""Where a write runs: here if it is small, or else where it can't slow searches down."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..index import Decision, Document, Tagging
from . import writer

# Less than this is indexed sooner than a worker process starts.
_BULK_CHARACTERS = 100_000
_BULK_MENTIONS = 1_000
_BULK_REMOVALS = 100

Runner = Callable[..., Any]


def run_here(function: Callable[..., None], *arguments: object) -> None:
    function(*arguments)


@dataclass(frozen=True)
class FileUpdate:
    path: Path
    run_bulk: Runner

    def put_documents(self, documents: Sequence[Document]) -> None:
        is_bulk = sum(len(document.text) for document in documents) > _BULK_CHARACTERS
        (self.run_bulk if is_bulk else run_here)(writer.put_documents, self.path, documents)

    def put_taggings(self, taggings: Sequence[Tagging]) -> None:
        is_bulk = sum(len(tagging.mentions) for tagging in taggings) > _BULK_MENTIONS
        (self.run_bulk if is_bulk else run_here)(writer.put_taggings, self.path, taggings)

    def put_decisions(self, decisions: Mapping[str, Sequence[Decision]]) -> None:
        writer.put_decisions(self.path, decisions)

    def remove(self, document_ids: Sequence[str]) -> None:
        is_bulk = len(document_ids) > _BULK_REMOVALS
        (self.run_bulk if is_bulk else run_here)(writer.remove, self.path, document_ids)
