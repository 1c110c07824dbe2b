"""How large an HBM is, and how long it trains."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Size:
    layers: int
    width: int  # a multiple of 8
    feed_forward: int
    learning_rate: float
    epochs: int
    batch: int  # documents in a step
    window: int = 512  # sentences read together; a longer document is read in parts
    dropout: float = 0.1


SIZES = {
    # From the paper and its authors' code. It wants a GPU.
    "paper": Size(layers=4, width=768, feed_forward=3072, learning_rate=1e-4, epochs=15, batch=128),
    # A round of a few hundred decisions takes seconds on one core.
    "cpu": Size(layers=1, width=64, feed_forward=128, learning_rate=2e-3, epochs=8, batch=32),
}
