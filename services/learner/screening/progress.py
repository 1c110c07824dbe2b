"""How far screening has got, and whether it can stop."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from greyling_proto.v1 import learner_pb2 as pb

from .stopping import chance_of_shortfall
from .view import Screened
from .wording import counted, listed, percent

_MAX_CURVE_POINTS = 300


@dataclass(frozen=True)
class Circumstances:
    """What the stopping test must know besides the decisions."""

    unscreened: int
    # The change that brought the newest unscreened document. What was served before it was not
    # chosen over that document, and so says nothing about it.
    newest_arrival: int
    by_certainty: bool
    processing: int
    failed: int
    nearly_textless: int


def counts_of(screened: Sequence[Screened], total: int) -> pb.Counts:
    tally = Counter(item.standing.decision for item in screened)
    return pb.Counts(
        total=total,
        relevant=tally["relevant"],
        irrelevant=tally["irrelevant"],
        maybe=tally["maybe"],
        conflicts=tally["conflict"],
        unscreened=max(total - len(screened), 0),
    )


def found_at(screened: Sequence[Screened]) -> list[int]:
    """How many documents had been screened when each relevant one was found."""
    return [at for at, item in enumerate(screened, 1) if item.standing.decision == "relevant"]


def curve_of(screened: Sequence[Screened]) -> list[pb.CurvePoint]:
    """The corners of the step curve of relevant found against screened."""
    corners = list(enumerate([0, *found_at(screened)]))
    end = (len(corners) - 1, len(screened))
    thinned = dict.fromkeys(
        [*corners[:: math.ceil(len(corners) / _MAX_CURVE_POINTS)], corners[-1], end]
    )
    return [pb.CurvePoint(relevant=relevant, screened=at) for relevant, at in thinned]


def stopping_of(
    review: pb.Review, screened: Sequence[Screened], counts: pb.Counts, now: Circumstances
) -> pb.Stopping:
    stopping = pb.Stopping(
        caveat=_caveat(counts, now),
        processing=now.processing,
        failed=now.failed,
        nearly_textless=now.nearly_textless,
    )
    if withheld := _reason_to_withhold(counts, now):
        stopping.statement = f"No statement about recall while {withheld}."
        return stopping
    stopping.confidence = 1 - _shortfall(review, screened, counts, now)
    stopping.met = stopping.confidence > review.confidence
    stopping.statement = _statement(review, stopping, now)
    return stopping


def _reason_to_withhold(counts: pb.Counts, now: Circumstances) -> str:
    if now.processing:
        return "documents are being processed"
    if not counts.total:
        return "there are no documents"
    if now.unscreened and not now.by_certainty:
        return "the likeliest documents are not served first"
    return ""


def _shortfall(
    review: pb.Review, screened: Sequence[Screened], counts: pb.Counts, now: Circumstances
) -> float:
    served = [
        item.standing.decision == "relevant"
        for item in screened
        if item.standing.is_label and item.first_reading.ranked_up_to >= max(now.newest_arrival, 1)
    ]
    return chance_of_shortfall(
        served,
        found_otherwise=counts.relevant - sum(served),
        unread=now.unscreened,
        recall_target=review.recall_target,
    )


def _statement(review: pb.Review, stopping: pb.Stopping, now: Circumstances) -> str:
    target, needed = percent(review.recall_target), percent(review.confidence)
    if not now.unscreened:
        return "Every document has been screened."
    if stopping.met:
        return f"At least {target} of the relevant documents found, with {needed} confidence."
    reached = percent(math.floor(stopping.confidence * 100) / 100)
    return (
        f"Keep screening. Confidence that {target} are found is {reached}; it must pass {needed}."
    )


def _caveat(counts: pb.Counts, now: Circumstances) -> str:
    uncovered = [
        now.failed and f"{counted(now.failed, 'document')} that could not be read",
        counts.maybe and f"{counts.maybe:,} marked maybe",
        counts.conflicts and f"{counts.conflicts:,} in conflict",
    ]
    sentences = [f"This leaves out {listed(uncovered)}."] if any(uncovered) else []
    if now.nearly_textless:
        few = counted(now.nearly_textless, "unscreened document has", "unscreened documents have")
        sentences.append(f"{few} too little text to be ranked well.")
    return " ".join(sentences)
