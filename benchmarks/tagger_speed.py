"""Retraining and re-tagging, as the portal does them, from word vectors that it has kept.

python -m benchmarks.tagger_speed DATA
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import typer

from greyling.cli.corpora import read_corpus
from greyling.embedder.encoder import Encoder
from greyling.ner.analysis import mentions_of, seed_sentences, sentences_of
from greyling.ner.lexicon import ARCHAEOLOGY_TYPES, Lexicon
from greyling.ner.tagging.questions import choose_questions
from greyling.ner.tagging.sentences import Example
from greyling.ner.tagging.training import train
from greyling.ner.tagging.vectors import ENGLISH_ENCODER, encode

ANSWERS = 500
PAPER_WORDS = 8_000


def main(data: Path) -> None:
    corpus = read_corpus(data / "ner" / "archaeo-en" / "train.conll")
    lexicon, encoder = Lexicon(), Encoder(ENGLISH_ENCODER)
    lessons = seed_sentences(["en"], lexicon, ARCHAEOLOGY_TYPES) + corpus[:ANSWERS]
    encoded = encode([example.sentence for example in lessons], encoder)
    lessons = [replace(e, sentence=s) for e, s in zip(lessons, encoded, strict=True)]
    text, bounds = paper(corpus[ANSWERS:])
    sentences = sentences_of(text, bounds, lexicon, "en")
    words = sum(map(len, sentences))
    train(lessons[:20])  # imports CRFsuite

    print("| step | words | seconds | words a second |\n|---|---|---|---|")
    with timed("encoding a paper", words):
        vectors = [sentence.vectors for sentence in encode(sentences, encoder)]
    with timed(f"retraining on the seed and {ANSWERS} answers", sum(map(len, encoded))):
        tagger = train(lessons)
    with timed("re-tagging a paper: lexicon, CRF and linking", words):
        read = zip(sentences_of(text, bounds, lexicon, "en"), vectors, strict=True)
        taggings = tagger.tag([replace(sentence, vectors=kept) for sentence, kept in read])
        mentions_of(text, bounds, taggings, lexicon, "en")
    with timed("choosing its ten questions", words):
        choose_questions(taggings, 10)


def paper(examples: list[Example]) -> tuple[str, list[tuple[int, int]]]:
    """Sentences of excavation reports, joined into one text."""
    totals = accumulate(len(example.sentence) for example in examples)
    texts = [e.sentence.text for e, n in zip(examples, totals, strict=True) if n <= PAPER_WORDS]
    ends = accumulate(len(text) + 1 for text in texts)
    return " ".join(texts), [(e - 1 - len(t), e - 1) for t, e in zip(texts, ends, strict=True)]


@contextmanager
def timed(step: str, words: int) -> Iterator[None]:
    start = time.perf_counter()
    yield
    seconds = time.perf_counter() - start
    print(f"| {step} | {words:,} | {seconds:.2f} | {words / seconds:,.0f} |")


if __name__ == "__main__":
    typer.run(main)
