"""Strict span F1 of the stacked CRF beside the plain one, from all labels and from few.

python -m benchmarks.tagger_accuracy DATA [--only all-labels|questions|few-labels]
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache
from pathlib import Path
from random import Random
from statistics import mean

import numpy as np
import typer

from greyling.cli.corpora import Preparation, read_corpus
from greyling.embedder.encoder import Encoder
from greyling.ner.settings import NerSettings
from greyling.ner.tagging.questions import Selection
from greyling.ner.tagging.sentences import Example
from greyling.ner.tagging.study import Round, replay
from greyling.ner.tagging.training import train

LANGUAGES = {
    "archaeo-en": "en",
    "ajmc-en": "en",
    "scierc": "en",
    "crossner-science": "en",
    "ajmc-de": "de",
    "archaeo-nl": "nl",
    "kind-it": "it",
}
TEST_WORDS = 20_000  # a longer test file is sampled
FEW_WORDS = 2_500
ANSWERS_A_ROUND = 20
GOALS = (0.56, 0.65)


class Part(StrEnum):
    ALL_LABELS = "all-labels"
    QUESTIONS = "questions"
    FEW_LABELS = "few-labels"


def main(data: Path, only: Part | None = None) -> None:
    parts = {Part.ALL_LABELS: all_labels, Part.QUESTIONS: questions, Part.FEW_LABELS: few_labels}
    for part, measure in parts.items():
        if only in (None, part):
            measure(data / "ner")
            print()


def all_labels(folder: Path) -> None:
    print("| set | plain | stacked |\n|---|---|---|")
    for name in ("archaeo-en", "ajmc-en"):
        plain, stacked = both(training_set(folder / name), scoring_set(folder / name))
        print(f"| {name} | {plain:.3f} | {stacked:.3f} |", flush=True)


def questions(folder: Path) -> None:
    pool, test = training_set(folder / "archaeo-en"), scoring_set(folder / "archaeo-en")
    print("| questions | F1 | words, by seed | mean |\n|---|---|---|---|")
    for selection in (Selection.VARIED, Selection.RANDOM):
        runs = [replay([], pool, selection, batch=ANSWERS_A_ROUND, seed=seed) for seed in range(5)]
        needs = [list(words_needed(run, test)) for run in runs]
        for goal, words in zip(GOALS, zip(*needs, strict=True), strict=True):
            each = ", ".join(f"{count:.0f}" for count in words)
            print(f"| {selection} | {goal} | {each} | {mean(words):.0f} |", flush=True)


def few_labels(folder: Path) -> None:
    print("| set | plain | stacked | gain |\n|---|---|---|---|")
    gains = []
    for name in LANGUAGES:
        corpus, prepare = read_corpus(folder / name / "train.conll"), preparation(name)
        samples = [prepare(sample(corpus, FEW_WORDS, seed)) for seed in range(3)]
        plain, stacked = np.mean([both(few, scoring_set(folder / name)) for few in samples], axis=0)
        gains.append(stacked - plain)
        print(f"| {name} | {plain:.3f} | {stacked:.3f} | {gains[-1]:+.3f} |", flush=True)
    print(f"| mean | | | {mean(gains):+.3f} |")


def words_needed(rounds: Iterator[Round], test: Sequence[Example]) -> Iterator[float]:
    """Where the learning curve, straight between rounds, first reaches each goal."""
    before = after = (0, 0.0)
    for goal in GOALS:
        while after[1] < goal:
            reached = next(rounds)
            before, after = after, (reached.words, reached.tagger.evaluate(test).f1)
        yield float(np.interp(goal, [before[1], after[1]], [before[0], after[0]]))


def both(lessons: Sequence[Example], test: Sequence[Example]) -> list[float]:
    return [train(lessons, plain=plain).evaluate(test).f1 for plain in (True, False)]


def sample(examples: Sequence[Example], words: int, seed: int) -> list[Example]:
    shuffled = Random(seed).sample(examples, len(examples))
    totals = np.cumsum([len(example.sentence) for example in shuffled])
    return shuffled[: np.searchsorted(totals, words, side="right")]


@cache
def training_set(folder: Path) -> list[Example]:
    return preparation(folder.name)(read_corpus(folder / "train.conll"))


@cache
def scoring_set(folder: Path) -> list[Example]:
    return preparation(folder.name)(sample(read_corpus(folder / "test.conll"), TEST_WORDS, 0))


def preparation(name: str) -> Preparation:
    usual = NerSettings().word_encoder_for(multilingual=LANGUAGES[name] != "en")
    return Preparation(LANGUAGES[name], encoder(usual))


encoder = cache(Encoder)

if __name__ == "__main__":
    typer.run(main)
