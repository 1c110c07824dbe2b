"""The corpus that a collection's rankers share. It follows the catalogue, away from any call."""

import logging
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

from ...common.batches import batched
from ...common.service import Platform
from ..ranking import Corpus
from ..ranking.passage import Vectors
from . import shards
from .catalogue import Catalogue, Member
from .passages import passage_of
from .shelf import Shelf, spill
from .stamps import Stamp

log = logging.getLogger(__name__)

# During a long import or encoding, following it takes at most a fifth of the time.
_REST_PER_SECOND_OF_PUBLISHING = 4


class Edition(NamedTuple):
    corpus: Corpus
    change: int
    encoder: str


class Reader(Protocol):
    def let_go(self) -> None:
        """Is called when the features have been replaced."""


class Pool:
    def __init__(self, platform: Platform, collection_id: str) -> None:
        self.readers: WeakValueDictionary[int, Reader] = WeakValueDictionary()
        self.catalogue = Catalogue(collection_id)
        self.edition = Edition(Corpus(), 0, "")
        self._platform = platform
        self._shelf = Shelf.of(platform, collection_id)
        self._held: dict[str, Member] = {}  # what the corpus has been given
        self._stamp = Stamp()  # of its features
        self._updating = threading.Lock()
        self._rest_until = 0.0

    @property
    def seconds_of_rest(self) -> float:
        return max(0, self._rest_until - time.monotonic())

    def catch_up_soon(self) -> None:
        """For a process that did not run the job: one that has just started, or a replica."""
        behind = self.edition.change < self.catalogue.change
        if behind and not self.seconds_of_rest and not self._updating.locked():
            threading.Thread(target=self._try_catch_up, name="learner corpus", daemon=True).start()

    def catch_up(self) -> None:
        with self.catching_up_afterwards():
            pass

    @contextmanager
    def catching_up_afterwards(self) -> Iterator[None]:
        """For many changes in a row: nobody builds features for the states in between."""
        with self._updating:
            yield
            with self._platform.database.read() as tx:
                self.catalogue.follow(tx)
            if self.edition.change < self.catalogue.change:
                self._follow(*self.catalogue.snapshot())

    def vectors(self, ids: Iterable[str], encoder: str) -> dict[str, Vectors]:
        """The sentence vectors of those of these documents that have them from this encoder."""
        folder = shards.folder_of(self.catalogue.collection_id, encoder)
        members = filter(None, map(self.catalogue.members.get, ids))
        held_in = {member.id: member.shard for member in members if member.shard.startswith(folder)}
        return dict(shards.read(self._platform.blobs, held_in))

    def _try_catch_up(self) -> None:
        try:
            self.catch_up()
        except Exception as error:
            self._rest_until = time.monotonic() + 5
            log.warning("The last good order stays, since the corpus could not be read: %r", error)

    def _follow(self, change: int, encoder: str, members: dict[str, Member]) -> None:
        corpus, stamp = self.edition.corpus, Stamp.of(encoder, members.values())
        if not self.edition.change and (kept := self._shelf.take(stamp)):
            corpus.features, self._stamp = kept
            self.edition = Edition(corpus, change - 1, encoder)  # it may lack the latest vectors
        if self._stamp.will_do_for(stamp):
            self.edition = Edition(corpus, change, encoder)
            return
        if self.edition.encoder not in ("", encoder):  # two encoders' vectors must never meet
            corpus, self._held = Corpus(), {}
        self._shelf.clear()
        with self._platform.storing.claim(stamp.documents - self._stamp.documents):
            self._stage(corpus, members)
            self._publish(Edition(corpus, change, encoder), stamp)

    def _stage(self, corpus: Corpus, members: dict[str, Member]) -> None:
        held = self._held
        changed = [member for id_, member in members.items() if held.get(id_) is not member]
        unread = {m.id: m for m in changed if _wording(held.get(m.id)) != _wording(m)}
        encoded = {m.id: m.shard for m in changed if m.id in unread or held[m.id].shard != m.shard}

        corpus.keep_only(members)
        for ids in batched(unread):
            with self._platform.lulls.step():
                documents = self._platform.peers.documents(ids, with_text=True)
                corpus.add({document.id: passage_of(document) for document in documents})
        for held_in in batched(item for item in encoded.items() if item[1]):
            with self._platform.lulls.step():
                corpus.give_vectors(dict(shards.read(self._platform.blobs, dict(held_in))))
        self._held = members

    def _publish(self, edition: Edition, stamp: Stamp) -> None:
        started, step = time.monotonic(), self._platform.lulls.step
        if stamp.is_large:
            with suppress(OSError), self._shelf.draft() as draft:  # with no room, memory will do
                edition.corpus.publish(step, partial(spill, draft))
                self._show(edition, stamp)
                self._shelf.keep(draft, edition.corpus.features, stamp)
            self._clear_if_deleted()
        if self.edition is not edition:
            edition.corpus.publish(step)
            self._show(edition, stamp)
        now = time.monotonic()
        self._rest_until = now + (now - started) * _REST_PER_SECOND_OF_PUBLISHING

    def _show(self, edition: Edition, stamp: Stamp) -> None:
        self.edition, self._stamp = edition, stamp
        for reader in list(self.readers.values()):
            reader.let_go()

    def _clear_if_deleted(self) -> None:
        with self._platform.database.read() as tx:
            if not self.catalogue.exists(tx):
                self._shelf.clear()


def _wording(member: Member | None) -> tuple[str, str] | None:
    return member and (member.revision, member.title)
