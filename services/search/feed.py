"""Keeping the index up to date. An event only says which documents to look at again."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from greyling_proto.v1 import events_pb2 as events

from ..common import jobs
from ..common.batches import batched
from ..common.database import Database
from ..common.errors import NotFound
from ..common.events import DocumentEvent, EventHandlers
from ..common.jobs import Priority
from ..common.peers import Peers
from ..common.workers import JobHandlers
from . import sources
from .index import Index

_FEW = 20  # an event this small comes from something that a person has just done
_PURGE_DELAY_SECONDS = 2  # so that a run of deletions shares one purge


@dataclass(frozen=True)
class SearchJob(jobs.Job):
    service = "search"


@dataclass(frozen=True)
class Refresh(SearchJob):
    document_ids: tuple[str, ...]


class RefreshDocuments(Refresh):
    """Their text, mentions and decisions; or their removal, if they are gone."""


class RefreshMentions(Refresh):
    pass


class RefreshDecisions(Refresh):
    pass


class RefreshCollection(SearchJob):
    pass


class RefreshEverything(SearchJob):
    pass


class Purge(SearchJob):
    pass


class Feed:
    def __init__(self, database: Database, peers: Peers, index: Index) -> None:
        self._database = database
        self._peers = peers
        self._index = index
        # Held from reading a state to writing it, so that an older one never replaces a newer.
        self._refreshing = threading.Lock()

    @property
    def event_handlers(self) -> EventHandlers:
        return {
            events.DocumentsExtracted: lambda event: self._queue(RefreshDocuments, event),
            events.DocumentsChanged: lambda event: self._queue(RefreshDocuments, event),
            events.DocumentsDeleted: lambda event: self._queue(RefreshDocuments, event),
            events.Tagged: lambda event: self._queue(RefreshMentions, event),
            events.Decided: lambda event: self._queue(RefreshDecisions, event),
            events.ReviewDeleted: self._forget_review,
            events.CollectionDeleted: self._forget_collection,
        }

    @property
    def job_handlers(self) -> JobHandlers:
        return {
            RefreshDocuments: self._refresh_documents,
            RefreshMentions: self._refresh_mentions,
            RefreshDecisions: self._refresh_decisions,
            RefreshCollection: self._refresh_collection,
            RefreshEverything: self._refresh_everything,
            Purge: lambda job: self._index.purge(),
        }

    def reindex(self) -> None:
        self._add([RefreshEverything("")], Priority.WAITING)

    def _queue(self, kind: type[Refresh], event: DocumentEvent) -> None:
        is_urgent = len(event.document_ids) <= _FEW or isinstance(event, events.DocumentsDeleted)
        job = kind(event.collection_id, tuple(event.document_ids))
        self._add([job], Priority.WAITING if is_urgent else Priority.BULK)

    def _forget_review(self, event: events.ReviewDeleted) -> None:
        batches = batched(self._index.document_ids(event.collection_id))
        self._add([RefreshDecisions(event.collection_id, tuple(ids)) for ids in batches])

    def _forget_collection(self, event: events.CollectionDeleted) -> None:
        with self._refreshing, self._database.write() as tx:
            jobs.drop_collection(tx, SearchJob.service, event.collection_id)
            jobs.add(tx, RefreshCollection(event.collection_id))
            jobs.add(tx, Purge(event.collection_id))  # in case one was among those dropped

    def _refresh_everything(self, job: RefreshEverything) -> None:
        known = {*sources.collection_ids(self._peers), *self._index.collection_ids()}
        self._add([RefreshCollection(collection_id) for collection_id in sorted(known)])

    def _refresh_collection(self, job: RefreshCollection) -> None:
        ids = self._index.document_ids(job.collection_id)
        with suppress(NotFound):
            ids += self._peers.document_ids(job.collection_id)
        batches = batched(dict.fromkeys(ids))
        self._add([RefreshDocuments(job.collection_id, tuple(batch)) for batch in batches])

    def _refresh_documents(self, job: Refresh) -> None:
        with self._refreshing:
            documents = sources.documents(self._peers, job.document_ids)
            present = tuple(document.citation.id for document in documents)
            if gone := list(set(job.document_ids) - set(present)):
                self._index.remove(gone)
                self._add([Purge(job.collection_id)], delay=_PURGE_DELAY_SECONDS)
            self._index.put_documents(documents)
        if present:
            self._refresh_mentions(Refresh(job.collection_id, present))
            self._refresh_decisions(Refresh(job.collection_id, present))

    def _refresh_mentions(self, job: Refresh) -> None:
        with self._refreshing:
            self._index.put_taggings(sources.taggings(self._peers, job.document_ids))

    def _refresh_decisions(self, job: Refresh) -> None:
        with self._refreshing:
            found = sources.decisions(self._peers, job.collection_id, job.document_ids)
            self._index.put_decisions(found)

    def _add(
        self, queued: Iterable[SearchJob], priority: Priority = Priority.BULK, delay: float = 0
    ) -> None:
        with self._database.write() as tx:
            for job in queued:
                jobs.add(tx, job, priority, delay=delay)
