"""The language of the search box: words, "phrases", prefix*, AND, OR, NOT and brackets.

No query is malformed. An operator with nothing to work on is the word that it spells, and a
quotation mark or bracket without its partner is punctuation.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from ..common.errors import TooLarge
from .words import split_words

MAX_CHARACTERS = 4_000
MAX_WORDS = 300
MAX_DEPTH = 20
MIN_PREFIX = 2  # one letter would match a large part of the vocabulary
_MAX_NAME_TERMS = 6

_QUOTES = '"“”„«»'
_TOKEN = re.compile(rf"[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]\*?|[()]|[^\s(){_QUOTES}]+")
_OPERATORS = ("AND", "OR", "NOT")


@dataclass(frozen=True)
class Term:
    """Folded words that must follow one another."""

    words: tuple[str, ...]
    stemmed: bool = False  # one word, in any of its inflections
    prefix: bool = False  # the last word may go on
    # The runs of typed words that this term is part of. Where one is an entity's name, any
    # mention of that entity satisfies the term.
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class AllOf:
    parts: tuple[Query, ...]


@dataclass(frozen=True)
class AnyOf:
    parts: tuple[Query, ...]


@dataclass(frozen=True)
class Not:
    part: Query


Query = Term | AllOf | AnyOf | Not
_Item = Query | str  # an operand or an operator

EVERYTHING = AllOf(())
NOTHING = AnyOf(())


def parse(text: str) -> Query:
    """NOT binds tightest, then AND (which may be left out), then OR."""
    _check_size(text)
    if not text.strip():
        return EVERYTHING
    groups: list[list[_Item]] = [[]]
    for token in _without_stray_brackets(_TOKEN.findall(text)):
        if token == "(":
            groups.append([])
        elif token == ")":
            if items := groups.pop():
                groups[-1].append(_combine(items))
        elif token in _OPERATORS:
            groups[-1].append(token)
        elif term := _term(token):
            groups[-1].append(term)
    return _combine(groups[0]) if groups[0] else NOTHING


def all_terms(query: Query) -> list[Term]:
    return [term for term, _ in _terms(query, is_sought=True)]


def sought_terms(query: Query) -> list[Term]:
    """The terms that count towards a hit, unlike those that rule one out."""
    return [term for term, is_sought in _terms(query, is_sought=True) if is_sought]


def _terms(query: Query, is_sought: bool) -> Iterator[tuple[Term, bool]]:
    match query:
        case Term():
            yield query, is_sought
        case Not(part):
            yield from _terms(part, not is_sought)
        case AllOf(parts) | AnyOf(parts):
            for part in parts:
                yield from _terms(part, is_sought)


def _check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS or len(split_words(text)) > MAX_WORDS:
        raise TooLarge(
            f"A search can have at most {MAX_WORDS} words and {MAX_CHARACTERS:,} characters. "
            "Shorten it."
        )


def _without_stray_brackets(tokens: list[str]) -> list[str]:
    opened: list[int] = []
    stray: set[int] = set()
    for position, token in enumerate(tokens):
        if token == "(":
            opened.append(position)
        elif token == ")" and opened:
            opened.pop()
        elif token == ")":
            stray.add(position)
        if len(opened) > MAX_DEPTH:
            raise TooLarge(f"A search can nest brackets at most {MAX_DEPTH} deep. Simplify it.")
    stray.update(opened)
    return [token for position, token in enumerate(tokens) if position not in stray]


def _term(token: str) -> Term | None:
    words = tuple(split_words(token))
    if not words:
        return None
    if token.rstrip(_QUOTES).endswith("*") and len(words[-1]) >= MIN_PREFIX:
        return Term(words, prefix=True)
    return Term(words, stemmed=len(words) == 1 and token[0] not in _QUOTES)


def _combine(items: list[_Item]) -> Query:
    alternatives: list[list[Query]] = [[]]
    negated = False
    for item in _with_names(_with_stray_operators_as_words(items)):
        if not isinstance(item, str):
            alternatives[-1].append(Not(item) if negated else item)
            negated = False
        elif item == "NOT":
            negated = not negated
        elif item == "OR":
            alternatives.append([])
    options = [parts[0] if len(parts) == 1 else AllOf(tuple(parts)) for parts in alternatives]
    return options[0] if len(options) == 1 else AnyOf(tuple(options))


def _with_stray_operators_as_words(items: list[_Item]) -> list[_Item]:
    checked: list[_Item] = []
    for position, item in enumerate(items, start=1):
        follows_operand = bool(checked) and not isinstance(checked[-1], str)
        is_usable = position < len(items) and (follows_operand or item == "NOT")
        is_stray = isinstance(item, str) and not is_usable
        checked.append(Term((str(item).lower(),), stemmed=True) if is_stray else item)
    return checked


def _with_names(items: list[_Item]) -> Iterator[_Item]:
    for is_run, group in groupby(items, key=_may_be_named):
        if is_run:
            run = [item for item in group if isinstance(item, Term)]
            yield from (replace(term, names=_names_at(run, i)) for i, term in enumerate(run))
        else:
            yield from group


def _may_be_named(item: _Item) -> bool:
    return isinstance(item, Term) and not item.prefix and not item.names


def _names_at(run: list[Term], position: int) -> tuple[str, ...]:
    return tuple(
        " ".join(word for term in run[start:end] for word in term.words)
        for start in range(max(0, position + 1 - _MAX_NAME_TERMS), position + 1)
        for end in range(position + 1, min(len(run), start + _MAX_NAME_TERMS) + 1)
    )
