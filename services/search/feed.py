"""Keeping the index up to date. An event only says which documents to look at again."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress

from greyling_proto.v1 import events_pb2 as events

from ..common import jobs
from ..common.batches import batched
from ..common.errors import NotFound
from ..common.events import DocumentEvent, EventHandlers
from ..common.jobs import Priority
from ..common.service import Platform
from ..common.workers import JobHandlers
from . import sources, tasks
from .index import Index

_FEW = 20  # an event this small comes from something that a person has just done
_PAUSE_SECONDS = 2


class Feed:
    def __init__(self, platform: Platform, index: Index) -> None:
        self._database = platform.database
        self._peers = platform.peers
        self._indexing = platform.indexing
        self._lulls = platform.lulls
        self._index = index

    @property
    def event_handlers(self) -> EventHandlers:
        return {
            events.DocumentsExtracted: lambda event: self._queue(tasks.RefreshDocuments, event),
            events.DocumentsChanged: lambda event: self._queue(tasks.RefreshDocuments, event),
            events.DocumentsDeleted: lambda event: self._queue(tasks.RefreshDocuments, event),
            events.Tagged: lambda event: self._queue(tasks.RefreshMentions, event),
            events.Decided: lambda event: self._queue(tasks.RefreshDecisions, event),
            events.ReviewDeleted: self._forget_review,
            events.CollectionDeleted: self._forget_collection,
        }

    @property
    def job_handlers(self) -> JobHandlers:
        return {
            tasks.RefreshDocuments: self._refresh_documents,
            tasks.RefreshMentions: self._refresh_mentions,
            tasks.RefreshDecisions: self._refresh_decisions,
            tasks.Refill: self._refresh_documents,
            tasks.RefillCollection: self._refill_collection,
            tasks.CheckIndex: self._check_index,
            tasks.BeginRebuild: self._begin_rebuild,
            tasks.FinishRebuild: self._finish_rebuild,
            tasks.Purge: lambda job: self._index.purge(),
        }

    def start(self) -> None:
        self._add([tasks.CheckIndex("")], Priority.WAITING)

    def reindex(self) -> None:
        self._add([tasks.BeginRebuild("")], Priority.WAITING)

    def _queue(self, kind: type[tasks.Refresh], event: DocumentEvent) -> None:
        is_urgent = len(event.document_ids) <= _FEW or isinstance(event, events.DocumentsDeleted)
        job = kind(event.collection_id, tuple(event.document_ids))
        self._add([job], Priority.WAITING if is_urgent else Priority.BULK)

    def _forget_review(self, event: events.ReviewDeleted) -> None:
        batches = batched(self._index.document_ids(event.collection_id))
        self._add([tasks.RefreshDecisions(event.collection_id, tuple(ids)) for ids in batches])

    def _forget_collection(self, event: events.CollectionDeleted) -> None:
        with self._database.write() as tx:
            jobs.drop_collection(tx, tasks.SearchJob.service, event.collection_id)
            jobs.add(tx, tasks.RefillCollection(event.collection_id))
            jobs.add(tx, tasks.Purge(event.collection_id))  # in case one was among those dropped

    def _check_index(self, job: tasks.CheckIndex) -> None:
        if not self._index.is_complete():
            self.reindex()

    def _begin_rebuild(self, job: tasks.BeginRebuild) -> None:
        self._index.begin_rebuild()
        known = {*sources.collection_ids(self._peers), *self._index.collection_ids()}
        self._add([*map(tasks.RefillCollection, sorted(known)), tasks.FinishRebuild("")])

    def _finish_rebuild(self, job: tasks.FinishRebuild) -> None:
        """A parked job counts as unfinished: an index with a hole must not go live."""
        kinds = [
            kind.__name__ for kind in (tasks.BeginRebuild, tasks.RefillCollection, tasks.Refill)
        ]
        unfinished = (
            jobs.jobs.select().filter_by(service=job.service).where(jobs.jobs.c.kind.in_(kinds))
        )
        with self._database.read() as tx:
            is_waiting = tx.execute(unfinished.limit(1)).first() is not None
        if is_waiting:
            self._add([job], delay=_PAUSE_SECONDS)
        else:
            self._index.finish_rebuild()

    def _refill_collection(self, job: tasks.RefillCollection) -> None:
        with self._index.updating():  # lets a write that is under way finish first
            ids = self._index.document_ids(job.collection_id)
        with suppress(NotFound):
            ids += self._peers.document_ids(job.collection_id)
        self._add(
            [tasks.Refill(job.collection_id, tuple(batch)) for batch in batched(dict.fromkeys(ids))]
        )

    def _refresh_documents(self, job: tasks.Refresh) -> None:
        with self._indexing.claim(len(job.document_ids)), self._index.updating() as update:
            with self._step(job):
                documents = sources.documents(self._peers, job.document_ids)
            update.put_documents(documents)
            present = tuple(document.citation.id for document in documents)
            if gone := list(set(job.document_ids) - set(present)):
                update.remove(gone)
                self._add(
                    [tasks.Purge(job.collection_id)], delay=_PAUSE_SECONDS
                )  # several may share it
        if present:
            self._refresh_mentions(tasks.Refresh(job.collection_id, present))
            self._refresh_decisions(tasks.Refresh(job.collection_id, present))

    def _refresh_mentions(self, job: tasks.Refresh) -> None:
        with self._indexing.claim(len(job.document_ids)), self._index.updating() as update:
            with self._step(job):
                taggings = sources.taggings(self._peers, job.document_ids)
            update.put_taggings(taggings)

    def _refresh_decisions(self, job: tasks.Refresh) -> None:
        with self._index.updating() as update:
            update.put_decisions(
                sources.decisions(self._peers, job.collection_id, job.document_ids)
            )

    def _step(self, job: tasks.Refresh) -> AbstractContextManager[None]:
        return self._lulls.step() if len(job.document_ids) > _FEW else nullcontext()

    def _add(
        self,
        queued: Iterable[tasks.SearchJob],
        priority: Priority = Priority.BULK,
        delay: float = 0,
    ) -> None:
        with self._database.write() as tx:
            for job in queued:
                jobs.add(tx, job, priority, delay=delay)
