"""Fine-tuning an encoder on a review's decisions: ATAL (Lu and Mac Namee 2020)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from .checkpoints import fetch
from .hardware import best_device, has_bfloat16

_PIECES = 512  # in a chunk, with its two markers
_EPOCHS = 5
_BATCH = 4


class TunedEncoder:
    """A private copy of a model, with a classifier on top. Each tuning carries on from the last."""

    def __init__(self, model: str | Path, seed: int) -> None:
        transformers.logging.set_verbosity_error()  # the classifier is meant to be new
        transformers.logging.disable_progress_bar()
        torch.manual_seed(seed)
        folder = fetch(model)
        self._device = best_device()
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self._model = transformers.AutoModelForSequenceClassification.from_pretrained(
            folder, num_labels=2, dtype=torch.float32, use_safetensors=True
        ).to(self._device)
        self._pieces = min(_PIECES, self._model.config.max_position_embeddings)

    def tune(self, texts: Sequence[str], relevant: Sequence[bool], learning_rate: float) -> None:
        """Trains the whole model on the first chunk of each text."""
        labels = torch.tensor(relevant, dtype=torch.long, device=self._device)
        optimiser = torch.optim.AdamW(self._model.parameters(), learning_rate, fused=True)
        self._model.train()
        for _ in range(_EPOCHS):
            for batch in torch.randperm(len(texts)).split(_BATCH):
                inputs = self._chunks([texts[position] for position in batch.tolist()])
                with self._precision():
                    loss = self._model(**inputs, labels=labels[batch]).loss
                optimiser.zero_grad()
                loss.backward()
                optimiser.step()

    def documents(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row per text: the mean, over its chunks, of each chunk's mean piece."""
        self._model.eval()
        return torch.stack([self._document(text) for text in texts]).cpu().numpy()

    @torch.inference_mode()
    def _document(self, text: str) -> torch.Tensor:
        inputs = self._chunks([text], return_overflowing_tokens=True)
        means = []
        for ids, mask in zip(
            inputs.input_ids.split(_BATCH), inputs.attention_mask.split(_BATCH), strict=True
        ):
            with self._precision():
                states = self._model.base_model(ids, attention_mask=mask).last_hidden_state
            means.append((states.float() * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))
        return torch.cat(means).mean(dim=0)

    def _chunks(self, texts: list[str], **options: bool) -> Any:
        return self._tokenizer(
            texts,
            truncation=True,
            max_length=self._pieces,
            padding=True,
            return_tensors="pt",
            **options,
        ).to(self._device)

    def _precision(self) -> torch.autocast:
        return torch.autocast(self._device.type, torch.bfloat16, has_bfloat16(self._device))
