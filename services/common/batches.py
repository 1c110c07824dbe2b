"""Work travels in batches small enough for one event, one call and one short transaction."""

import itertools
from collections.abc import Iterable, Iterator

BATCH_SIZE = 500


def batched[T](items: Iterable[T], size: int = BATCH_SIZE) -> Iterator[list[T]]:
    return map(list, itertools.batched(items, size, strict=False))
