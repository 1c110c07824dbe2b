"""The learner's background jobs."""

from dataclasses import dataclass

from ..common.jobs import Job


@dataclass(frozen=True)
class LearnerJob(Job):
    service = "learner"


@dataclass(frozen=True)
class StartReview(LearnerJob):
    """Takes in the documents, and their imported decisions, that were there before the review."""

    review_id: str


@dataclass(frozen=True)
class CatchUp(LearnerJob):
    """Brings the corpus in memory up to date, so that no reviewer has to wait for that."""


@dataclass(frozen=True)
class Encode(LearnerJob):
    """Writes one shard of sentence vectors, and queues itself again while more are missing."""


@dataclass(frozen=True)
class CheckEncoder(LearnerJob):
    """Starts on new vectors if the settings now name another encoder."""


@dataclass(frozen=True)
class PruneShard(LearnerJob):
    """Erases the vectors of texts that were deleted or replaced."""

    shard: str


@dataclass(frozen=True)
class RefreshHbm(LearnerJob):
    """Retrains a review's HBM if enough decisions have been made since the last."""

    review_id: str
