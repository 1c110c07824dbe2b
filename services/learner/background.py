"""What the learner does on hearing of an event, and the jobs that keep its reviews current."""

from collections.abc import Sequence

import sqlalchemy as sa

from greyling_proto.v1 import events_pb2 as events

from ..common import jobs
from ..common.batches import batched
from ..common.errors import NotFound, Unavailable
from ..common.jobs import Priority
from ..common.service import Platform
from .documents.registry import Registry
from .documents.shelf import Shelf
from .ranking import Hbm
from .ranking.passage import Vectors
from .reviews import journal, models, terms
from .reviews.live import LiveReviews
from .screening.ledger import TEAM
from .tables import collections, documents, reviews
from .tasks import CatchUp, Encode, RefreshHbm, StartReview

# Decisions come in bursts, and one look at whether a refresh is due serves them all.
_REFRESH_DELAY_SECONDS = 1


class Background:
    def __init__(self, platform: Platform, live: LiveReviews, hbm: Hbm) -> None:
        self._platform = platform
        self._database = platform.database
        self._registry = Registry(platform)
        self._live = live
        self._hbm = hbm

    def documents_changed(
        self, event: events.DocumentsExtracted | events.DocumentsChanged | events.DocumentsDeleted
    ) -> None:
        with self._platform.lulls.step():
            self._registry.update(event.collection_id, event.document_ids)

    def collection_changed(self, event: events.CollectionChanged) -> None:
        with self._database.write() as tx:
            if terms.ids_in(tx, event.collection_id):
                jobs.add(tx, Encode(event.collection_id), Priority.REVIEW)

    def collection_deleted(self, event: events.CollectionDeleted) -> None:
        with self._database.write() as tx:
            tx.execute(collections.delete().filter_by(id=event.collection_id))
            jobs.drop_collection(tx, "learner", event.collection_id)
        self._live.forget_collection(event.collection_id)
        Shelf.of(self._platform, event.collection_id).clear()
        self._platform.blobs.delete(f"learner/{event.collection_id}")

    def review_deleted(self, event: events.ReviewDeleted) -> None:
        self._live.forget_review(event.review_id)
        self._platform.blobs.delete(models.folder_of(event.review_id))

    def decided(self, event: events.Decided) -> None:
        if event.review_id:
            refresh = RefreshHbm(event.collection_id, event.review_id)
            with self._database.write() as tx:
                jobs.add(tx, refresh, Priority.REVIEW, delay=_REFRESH_DELAY_SECONDS)

    def start_review(self, job: StartReview) -> None:
        collection_id, pool = job.collection_id, self._live.pool(job.collection_id)
        ids = list(self._platform.peers.document_ids(collection_id))
        with self._platform.storing.claim(len(ids)), pool.catching_up_afterwards():
            self._import_known_decisions(collection_id)
            self._registry.add_missing(collection_id, ids)
        with self._database.write() as tx:
            started = reviews.update().filter_by(id=job.review_id)
            tx.execute(started.values(ready_at=pool.edition.change))
            jobs.add(tx, Encode(collection_id), Priority.REVIEW)

    def _import_known_decisions(self, collection_id: str) -> None:
        """Those of documents that an earlier review took in."""
        query = sa.select(documents.c.id).filter_by(collection_id=collection_id)
        with self._database.read() as tx:
            labelled = tx.scalars(query.where(documents.c.imported.is_not(None))).all()
        for ids in batched(sorted(labelled)):
            with self._database.write() as tx:
                journal.import_decisions(tx, collection_id, ids)

    def catch_up(self, job: CatchUp) -> None:
        pool = self._live.pool(job.collection_id)
        if rest := pool.seconds_of_rest:
            with self._database.write() as tx:
                jobs.add(tx, job, Priority.REVIEW, delay=rest)
        else:
            pool.catch_up()

    def refresh_hbm(self, job: RefreshHbm) -> None:
        try:
            with self._live.open(job.review_id) as live:
                user_ids = list(live.ledger.screened_by()) if live.review.blind else [TEAM]
        except NotFound:  # the review was deleted
            return
        live.pool.catch_up()
        for user_id in user_ids:
            self._refresh(job.review_id, user_id)

    def _refresh(self, review_id: str, user_id: str) -> None:
        with self._live.open(review_id) as live:
            encoder, plan = live.pool.edition.encoder, live.guide(user_id).ranker.plan_refresh()

        def vectors_of(ids: Sequence[str]) -> list[Vectors]:
            with self._platform.lulls.step():
                held = live.pool.vectors(ids, encoder)
            if len(held) < len(ids):  # the job's next try will plan without them
                raise Unavailable("Documents were changed or deleted while the HBM was training.")
            return [held[id_] for id_ in ids]

        if plan:
            model = plan.run(self._hbm, vectors_of)
            models.store(self._platform, review_id, user_id, encoder, model)
