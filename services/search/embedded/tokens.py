"""How stems and names are spelt in the FTS5 tables.

FTS5's own bm25() visits every occurrence of a word, which is too slow for common words, and it
draws on the statistics of collections that the caller may not see. So a stem's frequency is
part of its token, and the ranking is done on arrays.
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping

from ..words import split_words

# BM25 saturates, so high frequencies need no precision.
FREQUENCIES = (1, 2, 3, 4, 6, 9, 14, 25, 50)


def stem_token(stem: str, language: str, frequency: int) -> str:
    return f"{stem}·{language.encode().hex()}·{frequency}"


def stem_tokens(frequencies: Mapping[str, int], language: str) -> str:
    endings = [stem_token("", language, frequency) for frequency in FREQUENCIES]
    return " ".join(
        stem + endings[bisect_right(FREQUENCIES, count) - 1] for stem, count in frequencies.items()
    )


def name_tokens(names: Iterable[str]) -> str:
    """Each name whole, for exact look-ups, and from each of its words on, for suggestions."""
    tokens = set()
    for words in filter(None, map(split_words, names)):
        tokens.add(whole_name_token(words))
        tokens.update(partial_name_token(words[start:]) for start in range(len(words)))
    return " ".join(sorted(tokens))


def whole_name_token(words: list[str]) -> str:
    return "§" + partial_name_token(words)


def partial_name_token(words: list[str]) -> str:
    return "·".join(words)
