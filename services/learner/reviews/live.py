"""Reviews in memory. They are caches: each use first catches up with the database."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Row

from ...common.ids import collection_of
from ...common.service import Platform
from ..documents.pool import Pool
from ..screening.ledger import TEAM, Ledger
from ..screening.view import View
from . import journal, models, terms
from .guide import Guide

# The collection that was used longest ago makes way.
_COLLECTIONS_IN_MEMORY = 16


class LiveReview:
    """Whoever uses it holds its lock."""

    def __init__(self, platform: Platform, pool: Pool, review_id: str) -> None:
        self.id = review_id
        self.pool = pool
        self.catalogue = pool.catalogue
        self.lock = threading.Lock()
        self._platform = platform
        with platform.database.read() as tx:
            self._begin(terms.row_of(tx, review_id))
        pool.readers[id(self)] = self

    def _begin(self, row: Row[Any]) -> None:
        self.row = row
        self.review = terms.review_of(row)
        self.ledger = Ledger(self.review.blind, self.catalogue.group_of)
        self._views: dict[str, View] = {}
        self._guides: dict[str, Guide] = {}
        self._regrouped = 0

    def can_rank(self) -> bool:
        """Whether the corpus holds the documents that screening began with. It soon will."""
        ready_at: int | None = self.row.ready_at
        if ready_at is None:
            return False
        self.pool.catch_up_soon()
        return self.pool.edition.change >= ready_at

    def follow(self, tx: Connection) -> None:
        """In a writing transaction, no other process can then move the review on until it ends."""
        was, self.row = self.row, terms.row_of(tx, self.id)
        if self.row.created_at != was.created_at:  # deleted, then made again by a repeated request
            self._begin(self.row)
        elif self.row.version != was.version:
            self.review = terms.review_of(self.row)
        self.catalogue.follow(tx)
        moved = self.catalogue.regrouped[self._regrouped :]
        self._regrouped += len(moved)
        self.ledger.regroup(moved)
        if self.row.last_entry > self.ledger.last_id:
            for entry in journal.after(tx, self.id, self.ledger.last_id):
                self.ledger.add(entry)

    def let_go(self) -> None:
        """A review that nobody is screening would keep replaced features for ever."""
        with self.lock:
            for guide in self._guides.values():
                guide.ranker.let_go()

    def view(self, user_id: str) -> View:
        user_id = user_id if self.review.blind else TEAM
        if user_id not in self._views:
            self._views[user_id] = View(self.ledger, user_id)
        self._views[user_id].follow()
        return self._views[user_id]

    def guide(self, user_id: str) -> Guide:
        view = self.view(user_id)
        guide = self._guides.get(view.user_id)
        if guide is None or guide.corpus is not self.pool.edition.corpus:
            guide = self._guides[view.user_id] = Guide(view, self.pool)
        guide.follow(self.row)
        with self._platform.database.read() as tx:
            trained_at = models.trained_at(tx, self.id, view.user_id, self.pool.edition.encoder)
        if trained_at > guide.hbm_trained_at:
            guide.ranker.install(models.load(self._platform, self.id, view.user_id))
            guide.hbm_trained_at = trained_at
        return guide


@dataclass
class _LiveCollection:
    pool: Pool
    reviews: dict[str, LiveReview] = field(default_factory=dict)


class LiveReviews:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._collections: dict[str, _LiveCollection] = {}
        self._lock = threading.Lock()

    @contextmanager
    def open(self, review_id: str) -> Iterator[LiveReview]:
        """The review, locked and up to date."""
        collection = self._collection(collection_of(review_id))
        live = collection.reviews.get(review_id) or collection.reviews.setdefault(
            review_id, LiveReview(self._platform, collection.pool, review_id)
        )
        with live.lock:
            with self._platform.database.read() as tx:
                live.follow(tx)
            yield live

    def pool(self, collection_id: str) -> Pool:
        return self._collection(collection_id).pool

    def forget_review(self, review_id: str) -> None:
        if collection := self._collections.get(collection_of(review_id)):
            collection.reviews.pop(review_id, None)

    def forget_collection(self, collection_id: str) -> None:
        with self._lock:
            self._collections.pop(collection_id, None)

    def _collection(self, collection_id: str) -> _LiveCollection:
        with self._lock:
            held = self._collections.pop(collection_id, None)
            held = held or _LiveCollection(Pool(self._platform, collection_id))
            self._collections[collection_id] = held
            if len(self._collections) > _COLLECTIONS_IN_MEMORY:
                del self._collections[next(iter(self._collections))]
            return held
