"""Training an HBM, and asking it. Nothing is kept between calls: weights travel as bytes."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load, save
from torch.nn.functional import binary_cross_entropy_with_logits

from ..encoder import _has_bfloat16
from .batches import batches
from .network import Network
from .sizes import Size

Vectors = NDArray[np.floating]

# Sentences in a batch. On a CPU the activations should stay in cache; a GPU wants to be filled.
_BUDGET = {"cpu": 2048, "cuda": 32768}


class Hbm:
    def __init__(self, size: Size) -> None:
        self.size = size
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.bf16 = _has_bfloat16(self.device)

    def train(self, documents: Sequence[Vectors], relevant: Sequence[bool], seed: int) -> bytes:
        torch.manual_seed(seed)
        network = Network(self.size, documents[0].shape[1]).to(self.device)
        sentences = self._joined(documents)
        network.centre, network.spread = sentences.mean(dim=0), sentences.std(dim=0) + 1e-6
        inputs = (
            network.standardise(sentences)
            .to(torch.bfloat16 if self.bf16 else torch.float32)
            .split([len(d) for d in documents])
        )
        labels = torch.tensor(relevant, dtype=torch.float32, device=self.device)
        weights = 0.5 / torch.where(labels > 0, labels.mean(), 1 - labels.mean())
        optimiser = torch.optim.Adam(network.parameters(), self.size.learning_rate, fused=True)
        for _ in range(self.size.epochs):
            for step in torch.randperm(len(inputs)).tensor_split(
                -(-len(inputs) // self.size.batch)
            ):
                optimiser.zero_grad()
                for batch in self._batches(inputs, step.tolist()):
                    with torch.autocast(self.device.type, torch.bfloat16, self.bf16):
                        odds = network(batch)
                    loss = binary_cross_entropy_with_logits(
                        odds, labels[batch.documents], weights[batch.documents], reduction="sum"
                    )
                    (loss / len(step)).backward()
                torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
                optimiser.step()
        return save(network.state_dict())

    @torch.inference_mode()
    def score(self, weights: bytes, documents: Sequence[Vectors]) -> NDArray[np.float32]:
        network = self._load(weights)
        inputs = network.standardise(self._joined(documents)).split([len(d) for d in documents])
        odds = torch.empty(len(inputs))
        for batch in self._batches(inputs, range(len(inputs))):
            odds[batch.documents] = network(batch).cpu()
        return odds.numpy()

    @torch.inference_mode()
    def attention(self, weights: bytes, document: Vectors) -> NDArray[np.float32]:
        network = self._load(weights)
        [batch] = self._batches([network.standardise(self._joined([document]))], [0])
        return network.attention_received(batch)[batch.mask].cpu().numpy()

    def _load(self, weights):
        state = load(weights)
        network = Network(self.size, len(state["centre"]))
        network.load_state_dict(state)
        return network.to(self.device).eval()

    def _joined(self, documents):
        return torch.from_numpy(np.concatenate(documents)).to(self.device, torch.float32)

    def _batches(self, inputs, chosen):
        return batches(inputs, chosen, self.size.window, _BUDGET[self.device.type])
