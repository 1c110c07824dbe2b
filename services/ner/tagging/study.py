"""The four conditions of Alghamdi et al., and their replay on annotated sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from .model import Tagger, Tagging
from .questions import Selection, choose_questions
from .sentences import Example, Sentence, Span
from .training import train


class Condition(StrEnum):
    RANDOM_NON_EXPERT = "random_non_expert"
    MARGIN_NON_EXPERT = "margin_non_expert"
    MARGIN_EXPERT = "margin_expert"
    EXPERT_CHOICE = "expert_choice"

    @property
    def expert(self) -> bool:
        return self in (Condition.MARGIN_EXPERT, Condition.EXPERT_CHOICE)

    @property
    def selection(self) -> Selection | None:
        """How questions are chosen, or None if the person picks what to correct."""
        if self is Condition.EXPERT_CHOICE:
            return None
        return Selection.RANDOM if self is Condition.RANDOM_NON_EXPERT else Selection.MARGIN


# How questions are chosen and whether an expert answers: the paper's conditions, then the portal's.
SIMULATED = {condition.value: (condition.selection, condition.expert) for condition in Condition}
SIMULATED["varied_expert"] = Selection.VARIED, True


@dataclass(frozen=True)
class ErrorModel:
    """The chances that a simulated person errs. A mention suffers at most one fault."""

    miss: float = 0.0
    mistype: float = 0.0
    resize: float = 0.0
    accept: float = 0.0
    """Of letting a suggestion stand where there is no mention at all."""

    def __str__(self) -> str:
        return (
            f"misses {self.miss:.0%} of mentions, mistypes {self.mistype:.0%}, resizes "
            f"{self.resize:.0%}, and accepts {self.accept:.0%} of false suggestions"
        )

    def answer(
        self, truth: Example, shown: Sequence[Span], types: Sequence[str], dice: Random
    ) -> Example:
        spans = []
        for span in truth.spans:
            roll = dice.random()
            if roll < self.mistype:
                others = [name for name in types if name != span.type]
                spans.append(replace(span, type=dice.choice(others or [span.type])))
            elif roll < self.mistype + self.resize:
                spans.append(_resized(span, truth.sentence))
            elif roll >= self.mistype + self.resize + self.miss:
                spans.append(span)
        spans += [
            Span(span.start, span.end, span.type)
            for span in shown
            if not any(map(span.overlaps, truth.spans)) and dice.random() < self.accept
        ]
        return Example(truth.sentence, sorted(spans))


EXPERT = ErrorModel()
# An assumption: the paper does not say how often its non-experts erred.
NON_EXPERT = ErrorModel(miss=0.15, mistype=0.1, resize=0.1, accept=0.25)


@dataclass(frozen=True)
class Round:
    answers: Sequence[Example]  # all so far
    tagger: Tagger

    @property
    def words(self) -> int:
        return sum(len(answer.sentence) for answer in self.answers)


def replay(
    start: Sequence[Example],
    pool: Sequence[Example],
    selection: Selection | None,
    *,
    errors: ErrorModel = EXPERT,
    batch: int = 40,
    plain: bool = False,
    seed: int = 0,
) -> Iterator[Round]:
    """Ask, answer and retrain until the pool is spent. The first round has no answers."""
    dice = Random(seed)
    types = sorted({span.type for example in [*start, *pool] for span in example.spans})
    pool = dice.sample(pool, len(pool))
    answers: list[Example] = []
    while True:
        tagger = train([*start, *answers], plain=plain)
        yield Round(answers, tagger)
        # The pool is shuffled, so random questions need only its first few sentences tagged.
        considered = pool[: 5 * batch] if selection is Selection.RANDOM else pool
        taggings = tagger.tag([example.sentence for example in considered])
        if selection is None:
            chosen = _worst_tagged(pool, taggings)[:batch]
        else:
            asked = [example.sentence for example in [*start, *answers]]
            chosen = choose_questions(
                taggings, batch, asked=asked, selection=selection, most_mentions=None, seed=seed
            )
        if not chosen:
            return
        answers = answers + [errors.answer(pool[n], taggings[n].spans, types, dice) for n in chosen]
        pool = [example for n, example in enumerate(pool) if n not in chosen]


def _worst_tagged(truths: Sequence[Example], taggings: Sequence[Tagging]) -> list[int]:
    """An expert who picks for themselves is taken to see every mistake."""

    def mistakes(position: int) -> int:
        shown = {Span(span.start, span.end, span.type) for span in taggings[position].spans}
        return len(shown ^ set(truths[position].spans))

    return sorted(range(len(truths)), key=mistakes, reverse=True)


def _resized(span: Span, sentence: Sentence) -> Span:
    """Without its first word or, if that is all there is, with the word before it."""
    positions = sentence.positions(span.start, span.end)
    first = positions[1] if len(positions) > 1 else max(positions[0] - 1, 0)
    return replace(span, start=sentence.offsets[first][0])
