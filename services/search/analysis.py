"""A document's text as lines of tokens, for an engine to index and for snippets to scan."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .index import Document
from .words import split_words, stem_words

# No query has this token, so a phrase can't run on from one paragraph or author into the next.
BREAK = "¶"


class Analysis(NamedTuple):
    """A line for each sentence, then lines for the citation. Every token has a space each side."""

    words: str
    stems: str


def analyse(document: Document) -> Analysis:
    words = list(_lines(document))
    stems = [stem_words(line, document.citation.language) for line in words]
    return Analysis(_join(words), _join(stems))


def count_stems(stems: str, sentence_count: int) -> Counter[str]:
    """How often each stem occurs. The title, which follows the sentences, counts double."""
    title = stems.split("\n")[sentence_count]
    counts = Counter(f"{stems} {title}".split())
    del counts[BREAK]
    return counts


def _lines(document: Document) -> Iterator[list[str]]:
    text, citation = document.text, document.citation
    previous_end = 0
    for start, end, *_ in document.sentences:
        words = split_words(text[start:end])
        yield [BREAK, *words] if "\n\n" in text[previous_end:start] else words
        previous_end = end
    for field in (citation.title, *citation.authors, citation.venue, citation.doi):
        yield [BREAK, *split_words(field)]


def _join(lines: Iterable[list[str]]) -> str:
    return "\n".join(f" {' '.join(line)} " for line in lines)
