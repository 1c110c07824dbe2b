"""A training round of the HBM beside a plain one: torch's layers, float32, padded in full.

    python -m benchmarks.hbm DATA [--size paper] [--decisions N] [--epochs N]

The plain one cuts a document at the maximum length, where ours reads it all.
"""

import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
import typer
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from benchmarks.screening_sets import load
from greyling.embedder.hardware import best_device
from greyling.embedder.hbm.model import Hbm
from greyling.embedder.hbm.sizes import SIZES, Size


def main(
    data: Path,
    size: str = "cpu",
    decisions: int = 200,
    epochs: int | None = None,
    cache: Path | None = None,
) -> None:
    SIZES[size] = replace(SIZES[size], epochs=epochs or SIZES[size].epochs)
    labelled = load(data, "long_keps_node", cache)
    documents = [document.vectors for document in labelled.documents[:decisions]]
    relevant = labelled.labels[:decisions].tolist()
    Hbm().train([document[:2] for document in documents[:2]], [True, False], seed=0)  # warms up

    start = time.perf_counter()
    Hbm(size).train(documents, relevant, seed=0)
    ours = time.perf_counter() - start
    train_plainly(SIZES[size], documents, relevant)
    plain = time.perf_counter() - start - ours
    print(
        f"{SIZES[size]}\n{decisions} documents of {np.mean([*map(len, documents)]):.0f} sentences"
    )
    print(f"plain {plain:.1f} s, Greyling {ours:.1f} s, ratio {ours / plain:.2f}")


class PlainHbm(nn.Module):
    def __init__(self, size: Size, dimensions: int) -> None:
        super().__init__()
        self.project = nn.Linear(dimensions, size.width)
        self.places = nn.Parameter(torch.zeros(size.window, size.width))
        self.norm = nn.Sequential(nn.LayerNorm(size.width), nn.Dropout(size.dropout))
        layer = nn.TransformerEncoderLayer(
            size.width, 1, size.feed_forward, size.dropout, batch_first=True
        )
        # Ours has no dropout in these two places, so the plain one is spared its cost.
        layer.self_attn.dropout = layer.dropout.p = 0
        self.layers = nn.TransformerEncoder(layer, size.layers, enable_nested_tensor=False)
        self.predict = nn.Sequential(
            nn.Linear(size.width, size.width), nn.Tanh(), nn.Linear(size.width, 1)
        )

    def forward(self, sentences: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        states = self.norm(self.project(sentences) + self.places)
        states = self.layers(states, src_key_padding_mask=~mask)
        return self.predict((states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))[:, 0]


def train_plainly(size: Size, documents: list[np.ndarray], relevant: list[bool]) -> None:
    device = best_device()
    network = PlainHbm(size, documents[0].shape[1]).to(device)
    padded = torch.zeros(len(documents), size.window, documents[0].shape[1])
    for row, document in enumerate(documents):
        padded[row, : len(document)] = torch.from_numpy(document[: size.window])
    padded, labels = padded.to(device), torch.tensor(relevant, device=device).float()
    mask = padded.any(dim=2)
    optimiser = torch.optim.Adam(network.parameters(), size.learning_rate)
    for _ in range(size.epochs):
        for step in torch.randperm(len(documents)).split(size.batch):
            odds = network(padded[step], mask[step])
            optimiser.zero_grad()
            binary_cross_entropy_with_logits(odds, labels[step]).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
    odds.tolist()  # waits for a GPU to finish


if __name__ == "__main__":
    typer.run(main)
