"""What a word counts for, in either engine."""

from collections import Counter
from math import log

from .analysis import count_stems
from .snippets import Text

# BM25's customary values (Robertson and Zaragoza, 2009).
K1, B = 1.2, 0.75
# In choosing a snippet, the typed words come first and a filter settles a tie.
FILTER_WEIGHT = 0.1
# In likeness, a shared entity counts as two words: most names have as many.
ENTITY_WEIGHT = 2.0

_TELLING_STEMS = 40
_MIN_STEM_LENGTH = 4  # shorter words are mostly grammar, in a language written in plain Latin


def rarity(found: int, documents: int) -> float:
    """BM25's inverse document frequency. Count only the documents that the caller may see."""
    return log(1 + (max(documents - found, 0) + 0.5) / (found + 0.5))


def telling_stems(text: Text) -> dict[str, float]:
    """The stems by which to look for similar documents, each with its weight in this one."""
    counts = count_stems(text.analysis.stems, len(text.sentences))
    telling = Counter({stem: count for stem, count in counts.items() if _is_telling(stem)})
    return {stem: 1 + log(count) for stem, count in telling.most_common(_TELLING_STEMS)}


def _is_telling(stem: str) -> bool:
    return not stem.isdigit() and (len(stem) >= _MIN_STEM_LENGTH or not stem.isascii())
