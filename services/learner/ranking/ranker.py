"""One review's order, in memory. A live review and a simulation both hold one of these."""

import zlib
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from . import schedule, selection, shortlist
from .corpus import Corpus
from .features import Features
from .fit import Fit
from .highlights import Highlighter
from .lessons import Decided, Lessons
from .linear import Rows
from .methods import method_named
from .opinion import Opinion
from .passage import Passage, Positions, Scores, Vectors
from .refresh import Refresh, RefreshPlan
from .shortlist import Shortlist
from .svm import Svm

_OUTGROWN = 1.25  # a collection this much larger than the HBM has scored is due a refresh


class Ranker:
    """Refits when next asked, after any change to it or to its corpus. Not thread-safe.

    The fast model stands in for any method whose own classifier can't yet be trained.
    """

    def __init__(self, corpus: Corpus, method: str = "blend", seed: int = 0) -> None:
        self.method = method_named(method)
        self._corpus = corpus
        self._seed = seed
        self._lessons = Lessons()
        self._svm = Svm()
        self._given: Rows | None = None
        self._opinion: Opinion | None = None
        self._fit: Fit | None = None
        self._shortlist: Shortlist | None = None

    def switch(self, method: str) -> None:
        self.method, self._svm, self._fit = method_named(method), Svm(), None

    def seek(self, passages: Sequence[Passage]) -> None:
        """Sets the question and the key papers."""
        self._lessons.sought, self._fit = list(passages), None
        self._shortlist = None

    def decide(self, document: str, relevant: bool, reasons: Passage | None = None) -> None:
        """The document need not be in the corpus yet."""
        self.retract(document)
        self._lessons.decisions[document] = relevant
        if reasons:
            self._lessons.reasons[document] = reasons

    def retract(self, document: str) -> None:
        self._lessons.decisions.pop(document, None)
        self._lessons.reasons.pop(document, None)
        self._fit = None

    def represent(self, vectors: Vectors) -> None:
        """Gives ATAL or PV-TD its own vectors, a row per document of an unchanging corpus."""
        self._given, self._fit = Rows.of_dense(vectors), None

    def install(self, refresh: Refresh) -> None:
        self._opinion, self._fit = Opinion(refresh, self._corpus.features), None

    def let_go(self) -> None:
        """Of features that the corpus has replaced. They may be half a gigabyte."""
        self._fit = self._shortlist = None

    @property
    def by_certainty(self) -> bool:
        """Whether the likeliest documents come first."""
        found = sum(self._lessons.decisions.values())
        by_chance = self.method.classifier == "chance"
        return not by_chance and selection.by_certainty(self.method.selection, found)

    def next(
        self, count: int = 1, skip: Iterable[str] = (), among: Iterable[str] | None = None
    ) -> list[str]:
        """The undecided documents to show next."""
        fit, skip = self._current(), list(skip)
        best = self._best_listed(fit, count, skip) if among is None else []
        if len(best) < count:
            best = self._best(fit, count, skip, among).tolist()
        return [fit.features.ids[position] for position in best]

    def plan_shortlist(self) -> Callable[[], None] | None:
        """If a new shortlist would help, the work of making it. Any thread may run that."""
        fit, sought = self._current(), self._lessons.sought
        if self.method.classifier != "ridge+hbm" or not shortlist.is_worthwhile(fit):
            return None
        if (old := self._listed(fit)) and not old.is_ageing(fit):
            return None
        opinion = self._opinion

        def draw_up() -> None:
            new = Shortlist.of(fit, opinion)
            if self._lessons.sought is sought and self._corpus.features is fit.features:
                self._shortlist = new

        return draw_up

    def order(self) -> list[tuple[str, float]]:
        """Every undecided document with its score, in the order in which they would be shown."""
        fit = self._current()
        best = self._best(fit, len(fit.features.ids), (), None)
        ids = map(fit.features.ids.__getitem__, best.tolist())
        return list(zip(ids, self._scores(fit)[best].tolist(), strict=True))

    def highlighter(self) -> Highlighter:
        fit, opinion = self._current(), self._opinion if self.method.trains_hbm else None
        weights = opinion.refresh.weights if opinion else None
        model = listed.model_for(fit) if (listed := self._listed(fit)) else fit.ridge.model
        return Highlighter(fit.features, model, weights, self.method.classifier == "hbm")

    def plan_refresh(self) -> RefreshPlan | None:
        """A plan if the HBM is due to be retrained. Saying that it is not costs next to nothing."""
        if not self._refresh_is_due():
            return None
        fit = self._current()
        features, training = fit.features, self._hbm_training(fit)
        if not training.both_kinds:
            return None
        return RefreshPlan(
            decisions=dict(self._lessons.decisions),
            training=[features.ids[position] for position in training.positions],
            ids=[features.ids[position] for position in np.flatnonzero(features.encoded)],
            fast=fit.fast_scores[features.encoded],
            previous=self._opinion.refresh if self._opinion else None,
            seed=self._seed,
        )

    def _refresh_is_due(self) -> bool:
        now = schedule.round_at(self.method, len(self._lessons.decisions))
        if not now or self._opinion is None:
            return now > 0
        refresh = self._opinion.refresh
        outgrown = self._corpus.features.encoded.sum() > _OUTGROWN * len(refresh.ids)
        return bool(outgrown) or now != schedule.round_at(self.method, len(refresh.decided))

    def _hbm_training(self, fit: Fit) -> Decided:
        decided = fit.decided.only(fit.features.encoded[fit.decided.positions])
        if self.method.classifier == "ridge+hbm":
            return decided.only(schedule.blend_sample(decided.relevant, self._seed))
        return self._balanced(decided, self._scores(fit))

    def _current(self) -> Fit:
        features = self._corpus.features
        if self._opinion and self._opinion.features() is not features:
            self._opinion = Opinion(self._opinion.refresh, features)
        if self._fit is None or self._fit.features is not features:
            self._fit = Fit(features, self._lessons)
        return self._fit

    def _best(
        self, fit: Fit, count: int, skip: Iterable[str], among: Iterable[str] | None
    ) -> Positions:
        def found(ids: Iterable[str]) -> list[int]:
            return [fit.features.positions[id_] for id_ in ids if id_ in fit.features.positions]

        is_open = np.full(len(fit.features.ids), among is None)
        is_open[found(among or ())] = True
        is_open[found(skip)] = is_open[fit.decided.positions] = False
        if not is_open.any():
            return np.empty(0, np.intp)
        scores = self._scores(fit)
        has_boundary = fit.decided.both_kinds and self.method.classifier != "chance"
        priorities = -abs(scores) if has_boundary and not self.by_certainty else scores
        return selection.best(priorities, np.flatnonzero(is_open), count)

    def _listed(self, fit: Fit) -> Shortlist | None:
        listed = self._shortlist if self.method.classifier == "ridge+hbm" else None
        return listed if listed and listed.holds_for(fit) else None

    def _best_listed(self, fit: Fit, count: int, skip: Sequence[str]) -> list[int]:
        """The best on the shortlist; none if there is no list that still holds."""
        if (listed := self._listed(fit)) is None:
            return []
        closed = [
            *fit.decided.positions.tolist(),
            *(fit.features.positions.get(id_, -1) for id_ in skip),
        ]
        fast = listed.rescored(listed.model_for(fit))
        scores = self._opinion.blended(fast) if self._opinion else fast
        candidates = listed.positions[np.isin(listed.positions, closed, invert=True)]
        best: list[int] = selection.best(scores, candidates, count).tolist()
        return best

    def _scores(self, fit: Fit) -> Scores:
        if fit.scores is None:
            fit.scores = self._classify(fit)
        return fit.scores

    def _classify(self, fit: Fit) -> Scores:
        match self.method.classifier:
            case "chance":
                # By id, so that the order stays as it is when documents arrive.
                keys = [zlib.crc32(id_.encode()) for id_ in fit.features.ids]
                return selection.scrambled(keys, self._seed)
            case "ridge+hbm" if self._opinion:
                return self._opinion.blended(fit.fast_scores)
            case "hbm" if self._opinion:
                return self._opinion.alone(fit.fast_scores)
            case "svm" if fit.decided.both_kinds and (rows := self._svm_rows(fit.features)):
                return self._svm_scores(rows, fit.decided)
        return fit.fast_scores

    def _svm_rows(self, features: Features) -> Rows | None:
        if self.method.representation == "words":
            return features.words_alone
        return self._given or (features.vectors_alone if features.encoded.any() else None)

    def _svm_scores(self, rows: Rows, decided: Decided) -> Scores:
        def scores(training: Decided) -> Scores:
            count = len(decided.positions)
            return self._svm.fit(rows[training.positions], training.relevant, count).score(rows)

        first = scores(decided)
        balanced = self._balanced(decided, first)
        return first if balanced is decided else scores(balanced)

    def _balanced(self, decided: Decided, scores: Scores) -> Decided:
        if not selection.undersamples(self.method.selection, int(decided.relevant.sum())):
            return decided
        return decided.only(selection.undersample(decided.relevant, scores[decided.positions]))
