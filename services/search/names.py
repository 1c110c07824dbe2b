"""Entities' names as single tokens, so that finding one is a term or prefix look-up."""

from collections.abc import Iterable

from .words import split_words


def name_tokens(names: Iterable[str]) -> list[str]:
    """Each name whole, for exact look-ups, and from each of its words on, for suggestions."""
    tokens = set()
    for words in filter(None, map(split_words, names)):
        tokens.add("§" + "·".join(words))
        tokens.update("·".join(words[start:]) for start in range(len(words)))
    return sorted(tokens)


def whole_name_token(name: str) -> str:
    return "§" + partial_name_token(name)


def partial_name_token(name: str) -> str:
    return "·".join(split_words(name))
