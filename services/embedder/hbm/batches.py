"""Documents of any length as padded batches that hold little padding."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import torch
from torch.nn.utils.rnn import pad_sequence

_SHORTEST_SHARE = 0.75  # a document much shorter than a batch's first starts another batch
_SMALL = 256  # sentences below which a batch costs about the same whatever it holds


class Batch(NamedTuple):
    documents: list[int]  # positions among the caller's documents
    windows: torch.Tensor  # [windows, sentences, dimensions]
    mask: torch.Tensor  # [windows, sentences]; false where padded
    owners: torch.Tensor  # [windows]; each window's position in `documents`


def batches(
    documents: Sequence[torch.Tensor], chosen: Iterable[int], window: int, budget: int
) -> Iterator[Batch]:
    """The chosen documents, longest first, about `budget` padded sentences at a time."""
    group: list[int] = []
    for position in sorted(chosen, key=lambda position: -len(documents[position])):
        if group:
            longest = len(documents[group[0]])
            size = longest * len(group)
            too_short = len(documents[position]) < _SHORTEST_SHARE * longest
            if size >= budget or (too_short and size >= _SMALL):
                yield _pad(documents, group, window)
                group = []
        group.append(position)
    if group:
        yield _pad(documents, group, window)


def _pad(documents: Sequence[torch.Tensor], group: list[int], window: int) -> Batch:
    parts = [_windows(documents[position], window) for position in group]
    windows = [part for document in parts for part in document]
    padded = pad_sequence(windows, batch_first=True)
    lengths = torch.tensor([len(part) for part in windows], device=padded.device)
    mask = torch.arange(padded.shape[1], device=padded.device) < lengths[:, None]
    owners = [owner for owner, document in enumerate(parts) for _ in document]
    return Batch(group, padded, mask, torch.tensor(owners, device=padded.device))


def _windows(document: torch.Tensor, window: int) -> Sequence[torch.Tensor]:
    parts = -(-len(document) // window)
    return [document] if parts == 1 else document.tensor_split(parts)
