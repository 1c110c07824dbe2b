"""BERT's forward pass, rearranged for a CPU.

transformers' own pass spends much of its time around the products, and half of it in bfloat16:
laying the weights out anew in each call, in an attention kernel meant for long inputs, and in
passes over memory for the activation and the residual sums.
"""

from copy import copy, deepcopy
from typing import Any, Self

import torch

from .linears import Bfloat16, Float32, Int8, Int8ButFirst

# The architectures that share BERT's layer.
_FAMILY = {"bert", "roberta", "xlm-roberta"}
# From about this many pieces, bfloat16 repays its set-up for each head, and so does torch's kernel.
_LONG = 64


def can_fuse(model: Any) -> bool:
    return (
        model.config.model_type in _FAMILY
        and model.config.hidden_act == "gelu"
        and model.device.type == "cpu"
        and torch.backends.mkldnn.is_available()
    )


class FusedBert:
    def __init__(self, embeddings: Any, layers: Any) -> None:
        """It copies the layers' weights, and keeps nothing of theirs."""
        self._embeddings = embeddings
        self._layers = [_Layer(layer) for layer in layers]

    def __call__(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        states: torch.Tensor = self._embeddings(input_ids=ids)
        padding = None if mask.all() else torch.where(mask, 0.0, -torch.inf)[:, None, None, :]
        for layer in self._layers:
            states = layer(states, padding)
        return states

    def in_int8(self, usual_ids: torch.Tensor) -> Self:
        """A twin of a float32 network, fitted to these rows of pieces."""
        twin, states = copy(self), self._embeddings(input_ids=usual_ids)
        twin._layers = []
        for layer in self._layers:
            twin._layers.append(layer.in_int8(states))
            states = layer(states, None)
        return twin


class _Layer:
    def __init__(self, layer: Any) -> None:
        attention = layer.attention.self
        self._heads: int = attention.num_attention_heads
        linear: Any = Bfloat16 if attention.query.weight.dtype == torch.bfloat16 else Float32
        self._project = linear(attention.query, attention.key, attention.value)
        self._mix = linear(layer.attention.output.dense)
        self._widen = linear(layer.intermediate.dense)
        self._narrow = linear(layer.output.dense)
        self._norms: list[torch.nn.LayerNorm] = [
            deepcopy(layer.attention.output.LayerNorm),
            deepcopy(layer.output.LayerNorm),
        ]

    def __call__(self, states: torch.Tensor, padding: torch.Tensor | None) -> torch.Tensor:
        states = self._norms[0](self._mix.plus(self._attend(states, padding), states))
        return self._norms[1].forward(self._narrow.plus(self._widen.gelu(states), states))

    def in_int8(self, usual: torch.Tensor) -> Self:
        """The last product stays exact: its inputs are mostly near zero, and a few are large."""
        twin, attended = copy(self), self._attend(usual, None)
        twin._project = Int8ButFirst(self._project, usual)
        twin._mix = Int8(self._mix, attended)
        twin._widen = Int8(self._widen, self._norms[0](self._mix.plus(attended, usual)))
        return twin

    def _attend(self, states: torch.Tensor, padding: torch.Tensor | None) -> torch.Tensor:
        batch, length, _ = states.shape
        parts = self._project(states).view(batch, length, 3, self._heads, -1).permute(2, 0, 3, 1, 4)
        if length >= _LONG and states.dtype == torch.float32:
            query, key, value = parts
            by_head = torch.nn.functional.scaled_dot_product_attention(query, key, value, padding)
            return by_head.transpose(1, 2).reshape(states.shape)
        dtype = torch.bfloat16 if length >= _LONG else torch.float32
        query, key, value = parts.to(dtype, memory_format=torch.contiguous_format).contiguous()
        scores = query.mul_(query.shape[-1] ** -0.5) @ key.mT
        if padding is not None:
            scores += padding.to(dtype)
        attended = torch.empty_like(states)
        heads = attended.view(batch, length, self._heads, -1).transpose(1, 2)
        heads.copy_(scores.softmax(dim=-1) @ value)
        return attended
