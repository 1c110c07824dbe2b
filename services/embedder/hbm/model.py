"""Training an HBM, and asking it. Weights travel as bytes, so any replica can answer."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from functools import lru_cache

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from ...common.errors import InvalidInput
from ..hardware import best_device, has_bfloat16
from .batches import Batch, batches
from .network import Network
from .sizes import SIZES, Size

Vectors = NDArray[np.floating]

# Sentences in a batch. On a CPU the activations should stay in cache; a GPU wants to be filled.
_BUDGET = {"cpu": 2048, "cuda": 32768}
# In a narrower model, converting costs more than the quicker products save.
_BFLOAT16_FROM_WIDTH = 256


class Hbm:
    """A document is its sentence vectors. Bulk work is done in short slices, each in a `turn`."""

    def __init__(
        self, size: str = "cpu", turn: Callable[[], AbstractContextManager[object]] = nullcontext
    ) -> None:
        if size not in SIZES:
            raise InvalidInput(f"There is no HBM size {size!r}. Choose from {', '.join(SIZES)}.")
        self._size = SIZES[size]
        self._turn = turn
        self._device = best_device()
        in_bfloat16 = self._size.width >= _BFLOAT16_FROM_WIDTH and has_bfloat16(self._device)
        self._dtype = torch.bfloat16 if in_bfloat16 else torch.float32

    def train(self, documents: Sequence[Vectors], relevant: Sequence[bool], seed: int) -> bytes:
        """The weights of a model trained from scratch, with the classes weighted alike."""
        if len(documents) != len(relevant) or len(set(relevant)) < 2:
            raise InvalidInput("An HBM needs a label for each document, and labels of both kinds.")
        torch.manual_seed(seed)
        network = Network(self._size, documents[0].shape[1]).to(self._device)
        sentences = self._joined(documents, network)
        network.centre = sentences.mean(dim=0)
        network.spread = (sentences - network.centre).square_().mean(dim=0).sqrt() + 1e-6
        inputs = network.standardise(sentences).to(self._dtype).split([len(d) for d in documents])
        labels = torch.tensor(relevant, dtype=torch.float32, device=self._device)
        optimiser = torch.optim.Adam(network.parameters(), self._size.learning_rate, fused=True)
        for step in self._steps(len(inputs)):
            optimiser.zero_grad()
            for batch in self._batches(network, inputs, step):
                with self._turn():
                    (self._loss(network, batch, labels) / len(step)).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
        return _to_bytes(network)

    @torch.inference_mode()
    def score(self, weights: bytes, documents: Sequence[Vectors]) -> NDArray[np.float32]:
        """Each document's log odds of being relevant."""
        network = _from_bytes(weights, self._device)
        sentences = network.standardise(self._joined(documents, network))
        inputs = sentences.split([len(document) for document in documents])
        odds = torch.empty(len(inputs))
        for batch in self._batches(network, inputs, range(len(inputs))):
            with self._turn():
                odds[batch.documents] = network(batch).cpu()
        return odds.numpy()

    @torch.inference_mode()
    def attention(self, weights: bytes, document: Vectors) -> NDArray[np.float32]:
        """Each sentence's salience. A reviewer is waiting, so this takes no turn."""
        network = _from_bytes(weights, self._device)
        sentences = network.standardise(self._joined([document], network))
        [batch] = self._batches(network, [sentences], [0])
        return network.salience(batch).cpu().numpy()

    def _steps(self, documents: int) -> Iterator[list[int]]:
        for _ in range(self._size.epochs):
            for step in torch.randperm(documents).tensor_split(-(-documents // self._size.batch)):
                yield step.tolist()

    def _loss(self, network: Network, batch: Batch, labels: Tensor) -> Tensor:
        with torch.autocast(self._device.type, torch.bfloat16, self._dtype == torch.bfloat16):
            odds = network(batch)
        targets, share = labels[batch.documents], labels.mean()
        weights = 0.5 / torch.where(targets > 0, share, 1 - share)
        return binary_cross_entropy_with_logits(odds, targets, weights, reduction="sum")

    def _joined(self, documents: Sequence[Vectors], network: Network) -> Tensor:
        dimensions = len(network.centre)
        if not documents or any(not len(d) or d.shape[1] != dimensions for d in documents):
            raise InvalidInput(
                f"The HBM needs documents of sentences with {dimensions} dimensions."
            )
        return torch.from_numpy(np.concatenate(documents)).to(self._device, torch.float32)

    def _batches(
        self, network: Network, inputs: Sequence[Tensor], chosen: Iterable[int]
    ) -> Iterator[Batch]:
        return batches(inputs, chosen, network.size.window, _BUDGET[self._device.type])


def _to_bytes(network: Network) -> bytes:
    size = torch.tensor(list(json.dumps(asdict(network.size)).encode()), dtype=torch.uint8)
    # Weights travel with every question, so a wide model keeps them at half the size.
    wide = network.size.width >= _BFLOAT16_FROM_WIDTH
    state = network.to("cpu", torch.float16 if wide else torch.float32).state_dict()
    return save(state | {"size": size})


@lru_cache(maxsize=4)
def _from_bytes(weights: bytes, device: torch.device) -> Network:
    try:
        state = load(weights)
        size = Size(**json.loads(state.pop("size").numpy().tobytes()))
    except (SafetensorError, KeyError) as error:
        raise InvalidInput("These are not the weights of an HBM.") from error
    network = Network(size, len(state["centre"]))
    network.load_state_dict(state)
    return network.to(device).eval()
