"""A document as a reviewer gets it: with its salient sentences, and the decisions so far."""

import time
from dataclasses import replace

from greyling_proto.v1 import learner_pb2 as pb
from greyling_proto.v1.ingest_pb2 import Document

from ...common.errors import Unavailable
from ...common.peers import Peers
from ..documents.passages import body_of, passage_of
from ..ranking import Hbm, Highlight, Passage, Ranker, digest
from .live import LiveReview
from .replies import standing_of

# A digest is for a document that can't be taken in at a glance.
_LONG_SENTENCES = 25
# An embedder that was too busy to answer is left alone for so long.
_RESPITE_SECONDS = 15


class Readings:
    def __init__(self, peers: Peers, hbm: Hbm) -> None:
        self._peers = peers
        self._hbm = hbm
        self._ask_hbm_after = 0.0

    def of(self, live: LiveReview, user_id: str, document_id: str) -> pb.Reading | None:
        """None if the document has just been deleted."""
        document = next(self._peers.documents([document_id], with_text=True), None)
        if document is None:
            return None
        positions, passage = _body(live, document)
        salient = []
        if live.can_rank():
            guide = live.guide(user_id)
            salient = self._salient(guide.ranker, passage)
            guide.look_ahead()
        brief = digest(salient) if len(positions) >= _LONG_SENTENCES else []
        standing = standing_of(document_id, live.ledger.standing(document_id, user_id))
        return pb.Reading(
            state=pb.STATE_READY,
            document=document,
            highlights=[_placed(each, document, positions, passage) for each in salient],
            digest=[_placed(each, document, positions, passage) for each in brief],
            decision=standing.decision,
            decisions=standing.decisions,
        )

    def _salient(self, ranker: Ranker, passage: Passage) -> list[Highlight]:
        """By the HBM's attention if that is to be had at once, and else by the fast model."""
        if time.monotonic() >= self._ask_hbm_after:
            try:
                return ranker.highlights(passage, self._hbm)
            except Unavailable:
                self._ask_hbm_after = time.monotonic() + _RESPITE_SECONDS
        return ranker.highlights(passage)


def _body(live: LiveReview, document: Document) -> tuple[list[int], Passage]:
    """The sentences that may be highlighted, and their positions in the document."""
    member = live.catalogue.members.get(document.id)
    current = [document.id] if member and member.revision == document.revision else []
    vectors = live.pool.vectors(current, live.pool.edition.encoder).get(document.id)
    positions, passage = body_of(document.text), passage_of(document, vectors)
    if len(positions) > 1 and passage.sentences[0] == document.title:
        # The title is read anyway, and would outshine every other sentence.
        rest = None if vectors is None else vectors[1:]
        return positions[1:], replace(passage, sentences=passage.sentences[1:], vectors=rest)
    return positions, passage


def _placed(
    salient: Highlight, document: Document, positions: list[int], passage: Passage
) -> pb.Highlight:
    at, text = positions[salient.sentence], document.text
    return pb.Highlight(
        sentence=at,
        start=text.starts[at],
        end=text.ends[at],
        page=text.pages[at],
        text=passage.sentences[salient.sentence],
        weight=salient.weight,
    )
