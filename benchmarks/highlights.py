"""Whether highlights are faithful: does a relevant document's score fall when they are removed?

    python -m benchmarks.highlights DATA

After 50 decisions on each set, unread relevant documents lose either their highlights or as many
random sentences, and join the collection as new documents. A fall is measured in standard
deviations of the collection's scores.
"""

from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import typer

from benchmarks.screening_sets import ENCODER, baseline, load
from greyling.cli.labelled import LabelledSet
from greyling.embedder.hbm.model import Hbm
from greyling.learner.ranking import METHODS, Corpus, Passage, Ranker

DECISIONS, DOCUMENTS, DRAWS = 50, 10, 2
LEAST_SENTENCES = 5
# Each model's method, and whether its HBM has been trained.
MODELS = {
    "blend, before its first HBM": ("blend", False),
    "blend": ("blend", True),
    "hbm-certainty": ("hbm-certainty", True),
}


def main(data: Path, cache: Path | None = None) -> None:
    falls = [
        falls_in(load(data, name, cache), runs[0].priors) for name, runs in baseline(data).items()
    ]
    print("| model | documents | highlights removed | random removed | sets at 2× |")
    print("|---" * 5 + "|")
    for model in MODELS:
        pooled = np.concatenate([found[model] for found in falls])
        highlights, chance = pooled.mean(axis=0)
        by_set = [found[model].mean(axis=0) for found in falls if len(found[model])]
        doubled = sum(ours >= 2 * max(theirs, 0) for ours, theirs in by_set)
        print(
            f"| {model} | {len(pooled)} | {highlights:.3f} | {chance:.3f} "
            f"| {doubled} of {len(by_set)} |"
        )


def falls_in(labelled: LabelledSet, priors: list[int]) -> dict[str, np.ndarray]:
    """For each model, a row per document: its fall without highlights, and without random ones."""
    simulator, labels = labelled.simulator(ENCODER, "cpu"), labelled.labels
    read = islice(simulator.replay(METHODS["blend"], labels.item, priors), DECISIONS)
    decisions = {str(row): labels.item(row) for row in read}
    texts = {str(row): document for row, document in enumerate(labelled.documents)}
    unread = [str(row) for row in np.flatnonzero(labels) if str(row) not in decisions]
    chosen = [id_ for id_ in unread if len(texts[id_].sentences) >= LEAST_SENTENCES][:DOCUMENTS]

    random, copies = np.random.default_rng(0), {}
    for model in MODELS:
        ranker = taught(model, simulator.corpus, decisions, texts)
        for id_ in chosen:
            text = texts[id_]
            shown = [highlight.sentence for highlight in ranker.highlighter().of(text, Hbm())]
            draws = [random.permutation(len(text.sentences))[: len(shown)] for _ in range(DRAWS)]
            for draw, removed in enumerate([shown, *draws]):
                copies[f"{model}/{id_}/{draw}"] = without(text, removed)
    simulator.corpus.add(copies)
    simulator.corpus.publish()

    falls = {}
    for model in MODELS:
        scores = dict(taught(model, simulator.corpus, decisions, texts | copies).order())
        spread = np.std(list(scores.values()))
        rows = [[scores[i] - scores[f"{model}/{i}/{d}"] for d in range(1 + DRAWS)] for i in chosen]
        falls[model] = np.reshape([(row[0], np.mean(row[1:])) for row in rows], (-1, 2)) / spread
    return falls


def taught(
    model: str, corpus: Corpus, decisions: dict[str, bool], texts: dict[str, Passage]
) -> Ranker:
    method, with_hbm = MODELS[model]
    ranker = Ranker(corpus, method)
    for id_, relevant in decisions.items():
        ranker.decide(id_, relevant)
    if with_hbm:
        ranker.install(
            ranker.plan_refresh().run(Hbm(), lambda ids: [texts[i].vectors for i in ids])
        )
    return ranker


def without(text: Passage, removed: list[int]) -> Passage:
    kept = np.setdiff1d(np.arange(len(text.sentences)), removed)
    sentences = [text.sentences[at] for at in kept]
    title = text.title if text.title in sentences else ""
    return replace(text, sentences=sentences, title=title, vectors=text.vectors[kept])


if __name__ == "__main__":
    typer.run(main)
