"""A document as a reviewer gets it: with its salient sentences, and the decisions so far."""

import time
from dataclasses import dataclass, replace
from typing import Self

from greyling_proto.v1 import learner_pb2 as pb
from greyling_proto.v1.ingest_pb2 import Document

from ...common.errors import Unavailable
from ...common.peers import Peers
from ..documents.passages import body_of, passage_of
from ..documents.pool import Pool
from ..ranking import Hbm, Highlight, Highlighter, Passage, digest
from .live import LiveReview
from .replies import standing_of

# A digest is for a document that can't be taken in at a glance.
_LONG_SENTENCES = 25
# An embedder that was too busy to answer is left alone for so long.
_RESPITE_SECONDS = 15


@dataclass(frozen=True)
class Choice:
    """All that a reading needs of its review, so that colleagues need not wait for the rest."""

    document_id: str
    pool: Pool
    standing: pb.Standing
    highlighter: Highlighter | None

    @classmethod
    def of(cls, live: LiveReview, user_id: str, document_id: str) -> Self:
        highlighter = None
        if live.can_rank():
            guide = live.guide(user_id)
            highlighter = guide.ranker.highlighter()
            guide.look_ahead()
        standing = standing_of(document_id, live.ledger.standing(document_id, user_id))
        return cls(document_id, live.pool, standing, highlighter)


class Readings:
    def __init__(self, peers: Peers, hbm: Hbm) -> None:
        self._peers = peers
        self._hbm = hbm
        self._ask_hbm_after = 0.0

    def of(self, choice: Choice) -> pb.Reading | None:
        """None if the document has just been deleted."""
        document = next(self._peers.documents([choice.document_id], with_text=True), None)
        if document is None:
            return None
        positions, passage = _body(choice.pool, document)
        salient = self._salient(choice.highlighter, passage) if choice.highlighter else []
        brief = digest(salient) if len(positions) >= _LONG_SENTENCES else []
        return pb.Reading(
            state=pb.STATE_READY,
            document=document,
            highlights=[_placed(each, document, positions, passage) for each in salient],
            digest=[_placed(each, document, positions, passage) for each in brief],
            decision=choice.standing.decision,
            decisions=choice.standing.decisions,
        )

    def _salient(self, highlighter: Highlighter, passage: Passage) -> list[Highlight]:
        """By the HBM's attention if that is to be had at once, and else by the fast model."""
        if time.monotonic() >= self._ask_hbm_after:
            try:
                return highlighter.of(passage, self._hbm)
            except Unavailable:
                self._ask_hbm_after = time.monotonic() + _RESPITE_SECONDS
        return highlighter.of(passage)


def _body(pool: Pool, document: Document) -> tuple[list[int], Passage]:
    """The sentences that may be highlighted, and their positions in the document."""
    member = pool.catalogue.members.get(document.id)
    current = [document.id] if member and member.revision == document.revision else []
    vectors = pool.vectors(current, pool.edition.encoder).get(document.id)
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
