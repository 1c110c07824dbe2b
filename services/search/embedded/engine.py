"""The embedded `Index`."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from greyling_proto.v1 import search_pb2 as pb

from ..index import Update, next_page, unknown_entity
from ..names import partial_name_token
from . import storage, writer
from .column import Integers, Mask
from .facets import EntityCounts, add_facets
from .hits import Presenter
from .selection import Selected
from .similar import most_similar
from .snapshot import Snapshot
from .stored import read
from .update import FileUpdate, Runner, run_here
from .view import View

_STREAM_BATCH = 100


class EmbeddedIndex:
    """`run_bulk(function, *arguments)` runs a large write where it can't slow searches down."""

    def __init__(self, path: Path, run_bulk: Runner = run_here) -> None:
        storage.prepare(path)
        self._path = path
        self._run_bulk = run_bulk
        self._snapshot = Snapshot()
        self._catching_up = threading.Lock()
        self._updating = threading.Lock()
        self._readers = storage.Readers(path)

    def close(self) -> None:
        self._readers.close()

    @contextmanager
    def updating(self) -> Iterator[Update]:
        with self._updating:  # one process has the file, so taking turns is enough
            yield FileUpdate(self._path, self._run_bulk)

    def purge(self) -> None:
        writer.purge(self._path)

    def collection_ids(self) -> list[str]:
        return self._select("SELECT DISTINCT collection_id FROM documents")

    def document_ids(self, collection_id: str) -> list[str]:
        return self._select("SELECT id FROM documents WHERE collection_id = ?", collection_id)

    def is_complete(self) -> bool:
        return bool(self._select("SELECT is_complete FROM state")[0])

    def begin_rebuild(self) -> None:
        """Documents are replaced where they are, so there is nothing to prepare."""

    def finish_rebuild(self) -> None:
        with storage.writing(self._path) as tx:
            tx.execute("UPDATE state SET is_complete = TRUE")

    def find(self, request: pb.FindRequest) -> pb.Results:
        with self._view(request.selection.scope) as view:
            selected = Selected(view, request.selection)
            end = request.offset + request.limit
            total = int(np.count_nonzero(selected.documents))
            page = selected.first(end, request.order)[request.offset :]
            results = pb.Results(
                items=_hits(selected, page), total=total, next_page=next_page(end, total)
            )
            if request.facet_size:
                add_facets(results, selected, request.facet_size)
            return results

    def list_hits(self, request: pb.ListHitsRequest) -> Iterator[pb.Hits]:
        with self._view(request.selection.scope) as view:
            selected = Selected(view, request.selection)
            numbers = selected.first(view.snapshot.size, request.order)
            presenter = Presenter(selected)
        for start in range(0, len(numbers), _STREAM_BATCH):
            with self._readers.reading() as tx:
                stored = read(tx, numbers[start : start + _STREAM_BATCH])
                batch = pb.Hits(items=map(presenter.hit, stored))
            yield batch

    def list_entities(self, request: pb.ListEntitiesRequest) -> pb.Entities:
        with self._view(request.selection.scope) as view:
            counts = EntityCounts(view, Selected(view, request.selection).documents)
            among = _entities_asked_for(view, request) & counts.mentioned
            end, total = request.offset + request.limit, len(counts.one_of_each(among))
            items = counts.entities(counts.most(end, among)[request.offset :])
            return pb.Entities(items=items, total=total, next_page=next_page(end, total))

    def get_entity(self, request: pb.GetEntityRequest) -> pb.Entity:
        with self._view(request.scope) as view:
            copies = view.entities_with_ids([request.entity_id])
            if not copies.any():
                raise unknown_entity()
            counts = EntityCounts(view, view.documents)
            (entity,) = counts.entities(counts.one_of_each(copies))
            names: dict[str, None] = {}
            for number in view.snapshot["entity"].integers[copies].tolist():
                query = "SELECT entity FROM entities WHERE number = ?"
                (stored,) = view.tx.execute(query, (number,)).fetchone()
                names |= dict.fromkeys(pb.Entity.FromString(stored).names)
            entity.names.extend(names)
            return entity

    def find_similar(self, request: pb.FindSimilarRequest) -> pb.Hits:
        with self._view(request.scope) as view:
            query = "SELECT number FROM documents WHERE id = ?"
            row = view.tx.execute(query, (request.document_id,)).fetchone()
            if row is None or not view.documents[row[0]]:
                return pb.Hits()
            (document,) = read(view.tx, np.array(row))
            numbers = most_similar(view, document, request.limit)
            return pb.Hits(items=_hits(Selected(view, pb.Selection()), numbers))

    @contextmanager
    def _view(self, scope: pb.Scope) -> Iterator[View]:
        with self._readers.reading() as tx:
            with self._catching_up:  # so that no transaction is older than the snapshot
                snapshot = self._snapshot = self._snapshot.caught_up(tx)
            yield View(tx, snapshot, scope)

    def _select(self, query: str, *parameters: str) -> list[Any]:
        with self._readers.reading() as tx:
            return [value for (value,) in tx.execute(query, parameters)]


def _hits(selected: Selected, numbers: Integers) -> list[pb.Hit]:
    return list(map(Presenter(selected).hit, read(selected.view.tx, numbers)))


def _entities_asked_for(view: View, request: pb.ListEntitiesRequest) -> Mask:
    entities, among = view.snapshot.entities, view.entities
    if request.prefix:
        token = partial_name_token(request.prefix)
        among = among & (view.entities_named(f'"{token}"*') if token else False)
    if request.HasField("within"):
        among = among & entities.within(request.within)
    if request.type:
        among = among & entities.types.having([request.type])
    return among
