"""A review as one person may see it, kept up to date as the ledger grows."""

from typing import NamedTuple

from .ledger import Entry, Ledger, Standing


class Screened(NamedTuple):
    document_id: str
    standing: Standing
    first_reading: Entry


class View:
    def __init__(self, ledger: Ledger, user_id: str) -> None:
        self.user_id = user_id
        self.screened: dict[str, Screened] = {}
        # Screened, but not to be learned from: maybes and conflicts.
        self.set_aside: set[str] = set()
        # Screened blind by one other person. Which way is not known here.
        self.half_screened: set[str] = set()
        self.ledger = ledger
        self._place = 0

    def follow(self) -> None:
        touched, self._place = self.ledger.touched_since(self._place)
        for document_id in touched:
            self._update(document_id)

    def in_reading_order(self) -> list[Screened]:
        return sorted(self.screened.values(), key=lambda screened: screened.first_reading.id)

    def _update(self, document_id: str) -> None:
        self.screened.pop(document_id, None)
        self.set_aside.discard(document_id)
        self.half_screened.discard(document_id)
        standing = self.ledger.standing(document_id, self.user_id)
        if standing:
            first = self.ledger.first_reading(document_id, self.user_id)
            self.screened[document_id] = Screened(document_id, standing, first)
            if not standing.is_label:
                self.set_aside.add(document_id)
        elif self.ledger.votes(document_id):
            self.half_screened.add(document_id)
