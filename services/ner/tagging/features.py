"""The paper's features: words, context, shallow syntax, orthography and gazetteers.

Shallow syntax comes without a parser, which five languages would each need: endings, the short
function words on either side, brackets, and the place in the sentence.
"""

from functools import lru_cache
from itertools import groupby

from .sentences import OUTSIDE, Sentence

_WINDOW = (-2, -1, 1, 2)
_EDGE = ""
# A larger value is penalised less, so a few examples suffice to learn to trust the lexicon.
_LEXICON_VALUE = 3


def word_features(sentence: Sentence) -> list[list[str]]:
    """The names of the features that hold at each word."""
    padded = [_EDGE, _EDGE, *sentence.words, _EDGE, _EDGE]
    listed = [OUTSIDE, *sentence.labels(sentence.matches), OUTSIDE]
    rows = []
    depth = 0
    for position, word in enumerate(sentence.words):
        row = list(_own(word))
        for offset in _WINDOW:
            row += _neighbour(padded[position + 2 + offset], offset)
        for offset in (-1, 0, 1):
            if (label := listed[position + 1 + offset]) != OUTSIDE:
                row += [f"{offset}:lexicon={label}"] * (1 if offset else _LEXICON_VALUE)
        if depth > 0:
            row.append("bracketed")
        depth = max(0, depth + (word in "([") - (word in ")]"))
        rows.append(row)
    return rows


def match_feature(entity_type: str) -> str:
    """The feature of the word that a lexicon match begins with."""
    return f"0:lexicon=B-{entity_type}"


@lru_cache(maxsize=50_000)
def _own(word: str) -> tuple[str, ...]:
    lower = word.lower()
    return (
        "bias",
        f"word={lower}",
        f"shape={_shape(word)}",
        *(f"prefix={lower[:length]}" for length in (2, 3, 4) if len(lower) >= length),
        *(f"suffix={lower[-length:]}" for length in (2, 3, 4) if len(lower) >= length),
    )


@lru_cache(maxsize=200_000)
def _neighbour(word: str, offset: int) -> tuple[str, str]:
    return f"{offset}:word={word.lower()}", f"{offset}:shape={_shape(word)}"


@lru_cache(maxsize=50_000)
def _shape(word: str) -> str:
    """Ötzi is Xxx, and 2200 is 00: runs are cut to two."""
    marks = (
        "X"
        if letter.isupper()
        else "x"
        if letter.isalpha()
        else "0"
        if letter.isdigit()
        else letter
        for letter in word
    )
    return "".join(mark * min(2, len(list(run))) for mark, run in groupby(marks))
