"""CoNLL files: a word and its label on each line, and a blank line between sentences."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby

from ...common.errors import InvalidInput
from .sentences import OUTSIDE, Example, Sentence

# BIOES and BILOU say more than BIO, never less.
_AS_BIO = {"B": "B", "S": "B", "U": "B", "I": "I", "E": "I", "L": "I"}


def read_conll(text: str, name: str) -> list[Example]:
    """The word is the first column and the label the last. `name` is for messages."""
    lines = enumerate(map(str.split, re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))), 1)
    examples = [
        _example(list(block), name)
        for is_sentence, block in groupby(_without_comments(lines), lambda line: _is_word(line[1]))
        if is_sentence
    ]
    if not examples:
        raise InvalidInput(f"{name} has no sentences: each line should hold a word and its label")
    return examples


def write_conll(examples: Iterable[Example]) -> str:
    return "".join(
        "".join(
            f"{word}\t{'_'.join(label.split())}\n"
            for word, label in zip(e.sentence.words, e.sentence.labels(e.spans), strict=True)
        )
        + "\n"
        for e in examples
    )


def _is_word(columns: list[str]) -> bool:
    return bool(columns) and columns[0] != "-DOCSTART-"


def _without_comments(lines: Iterable[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
    """A line that opens with # is a comment, unless it ends in a label."""
    for number, columns in lines:
        if not (columns and columns[0].startswith("#") and _as_bio(columns[-1]) is None):
            yield number, columns


def _example(lines: list[tuple[int, list[str]]], name: str) -> Example:
    words = [columns[0] for _, columns in lines]
    starts = accumulate((len(word) + 1 for word in words), initial=0)
    offsets = [(start, start + len(word)) for start, word in zip(starts, words, strict=False)]
    sentence = Sentence(" ".join(words), offsets)
    return Example(sentence, sentence.spans([_label(*line, name) for line in lines]))


def _label(number: int, columns: list[str], name: str) -> str:
    label = _as_bio(columns[-1])
    if label is None or len(columns) < 2:
        raise InvalidInput(
            f"{name}, line {number}: expected a word and then O, B-type or I-type, "
            f"but found {' '.join(columns)[:80]!r}"
        )
    return label


def _as_bio(label: str) -> str | None:
    part, _, entity_type = label.partition("-")
    if entity_type and part.upper() in _AS_BIO:
        return f"{_AS_BIO[part.upper()]}-{entity_type}"
    return OUTSIDE if label.upper() == OUTSIDE else None
