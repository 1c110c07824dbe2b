"""A collection's documents in memory, without their text. Quick enough to update on every call."""

import threading
from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from ..tables import collections, documents

_STATE = collections.select().filter_by(id=sa.bindparam("id"))


class Member(NamedTuple):
    id: str
    arrival: int
    revision: str
    title: str
    keywords: str
    duplicate_of: str
    nearly_textless: bool
    shard: str


class Catalogue:
    """Only `follow` changes it. To go through one of its containers, take a copy first."""

    def __init__(self, collection_id: str) -> None:
        self.collection_id = collection_id
        self.change = 0
        self.encoder = ""
        self.members: dict[str, Member] = {}
        # The members that are screened: one of each group of duplicates. Newest arrival last.
        self.pool: dict[str, Member] = {}
        self.nearly_textless: set[str] = set()
        self.encoded: set[str] = set()
        # Documents that were deleted, joined or split, each time. Readers keep their place.
        self.regrouped: list[str] = []
        self._duplicates: defaultdict[str, set[str]] = defaultdict(set)
        self._lock = threading.RLock()

    def follow(self, tx: Connection) -> None:
        with self._lock:
            state = tx.execute(_STATE, {"id": self.collection_id}).first()
            if state is None or state.last_change <= self.change:
                return
            changed = sa.select(*documents.c[Member._fields]).where(
                documents.c.collection_id == self.collection_id, documents.c.change > self.change
            )
            for row in tx.execute(changed.order_by(documents.c.arrival, documents.c.id)):
                self._place(Member(*row))
            self.change, self.encoder = state.last_change, state.encoder

    def exists(self, tx: Connection) -> bool:
        return tx.execute(_STATE, {"id": self.collection_id}).first() is not None

    def snapshot(self) -> tuple[int, str, dict[str, Member]]:
        with self._lock:
            return self.change, self.encoder, self.pool.copy()

    def group_of(self, document_id: str) -> str | None:
        """The document that is screened in this one's place: as a rule, itself."""
        member = self.members.get(document_id)
        return member and (member.duplicate_of or member.id)

    def with_duplicates(self, document_id: str) -> list[str]:
        return [document_id, *sorted(self._duplicates.get(document_id, ()))]

    def newest_arrival(self, *, besides: Container[str]) -> int:
        with self._lock:
            newest = (member for member in reversed(self.pool.values()) if member.id not in besides)
            return next((member.arrival for member in newest), 0)

    def _place(self, member: Member) -> None:
        id_, was = member.id, self.members.get(member.id)
        screened = bool(member.revision) and not member.duplicate_of
        if was and was.duplicate_of:
            self._duplicates[was.duplicate_of].discard(id_)
        if member.duplicate_of:
            self._duplicates[member.duplicate_of].add(id_)
        if was and (not screened or was.arrival != member.arrival):
            self.pool.pop(id_, None)
        if screened:
            self.pool[id_] = member
        _include(self.nearly_textless, id_, screened and member.nearly_textless)
        _include(self.encoded, id_, screened and bool(member.shard))
        if member.revision:
            self.members[id_] = member
        else:
            self.members.pop(id_, None)
        if was and (not member.revision or was.duplicate_of != member.duplicate_of):
            self.regrouped.append(id_)


def _include(ids: set[str], id_: str, wanted: bool) -> None:
    (ids.add if wanted else ids.discard)(id_)
