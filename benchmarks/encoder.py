"""Sentence encoding beside sentence-transformers' `encode`: same model, same run.

python -m benchmarks.encoder DATA [--model NAME]

The peer has its defaults, but for half precision on a GPU. Cosines are to its float32 vectors.
"""

import csv
import random
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import typer
from sentence_transformers import SentenceTransformer

from greyling.embedder.encoder import Encoder, Vectors
from greyling.ingest.reading.sentences import split_sentences

WORDS = {"cpu": 12_000, "cuda": 400_000}  # in each mix
ROUNDS = 3


def main(data: Path, model: str = "sentence-transformers/all-MiniLM-L6-v2") -> None:
    ours = Encoder(model)
    peer = SentenceTransformer(str(ours.folder))
    print(f"{model}, {ours.device}, {ours.dtype}\n")
    print("| texts | count | sentence-transformers | Greyling | speed-up | lowest cosine |")
    print("|---|---|---|---|---|---|")
    asked = mixes(data / "screening", WORDS[ours.device.type])
    expected = {name: peer.encode(texts) for name, texts in asked.items()}
    if ours.device.type == "cuda":
        peer.half()
    for name, texts in asked.items():
        rounds = [(timed(peer.encode, texts), timed(ours.sentences, texts)) for _ in range(ROUNDS)]
        peer_rate, our_rate = len(texts) / np.min(rounds, axis=0)
        lowest = cosines(expected[name], ours.sentences(texts)).min()
        print(
            f"| {name} | {len(texts)} | {peer_rate:.0f}/s | {our_rate:.0f}/s "
            f"| {our_rate / peer_rate:.1f}× | {lowest:.5f} |"
        )


def mixes(folder: Path, words: int) -> dict[str, list[str]]:
    csv.field_size_limit(2**30)
    records = [row for path in sorted(folder.glob("*.csv")) for row in read(path)]
    random.Random(0).shuffle(records)
    abstracts = [row["text"] for row in records if 500 < len(row["text"]) < 3000]
    long_texts = [row["text"][:3000] for row in records if len(row["text"]) > 10_000]
    kinds = {
        "sentences of abstracts": sentences(abstracts[:3000]),
        "sentences of long documents": sentences(long_texts[:1000]),
        "titles": [row["title"] for row in records],
        "whole abstracts": abstracts,
    }
    return {name: enough(texts, words) for name, texts in kinds.items()}


def read(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def sentences(texts: list[str]) -> list[str]:
    return [text[span.start : span.end] for text in texts for span in split_sentences(text)]


def enough(texts: list[str], words: int) -> list[str]:
    return texts[: np.searchsorted(np.cumsum([len(text.split()) for text in texts]), words)]


def timed(encode: Callable[[list[str]], Vectors], texts: list[str]) -> float:
    start = time.perf_counter()
    encode(texts)
    return time.perf_counter() - start


def cosines(left: Vectors, right: Vectors) -> Vectors:
    return (left * right).sum(axis=1) / np.linalg.norm(left, axis=1) / np.linalg.norm(right, axis=1)


if __name__ == "__main__":
    typer.run(main)
