"""Annotated sentences in and out, as CoNLL or JSON Lines."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from itertools import pairwise

from pydantic import AliasChoices, BaseModel, Field, ValidationError

from ..common.decoding import decode
from ..common.errors import InvalidInput
from .analysis import Lesson
from .tagging.conll import read_conll, write_conll
from .tagging.sentences import Example, Sentence, Span


class _Span(BaseModel):
    start: int = Field(validation_alias=AliasChoices("start", "start_offset"))
    end: int = Field(validation_alias=AliasChoices("end", "end_offset"))
    type: str = Field(validation_alias=AliasChoices("type", "label"))


class _Line(BaseModel):
    """Our own form, and those of Prodigy (`spans`) and doccano (`label`, `entities`)."""

    text: str
    language: str = ""
    spans: list[_Span | tuple[int, int, str]] = Field(
        [], validation_alias=AliasChoices("spans", "mentions", "entities", "label", "labels")
    )
    checked: list[tuple[int, int]] | None = None
    answer: str = "accept"


def read_lessons(content: bytes, name: str) -> list[Lesson]:
    text = decode(content)
    if re.match(r'\s*\{\s*"', text):
        lines = enumerate(text.split("\n"), 1)
        read = [_lesson(line, f"{name}, line {number}") for number, line in lines if line.strip()]
        lessons = [lesson for lesson in read if lesson]
    else:
        lessons = [Lesson(e.sentence.text, "", e.spans) for e in read_conll(text, name)]
    if not any(lesson.spans for lesson in lessons):
        raise InvalidInput(f"{name} marks no mentions. It should be CoNLL or JSON Lines.")
    return lessons


def renamed(lessons: Iterable[Lesson], types: Mapping[str, str]) -> list[Lesson]:
    """With each label replaced by its type. A label whose type is empty is left out."""
    return [
        replace(
            lesson, spans=[replace(s, type=types[s.type]) for s in lesson.spans if types[s.type]]
        )
        for lesson in lessons
    ]


def as_json_lines(lessons: Iterable[Lesson]) -> str:
    return "".join(json.dumps(asdict(lesson), ensure_ascii=False) + "\n" for lesson in lessons)


def as_conll(lessons: Iterable[Lesson]) -> str:
    """CoNLL can't say that a word was not looked at, so partly checked sentences are left out."""
    whole = [lesson for lesson in lessons if lesson.checked is None]
    return write_conll(Example(Sentence.of(lesson.text), lesson.spans) for lesson in whole)


def _lesson(written: str, place: str) -> Lesson | None:
    try:
        line = _Line.model_validate_json(written)
    except ValidationError as error:
        fault = error.errors()[0]
        field = f"“{fault['loc'][0]}”: " if fault["loc"] else ""
        raise InvalidInput(f"{place}: {field}{fault['msg']}.") from None
    spans = sorted(Span(*s) if isinstance(s, tuple) else Span(**dict(s)) for s in line.spans)
    for start, end in [(span.start, span.end) for span in spans] + (line.checked or []):
        if not 0 <= start < end <= len(line.text):
            raise InvalidInput(f"{place}: {start}–{end} is not a stretch of its text.")
    for left, right in pairwise(spans):
        if left.overlaps(right):
            raise InvalidInput(f"{place}: two spans overlap at character {right.start}.")
    wanted = line.answer == "accept" and line.text.strip()
    return Lesson(line.text, line.language, spans, line.checked) if wanted else None
