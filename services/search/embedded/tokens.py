"""How stems are spelt in their FTS5 table.

FTS5's own bm25() visits every occurrence of a word, which is too slow for common words, and it
draws on the statistics of collections that the caller may not see. So a stem's frequency is
part of its token, and the ranking is done on arrays.
"""

from bisect import bisect_right
from collections.abc import Mapping

# BM25 saturates, so high frequencies need no precision.
FREQUENCIES = (1, 2, 3, 4, 6, 9, 14, 25, 50)


def stem_token(stem: str, language: str, frequency: int) -> str:
    return f"{stem}·{language.encode().hex()}·{frequency}"


def stem_tokens(frequencies: Mapping[str, int], language: str) -> str:
    endings = [stem_token("", language, frequency) for frequency in FREQUENCIES]
    return " ".join(
        stem + endings[bisect_right(FREQUENCIES, count) - 1] for stem, count in frequencies.items()
    )
