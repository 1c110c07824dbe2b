"""Sentence and word vectors from a frozen transformer."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ..common.errors import InvalidInput, Unavailable
from .checkpoints import Recipe, fetch
from .fused import FusedBert, can_fuse
from .hardware import best_device, has_bfloat16, has_int8, lane_count, lanes
from .rounding import bears_rounding, quickened

Vectors = NDArray[np.float32]
# From piece ids and their mask to hidden states.
_Network = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]

# Pieces in a batch. On a CPU the activations should stay in cache; a GPU wants to be filled.
_BATCH_PIECES = {"cpu": 512, "cuda": 32768}
_FEW_PIECES = 128  # not worth dividing among cores


class Encoder:
    """One model, by hub name or folder. Its methods may be called from several threads."""

    def __init__(self, model: str | Path) -> None:
        self.name = str(model)
        self.folder = fetch(model)
        self.device = best_device()
        self.dtype = torch.bfloat16 if has_bfloat16(self.device) else torch.float32
        self._recipe = Recipe.read(self.folder)
        try:
            config = transformers.AutoConfig.from_pretrained(self.folder)
            tokenizer = transformers.AutoTokenizer.from_pretrained(self.folder)
        except (OSError, ValueError) as error:
            raise Unavailable(f"{self.name} is not a transformer model: {error}") from error
        self.dimensions: int = config.hidden_size
        self.layers: int = config.num_hidden_layers
        self._max_pieces: int = self._recipe.max_pieces or min(
            tokenizer.model_max_length, config.max_position_embeddings
        )
        self._pad: int = tokenizer.pad_token_id
        self._tokenizer = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._opening, self._closing = self._tokenizer.encode("").ids
        self._networks: dict[int, _Network] = {}
        self._loading = threading.Lock()

    def sentences(self, texts: Sequence[str]) -> Vectors:
        """A row per text, as sentence-transformers gives: the end of a long text is not read."""
        encodings = self._tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)
        runs = [encoding.ids[: self._max_pieces - 2] for encoding in encodings]
        vectors = torch.empty(len(runs), self.dimensions)
        for network, places in self._by_network(runs).items():
            for rows, states, mask in self._states([runs[at] for at in places], network):
                vectors[[places[row] for row in rows]] = self._pool(states, mask).cpu()
        if self._recipe.normalise:
            vectors = torch.nn.functional.normalize(vectors)
        return vectors.numpy()

    def words(self, sentences: Sequence[Sequence[str]], layer: int) -> list[Vectors]:
        """For each sentence a row per word: the mean of its pieces after that many layers.

        A sentence too long for the model is read in equal parts. A word with no pieces, such as
        a control character, gets zeros.
        """
        if not 1 <= layer <= self.layers:
            raise InvalidInput(f"{self.name} has layers 1 to {self.layers}, so no layer {layer}.")
        runs, owners = self._word_pieces(sentences)
        ends = np.cumsum([0, *map(len, sentences)])
        sums = torch.zeros(ends[-1], self.dimensions)
        counts = torch.zeros(ends[-1], 1)
        for rows, states, _ in self._states(runs, self._network(layer)):
            for row, pieces in zip(rows, states.cpu(), strict=True):
                words = owners[row]
                sums.index_add_(0, words, pieces[1 : 1 + len(words)])
                counts.index_add_(0, words, torch.ones(len(words), 1))
        return np.split(sums.div_(counts.clamp(min=1)).numpy(), ends[1:])[:-1]

    def _word_pieces(
        self, sentences: Sequence[Sequence[str]]
    ) -> tuple[list[list[int]], list[torch.Tensor]]:
        """Runs of pieces that fit the model, and each piece's word, counted over all sentences."""
        # Byte-level vocabularies know a word by the space before it; the others ignore the space.
        spaced = [[f" {word}" for word in words] for words in sentences]
        encodings = self._tokenizer.encode_batch(
            spaced, is_pretokenized=True, add_special_tokens=False
        )
        runs: list[list[int]] = []
        owners: list[torch.Tensor] = []
        first_word = 0
        for words, encoding in zip(sentences, encodings, strict=True):
            if parts := -(-len(encoding) // (self._max_pieces - 2)):
                runs += [part.tolist() for part in np.array_split(encoding.ids, parts)]
                owners += (torch.tensor(encoding.word_ids) + first_word).tensor_split(parts)
            first_word += len(words)
        return runs, owners

    def _states(
        self, runs: list[list[int]], network: _Network
    ) -> Iterator[tuple[list[int], torch.Tensor, torch.Tensor]]:
        """Batch by batch: positions in `runs`, their hidden states, and which are not padding."""
        framed = [[self._opening, *run, self._closing] for run in runs]
        lengths, count = [len(run) for run in framed], lane_count(self.device)
        budget = min(_BATCH_PIECES[self.device.type], max(_FEW_PIECES, sum(lengths) // count))

        @torch.inference_mode()
        def run(rows: list[int]) -> tuple[list[int], torch.Tensor, torch.Tensor]:
            ids, mask = _padded([framed[row] for row in rows], self._pad, self.device)
            return rows, network(ids, mask).float(), mask

        return lanes(self.device).map(run, _batches(lengths, budget), buffersize=2 * count)

    def _pool(self, states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        if self._recipe.pooling == "cls":
            return states[:, 0]
        weights = mask / mask.sum(dim=1, keepdim=True)
        return torch.bmm(weights.unsqueeze(1), states).squeeze(1)

    def _by_network(self, runs: list[list[int]]) -> dict[_Network, list[int]]:
        exact, quick = self._network(self.layers), self._quick_network
        places = defaultdict(list)
        for at, run in enumerate(runs):
            places[quick if quick is not exact and bears_rounding(run) else exact].append(at)
        return places

    @cached_property
    def _quick_network(self) -> _Network:
        """Rounding errors cancel out in the mean of many pieces, so this may use bytes."""
        exact = self._network(self.layers)
        if isinstance(exact, FusedBert) and self.dtype == torch.float32 and has_int8():
            return quickened(exact, self._tokenizer, self._pool)
        return exact

    def _network(self, layers: int) -> _Network:
        """The model cut off after so many layers, loaded when first needed."""
        with self._loading:
            if layers not in self._networks:
                self._networks[layers] = self._load(layers)
            return self._networks[layers]

    def _load(self, layers: int) -> _Network:
        model = self._model(layers)
        if can_fuse(model):
            # A checkpoint is mapped into memory. Mapped anew, it costs only the rows that are used.
            return FusedBert(self._model(layers=0).embeddings, model.encoder.layer)
        return lambda ids, mask: model(input_ids=ids, attention_mask=mask).last_hidden_state

    def _model(self, layers: int) -> Any:
        # Leaving out the upper layers is deliberate, so their weights need no report.
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            model = transformers.AutoModel.from_pretrained(
                self.folder, num_hidden_layers=layers, dtype=self.dtype, use_safetensors=True
            )
        except OSError as error:
            raise Unavailable(f"The weights of {self.name} can't be read: {error}") from error
        return model.to(self.device).eval()


def _batches(lengths: list[int], budget: int) -> Iterator[list[int]]:
    """Positions grouped by length, longest first, so that a batch holds little padding."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    start = 0
    while start < len(order):
        size = max(1, budget // lengths[order[start]])
        yield order[start : start + size]
        start += size


def _padded(
    runs: list[list[int]], pad: int, device: torch.device
) -> tuple[torch.Tensor, torch.Tensor]:
    lengths = np.array([len(run) for run in runs])
    mask = np.arange(lengths.max()) < lengths[:, None]
    ids = np.full(mask.shape, pad)
    ids[mask] = np.concatenate(runs)
    return torch.from_numpy(ids).to(device), torch.from_numpy(mask).to(device)
