"""From a decision to the next document, beside ASReview's fit and rank, on all abstracts pooled.

    python -m benchmarks.screening_speed DATA

It also times building the features, and the same on 100,000 abstracts. It needs asreview.
"""

import resource
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import typer
from asreview import ActiveLearningCycle
from asreview.models.models import get_ai_config

from benchmarks.screening_sets import baseline, load
from greyling.common.batches import batched
from greyling.embedder.hbm.model import Hbm
from greyling.learner.ranking import Corpus, Passage, Ranker
from greyling.learner.ranking.passage import Labels

DECISIONS = (200, 2000)
ROUNDS = 21
LARGE = 100_000


def main(data: Path, cache: Path | None = None) -> None:
    sets = [load(data, name, cache) for name in baseline(data) if not name.startswith("long_")]
    documents = [document for labelled in sets for document in labelled.documents]
    labels = np.concatenate([labelled.labels for labelled in sets])
    print("| step | ASReview | Greyling | ratio |\n|---|---|---|---|")
    compare(documents, labels)

    corpus, rows = Corpus(), np.arange(LARGE) % len(documents)
    large = [renamed(documents[row], copy // len(documents)) for copy, row in enumerate(rows)]
    print(f"| counting the words of {LARGE:,} | | {timed(lambda: add(corpus, large)):.0f} ms | |")
    print(f"| the rest of their features | | {timed(corpus.publish):.0f} ms | |")
    for count in DECISIONS:
        step = our_step(corpus, large, labels[rows], count)
        print(
            f"| decision {count:,} | | {np.median([timed(step) for _ in range(ROUNDS)]):.0f} ms | |"
        )
    print(f"\npeak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB")


def compare(documents: list[Passage], labels: Labels) -> None:
    texts = [(document.title, " ".join(document.sentences[1:])) for document in documents]
    cycle, corpus = ActiveLearningCycle.from_meta(get_ai_config()["value"]), Corpus()
    start = time.perf_counter()
    features = cycle.transform(pd.DataFrame(texts, columns=["title", "abstract"])).tocsr()
    theirs = 1000 * (time.perf_counter() - start)
    ours = timed(lambda: (add(corpus, documents), corpus.publish()))
    report(f"features of {len(documents):,} abstracts", theirs, ours)
    for count in DECISIONS:
        read = decided(len(labels), count)
        unread = np.setdiff1d(np.arange(len(labels)), read)
        # Cut outside the timing, in ASReview's favour.
        training, pool = (features[read], labels[read].astype(int)), features[unread]

        def their_step(training: tuple = training, pool: object = pool) -> None:
            cycle.fit(*training)
            cycle.rank(pool)

        step = our_step(corpus, documents, labels, count)
        rounds = [(timed(their_step), timed(step)) for _ in range(ROUNDS)]
        report(f"decision {count:,}", *np.median(rounds, axis=0))


def our_step(
    corpus: Corpus, documents: list[Passage], labels: Labels, count: int
) -> Callable[[], None]:
    """A review with an HBM installed, and a function that takes in its next decision."""
    ranker = Ranker(corpus)
    for row in decided(len(labels), count):
        ranker.decide(str(row), labels.item(row))
    plan = ranker.plan_refresh()
    ranker.install(plan.run(Hbm(), lambda ids: [documents[int(id_)].vectors for id_ in ids]))
    shown = ranker.next()

    def step() -> None:
        ranker.decide(shown[0], labels.item(int(shown[0])))
        shown[:] = ranker.next()

    return step


def decided(documents: int, count: int) -> np.ndarray:
    return np.random.default_rng(0).permutation(documents)[:count]


def renamed(document: Passage, copy: int) -> Passage:
    """Each copy spells its words differently, so the vocabulary grows as a real one would."""
    letters = "etaoinshrdlu"
    spelling = str.maketrans(letters, letters[copy:] + letters[:copy])
    return replace(document, sentences=[text.translate(spelling) for text in document.sentences])


def add(corpus: Corpus, documents: list[Passage]) -> None:
    for batch in batched(enumerate(documents)):
        corpus.add({str(row): document for row, document in batch})


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def report(step: str, theirs: float, ours: float) -> None:
    print(f"| {step} | {theirs:.1f} ms | {ours:.1f} ms | {ours / theirs:.2f} |")


if __name__ == "__main__":
    typer.run(main)
