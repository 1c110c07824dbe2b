"""What follows from a review's lessons and its collection at one moment."""

from functools import cached_property

from .features import Features
from .lessons import Lessons
from .passage import Scores
from .ridge import Ridge


class Fit:
    """The costly parts are worked out when first wanted, by whichever thread wants them."""

    def __init__(self, features: Features, lessons: Lessons) -> None:
        self.features = features
        self.examples = lessons.examples(features)
        self.decided = self.examples.decided
        self.scores: Scores | None = None  # by the review's own method
        self._lessons = lessons

    @cached_property
    def ridge(self) -> Ridge:
        return self._lessons.fit(self.features, self.examples)

    @cached_property
    def fast_scores(self) -> Scores:
        return self.ridge.model.score(self.features.rows)
