"""Laying people's answers over the model's mentions, and over one another."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from greyling_proto.v1.ner_pb2 import Rule, Verdict

from ..common.errors import InvalidInput
from .analysis import Bounds, Lesson, blank_between
from .tagging.sentences import Span


@dataclass(frozen=True)
class Said:
    """One person's verdict on a sentence."""

    text: str
    verdict: Verdict
    expert: bool = False


@dataclass(frozen=True, order=True, slots=True)
class Confirmed(Span):
    """A span that a person marked."""


def check(verdict: Verdict, text: str, types: Collection[str]) -> None:
    named = [span.type for span in verdict.mentions] + [
        r.type for r in verdict.everywhere if r.type
    ]
    if unknown := sorted(set(named).difference(types)):
        raise InvalidInput(f"There is no type “{unknown[0]}”. Choose from: {', '.join(types)}.")
    for span in [*verdict.mentions, *verdict.removed]:
        if span.end > len(text) or not text[span.start : span.end].strip():
            raise InvalidInput(
                f"{span.start}–{span.end} marks no word of this sentence, which has {len(text)} "
                "characters. Offsets count code points from the sentence's start."
            )
    for left, right in pairwise(sorted(verdict.mentions, key=lambda span: span.start)):
        if right.start < left.end:
            raise InvalidInput(f"Two mentions overlap at “{text[right.start : left.end]}”.")
    for rule in verdict.everywhere:
        if not rule.text.strip() or rule.text not in text:
            raise InvalidInput(f"“{rule.text}” can't be applied everywhere: the sentence lacks it.")


def overlay(
    text: str, bounds: Bounds, found: Iterable[Span], answers: Sequence[Said], rules: Sequence[Said]
) -> list[Span]:
    """A document's spans once its `answers` and the collection's `rules` have had their say.

    Both come oldest first. An expert outranks a non-expert, an answer on the very sentence
    outranks a rule, and the later outranks the earlier.
    """
    marks = _Marks(found)
    readable = blank_between(text, bounds) if rules else ""
    for expert in (False, True):
        for rule in (r for said in rules if said.expert == expert for r in said.verdict.everywhere):
            marks.follow(rule, readable)
        for said in (said for said in answers if said.expert == expert):
            for offset in _places(said.text, text, bounds):
                marks.accept(said, offset)
    return marks.spans


def lesson_of(answers: Sequence[Said], language: str) -> Lesson:
    """What all the answers on one sentence, oldest first, add up to."""
    marks = _Marks(())
    for said in sorted(answers, key=lambda said: said.expert):
        marks.accept(said, 0)
    spans = [Span(span.start, span.end, span.type) for span in marks.spans]
    removed = [(span.start, span.end) for said in answers for span in said.verdict.removed]
    partial = all(said.verdict.partial for said in answers)
    return Lesson(answers[0].text, language, spans, removed if partial else None)


def keeping_types(lesson: Lesson, types: Collection[str]) -> Lesson:
    return replace(lesson, spans=[span for span in lesson.spans if span.type in types])


def _places(sentence: str, text: str, bounds: Bounds) -> Iterator[int]:
    """Where an answered sentence stands, even if a new revision has moved or recut it."""
    places = [match.start() for match in re.finditer(re.escape(sentence), text)]
    sentences = set(bounds)
    exact = [start for start in places if (start, start + len(sentence)) in sentences]
    return iter(exact or places[:1])


class _Marks:
    """Spans in order, none overlapping."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self.spans = sorted(spans, key=lambda span: span.start)

    def accept(self, said: Said, offset: int) -> None:
        if not said.verdict.partial:
            del self.spans[self._touching(offset, offset + len(said.text))]
        for span in said.verdict.removed:
            del self.spans[self._touching(offset + span.start, offset + span.end)]
        for span in said.verdict.mentions:
            mark = Confirmed(offset + span.start, offset + span.end, span.type)
            self.spans[self._touching(mark.start, mark.end)] = [mark]

    def follow(self, rule: Rule, text: str) -> None:
        """A longer mention is left alone: a rule for `Bronze` says nothing of `Bronze Age`."""
        if rule.text not in text:
            return
        for match in re.finditer(rf"(?<!\w){re.escape(rule.text)}(?!\w)", text):
            start, end = match.span()
            touching = self._touching(start, end)
            there = [(span.start, span.end) for span in self.spans[touching]]
            if rule.type and all(start <= first and last <= end for first, last in there):
                self.spans[touching] = [Confirmed(start, end, rule.type)]
            elif there == [(start, end)]:
                del self.spans[touching]

    def _touching(self, start: int, end: int) -> slice:
        first = bisect_right(self.spans, start, key=lambda span: span.end)
        return slice(first, bisect_left(self.spans, end, key=lambda span: span.start))
