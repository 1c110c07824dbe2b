"""From a whole text to its linked mentions. The portal and `greyling tag` both go this way."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from .lexicon import Entity, Lexicon, Match, seed_corpus
from .tagging.mentions import combine
from .tagging.model import Guess, Tagging
from .tagging.sentences import Example, Sentence, Span

# The start and end of each sentence that is to be read, in order.
Bounds = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Lesson:
    """A tagged sentence as it is stored: an `Example` without what is derived from its text."""

    text: str
    language: str
    spans: Sequence[Span]
    checked: Sequence[tuple[int, int]] | None = None

    def example(self, lexicon: Lexicon) -> Example:
        [sentence] = sentences_of(self.text, [(0, len(self.text))], lexicon, self.language)
        return Example(sentence, self.spans, self.checked)


def matches_of(text: str, bounds: Bounds, lexicon: Lexicon, language: str) -> list[list[Match]]:
    """What the lexicon finds in each sentence. It reads them together, to tell namesakes apart."""
    starts = [start for start, _ in bounds]
    found: list[list[Match]] = [[] for _ in bounds]
    for match in lexicon.find(blank_between(text, bounds), language):
        position = bisect_right(starts, match.start) - 1
        if position >= 0 and match.end <= bounds[position][1]:
            found[position].append(match)
    return found


def sentences_of(text: str, bounds: Bounds, lexicon: Lexicon, language: str) -> list[Sentence]:
    """The sentences as the tagger reads them, still without vectors."""
    return [
        Sentence.of(text[start:end], [Span(m.start - start, m.end - start, m.type) for m in found])
        for (start, end), found in zip(
            bounds, matches_of(text, bounds, lexicon, language), strict=True
        )
    ]


def mentions_of(
    text: str, bounds: Bounds, taggings: Sequence[Tagging], lexicon: Lexicon, language: str
) -> list[tuple[Guess, Entity | None]]:
    """The final mentions, with their offsets in the whole text."""
    guesses = [
        Guess(start + guess.start, start + guess.end, guess.type, guess.confidence)
        for (start, _), tagging in zip(bounds, taggings, strict=True)
        for guess in combine(tagging)
    ]
    entities = lexicon.link(text, [(g.start, g.end, g.type) for g in guesses])
    return list(zip(guesses, entities, strict=True))


def seed_languages(*, multilingual: bool) -> tuple[str, ...]:
    return ("en", "it", "de", "fr", "nl") if multilingual else ("en",)


def seed_lessons(languages: Iterable[str], types: Collection[str]) -> list[Lesson]:
    return [
        Lesson(text, language, [Span(s.start, s.end, s.type) for s in spans if s.type in types])
        for language in languages
        for text, spans in seed_corpus(language)
    ]


def blank_between(text: str, bounds: Bounds) -> str:
    """The text with whatever lies outside the sentences, such as a reference list, blanked."""
    parts, position = [], 0
    for start, end in bounds:
        gap = text[position:start]
        parts += [gap if gap.isspace() else "\n" * len(gap), text[start:end]]
        position = end
    return "".join(parts)
