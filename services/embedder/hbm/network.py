"""The sentence-level transformer and its prediction layer."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .batches import Batch
from .sizes import Size


class Dropout(nn.Module):
    """Draws a random byte for each value. Torch draws eight, a fifth of training on a CPU."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self._dropped_below = round(256 * rate)

    def forward(self, states: Tensor) -> Tensor:
        if not self.training:
            return states
        words = states.new_empty(states.numel() // 8, dtype=torch.int64).random_(-(2**63), None)
        kept = words.view(torch.uint8).view(states.shape) >= self._dropped_below
        return states * kept.to(states.dtype).mul_(256 / (256 - self._dropped_below))


class Layer(nn.Module):
    """A BERT layer with one head and ReLU. Padding is never attended to."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.query_key_value = nn.Linear(size.width, 3 * size.width)
        self.merge = nn.Linear(size.width, size.width)
        self.feed_forward = nn.Sequential(
            nn.Linear(size.width, size.feed_forward),
            nn.ReLU(),
            nn.Linear(size.feed_forward, size.width),
        )
        self.attention_norm = nn.LayerNorm(size.width)
        self.output_norm = nn.LayerNorm(size.width)
        self.dropout = Dropout(size.dropout)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        query, key, value = self.query_key_value(states).unsqueeze(1).chunk(3, dim=-1)
        attended = functional.scaled_dot_product_attention(query, key, value, mask[:, None, None])
        states = self.attention_norm(states + self.dropout(self.merge(attended.squeeze(1))))
        output: Tensor = self.output_norm(states + self.dropout(self.feed_forward(states)))
        return output

    def attention_received(self, states: Tensor, mask: Tensor) -> Tensor:
        """For each sentence, the attention that all of its window pays it: 1 on average."""
        query, key, _ = self.query_key_value(states).chunk(3, dim=-1)
        affinity: Tensor = query @ key.mT / query.shape[-1] ** 0.5
        paid = affinity.masked_fill(~mask[:, None], -torch.inf).softmax(dim=-1)
        return (paid * mask[..., None]).sum(dim=1)


class Network(nn.Module):
    def __init__(self, size: Size, dimensions: int) -> None:
        super().__init__()
        self.size = size
        # Set from the training sentences, and saved with the weights.
        self.centre: Tensor = nn.Buffer(torch.zeros(dimensions))
        self.spread: Tensor = nn.Buffer(torch.ones(dimensions))
        same_width = dimensions == size.width
        self.project = nn.Identity() if same_width else nn.Linear(dimensions, size.width)
        self.places = nn.Parameter(torch.randn(size.window, size.width) * 0.02)
        self.norm = nn.Sequential(nn.LayerNorm(size.width), Dropout(size.dropout))
        self.layers = nn.ModuleList(Layer(size) for _ in range(size.layers))
        self.predict = nn.Sequential(
            nn.Linear(size.width, size.width),
            nn.Tanh(),
            Dropout(size.dropout),
            nn.Linear(size.width, 1),
        )

    def standardise(self, sentences: Tensor) -> Tensor:
        """What `forward` expects. It is apart so that training does it once, not every epoch."""
        return (sentences - self.centre).div_(self.spread)

    def forward(self, batch: Batch) -> Tensor:
        """Each document's log odds of being relevant: those of its most relevant window."""
        odds = self._window_odds(batch)
        documents = odds.new_zeros(len(batch.documents))
        return documents.scatter_reduce(0, batch.owners, odds, "amax", include_self=False)

    def _window_odds(self, batch: Batch) -> Tensor:
        states = self._states(batch, len(self.layers))
        shares = batch.mask / batch.mask.sum(dim=1, keepdim=True)
        pooled = (states * shares[..., None]).sum(dim=1)
        # bfloat16 has too few digits to put thousands of documents in order.
        with torch.autocast(pooled.device.type, enabled=False):
            odds: Tensor = self.predict(pooled.float()).squeeze(1)
        return odds

    def salience(self, batch: Batch) -> Tensor:
        """For one document: each sentence's attention, times how it would move the verdict.

        Attention alone goes as readily to what rules a document out as to what rules it in.
        """
        last = self.layers[-1]
        assert isinstance(last, Layer)
        states = self._states(batch, len(self.layers) - 1)
        attention = last.attention_received(states, batch.mask)[batch.mask]
        odds: Tensor = self.predict(last(states, batch.mask)[batch.mask]).squeeze(1)
        salience: Tensor = attention * (odds - odds.median())
        return salience

    def _states(self, batch: Batch, layers: int) -> Tensor:
        projected = self.project(batch.windows)
        places = self.places[: projected.shape[1]].to(projected.dtype)
        states: Tensor = self.norm(projected + places)
        for layer in self.layers[:layers]:
            states = layer(states, batch.mask)
        return states
