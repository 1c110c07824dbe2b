"""A ranker that follows one view of a review.

In a blind review each reviewer has their own, since an order that had learned from a colleague's
decisions would give them away.
"""

import threading
from dataclasses import replace
from typing import Any

from safetensors.numpy import load
from sqlalchemy import Row

from ..documents.pool import Pool
from ..ranking import Passage, Ranker
from ..screening.ledger import Standing
from ..screening.view import View
from . import terms


class Guide:
    def __init__(self, view: View, pool: Pool) -> None:
        self.view = view
        self.corpus = pool.edition.corpus
        self.ranker = Ranker(self.corpus)
        self.hbm_trained_at = 0.0
        self._pool = pool
        self._place = 0
        self._looking_ahead: threading.Thread | None = None
        self._terms_taken: object = None

    def follow(self, review: Row[Any]) -> None:
        """Teaches the ranker whatever it has not yet been told."""
        encoded = review.sought_encoder == self._pool.edition.encoder != ""
        if self._terms_taken != (review.version, encoded):
            self._take_terms(review, encoded)
        touched, self._place = self.view.ledger.touched_since(self._place)
        for document_id in touched:
            screened = self.view.screened.get(document_id)
            if screened and screened.standing.is_label:
                relevant = screened.standing.decision == "relevant"
                self.ranker.decide(document_id, relevant, _reasons(screened.standing))
            else:
                self.ranker.retract(document_id)

    def look_ahead(self) -> None:
        """Uses the time in which the reviewer reads, to make the choice after it a quick one."""
        idle = self._looking_ahead is None or not self._looking_ahead.is_alive()
        if idle and (work := self.ranker.plan_shortlist()):
            self._looking_ahead = threading.Thread(target=work, name="shortlist", daemon=True)
            self._looking_ahead.start()

    def _take_terms(self, row: Row[Any], encoded: bool) -> None:
        review = terms.review_of(row)
        vectors = load(row.sought_vectors) if encoded else {}
        sought = enumerate(terms.sought(review))
        self.ranker.switch(review.method)
        self.ranker.seek([replace(text, vectors=vectors.get(str(at))) for at, text in sought])
        self._terms_taken = (row.version, encoded)


def _reasons(standing: Standing) -> Passage | None:
    agreeing = (entry for entry in standing.entries if entry.decision == standing.decision)
    sentences = dict.fromkeys(text for entry in agreeing for _, text in entry.reasons)
    return Passage(list(sentences)) if sentences else None
