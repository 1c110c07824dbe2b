"""Sentence vectors from eight-bit products, for the models and texts that can bear it."""

from collections import Counter
from collections.abc import Callable

import torch
from tokenizers import Tokenizer
from torch import Tensor

from .fused import FusedBert

# On the sample. It leaves room for other texts to stay above 0.999.
_LEAST_MEAN_COSINE = 0.9996
# With fewer different pieces, too little of their errors cancels.
_ENOUGH_VARIETY = 8.5
_ROW_PIECES = 16
_SAMPLE = """
The trench (Fig. 3) was opened in 1987, and its lowest floor dates to about 2200–1600 BC. We
searched four databases for randomised trials of any treatment in adults or children. Of 1,204
patients, 37% improved within six weeks (p < 0.05; 95% CI 1.2 to 3.4). Rats were given 5 mg/kg
daily, and their brains were examined afterwards. Why do some programs have more faults than
others? This paper proposes a model, and compares it with earlier methods. Prices of wheat and
cattle fell on Monday, officials said, but exports should not be affected. Conclusions: further
research is needed on soil, water and food safety. You can change this setting if it does not work.
Gli scavi hanno restituito ceramica dell'età del Bronzo. Die Siedlung lag am Ufer des Sees.
"""


@torch.inference_mode()
def quickened(
    exact: FusedBert, tokenizer: Tokenizer, pool: Callable[[Tensor, Tensor], Tensor]
) -> FusedBert:
    """`exact` itself, if rounding would move this model's vectors too far."""
    prose = tokenizer.encode(_SAMPLE, add_special_tokens=False).ids
    chance = torch.Generator().manual_seed(0)
    noise = torch.randint(tokenizer.get_vocab_size(), [len(prose)], generator=chance).tolist()
    quick = exact.in_int8(_rows(prose + noise, tokenizer))

    ids = _rows(prose, tokenizer)
    mask = torch.ones_like(ids, dtype=torch.bool)
    cosines = torch.cosine_similarity(pool(exact(ids, mask), mask), pool(quick(ids, mask), mask))
    return quick if cosines.mean() >= _LEAST_MEAN_COSINE else exact


def bears_rounding(pieces: list[int]) -> bool:
    """By its effective number of different pieces: a line of dots has little more than one."""
    equal_pairs = sum(count**2 for count in Counter(pieces).values())
    return len(pieces) ** 2 > _ENOUGH_VARIETY * equal_pairs


def _rows(pieces: list[int], tokenizer: Tokenizer) -> Tensor:
    opening, closing = tokenizer.encode("").ids
    starts = range(0, len(pieces) - _ROW_PIECES + 1, _ROW_PIECES)
    return torch.tensor([[opening, *pieces[at : at + _ROW_PIECES], closing] for at in starts])
