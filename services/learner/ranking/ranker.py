"""One review's order, in memory. A live review and a simulation both hold one of these."""

from collections.abc import Iterable, Sequence

import numpy as np

from .corpus import Corpus
from .features import Features
from .highlights import Highlight, salient
from .linear import Linear
from .methods import method_named
from .passage import Passage, Positions, Scores
from .refresh import Hbm, Refresh, RefreshPlan
from .ridge import fit_ridge
from .selection import best, by_certainty


class Ranker:
    """Refits when next asked, after any change to it or its corpus. Not thread-safe."""

    def __init__(self, corpus: Corpus, method: str = "blend", seed: int = 0) -> None:
        self.method = method_named(method)
        self._corpus = corpus
        self._seed = seed
        self._sought: list[Passage] = []
        self._decisions: dict[str, bool] = {}
        self._reasons: dict[str, Passage] = {}
        self._refresh: Refresh | None = None

    def switch(self, method: str) -> None:
        self.method = method_named(method)

    def seek(self, passages: Sequence[Passage]) -> None:
        self._sought = list(passages)

    def decide(self, document: str, relevant: bool, reasons: Passage | None = None) -> None:
        self.retract(document)
        self._decisions[document] = relevant
        if reasons:
            self._reasons[document] = reasons

    def retract(self, document: str) -> None:
        self._decisions.pop(document, None)
        self._reasons.pop(document, None)

    @property
    def by_certainty(self) -> bool:
        found = sum(self._decisions.values())
        return self.method.classifier != "chance" and by_certainty(self.method.selection, found)

    def next(
        self, count: int = 1, skip: Iterable[str] = (), among: Iterable[str] | None = None
    ) -> list[str]:
        features = self._corpus.features
        scores = self._model(features).score(features.rows)
        candidates = self._open(features, skip)
        if among is not None:
            candidates = np.intersect1d(
                candidates, [features.positions.get(d, -1) for d in among]
            ).astype(np.intp)
        return [features.ids[p] for p in best(scores, candidates, count)]

    def order(self) -> list[tuple[str, float]]:
        features = self._corpus.features
        scores: Scores = self._model(features).score(features.rows)
        ranked = best(scores, self._open(features, ()), len(scores))
        return [(features.ids[p], float(scores[p])) for p in ranked]

    def highlights(self, document: Passage, hbm: Hbm | None = None) -> list[Highlight]:
        features = self._corpus.features
        rows = features.project([Passage([sentence]) for sentence in document.sentences])
        return salient(self._model(features).evidence(rows))

    def plan_refresh(self) -> RefreshPlan | None:
        features = self._corpus.features
        ids = [features.ids[p] for p in np.flatnonzero(features.encoded)]
        training = {id_: self._decisions[id_] for id_ in ids if id_ in self._decisions}
        due = 1.5 * self._refresh.decisions if self._refresh else 20
        if not self.method.trains_hbm or len(training) < due or len(set(training.values())) < 2:
            return None
        return RefreshPlan(len(training), training, ids, self._seed)

    def install(self, refresh: Refresh) -> None:
        self._refresh = refresh

    def _open(self, features: Features, skip: Iterable[str]) -> Positions:
        is_open = np.ones(len(features.ids), bool)
        closed = (features.positions.get(document) for document in (*self._decisions, *skip))
        is_open[[position for position in closed if position is not None]] = False
        return np.flatnonzero(is_open)

    def _model(self, features: Features) -> Linear:
        decided = [document for document in self._decisions if document in features.positions]
        rows = features.rows[np.array([features.positions[d] for d in decided], np.intp)]
        rows += features.project([*self._sought, *self._reasons.values()])
        labels = [self._decisions[d] for d in decided] + [True] * len(self._sought)
        labels += [self._decisions[d] for d in self._reasons]
        return fit_ridge(rows, np.array(labels, bool), np.zeros(len(rows), np.float32))[0]
