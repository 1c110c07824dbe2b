"""The screening loop, with a labelled set in the reviewer's place."""

from collections.abc import Callable, Iterator, Sequence

from ..ranking import Corpus, Hbm, Method, Passage, Ranker
from ..ranking.passage import Vectors
from .atal import Atal, Tunable

# Makes new document vectors from the decisions so far, or None to keep the present ones.
_Represent = Callable[[dict[int, bool]], Vectors | None]


class Simulator:
    """Holds a set's documents and never its labels: it learns one only by asking for it."""

    def __init__(
        self, documents: Sequence[Passage], hbm: Hbm, tunable: Callable[[int], Tunable]
    ) -> None:
        """`tunable` makes a fresh encoder from a seed."""
        self.corpus = Corpus()
        self.corpus.add({str(row): document for row, document in enumerate(documents)})
        self.corpus.publish()
        self._documents = documents
        self._hbm = hbm
        self._tunable = tunable

    def replay(
        self,
        method: Method,
        is_relevant: Callable[[int], bool],
        priors: Sequence[int],
        batch: int = 10,
        seed: int = 0,
    ) -> Iterator[int]:
        """Every row, in the order in which a reviewer would be shown it."""
        ranker = Ranker(self.corpus, method.name, seed)
        represent = self._representation(method, seed)
        decisions: dict[int, bool] = {}
        shown = priors
        while True:
            for row in shown:
                decisions[row] = is_relevant(row)
                ranker.decide(str(row), decisions[row])
                yield row
            if len(decisions) == len(self._documents):
                return
            if (vectors := represent(decisions)) is not None:
                ranker.represent(vectors)
            if plan := ranker.plan_refresh():
                ranker.install(plan.run(self._hbm, self.vectors_of))
            shown = [int(document) for document in ranker.next(batch)]

    def vectors_of(self, ids: Sequence[str]) -> list[Vectors]:
        documents = (self._documents[int(document)] for document in ids)
        return [document.vectors for document in documents if document.vectors is not None]

    def _representation(self, method: Method, seed: int) -> _Represent:
        if method.live:
            return lambda decisions: None
        texts = [" ".join(document.sentences) for document in self._documents]
        if method.representation == "atal":
            return Atal(self._tunable(seed), texts).retune
        from .pvtd import topic_vectors  # torch takes seconds to import

        once = iter([topic_vectors(texts, seed)])
        return lambda decisions: next(once, None)
