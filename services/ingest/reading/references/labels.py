"""Screening decisions that came with a file."""

import re

from ..extracted import Label

_WORDS: dict[Label, str] = {
    "relevant": "1 1.0 1,0 true yes y relevant include included",
    "irrelevant": "0 0.0 0,0 false no n irrelevant exclude excluded",
    "maybe": "maybe unsure uncertain",
}
_LABELS = {word: label for label, words in _WORDS.items() for word in words.split()}

# RIS has no field for a decision, so screening tools write theirs among the notes.
_ASREVIEW = re.compile(r"\bASReview_(relevant|irrelevant)\b")
_RAYYAN = re.compile(r"RAYYAN-INCLUSION: *\{([^}]*)")
_RAYYAN_REASONS = re.compile(r"RAYYAN-EXCLUSION-REASONS:([^|\n]*)")
_RAYYAN_VOTE = re.compile(r'=> *"+(\w+)')


def label_of(values: dict[str, list[str]]) -> Label | None:
    for value in values.get("label", ()):
        if label := _LABELS.get(value.lower()):
            return label
    remarks = "\n".join(values.get("remarks", ()))
    if match := _ASREVIEW.search(remarks):
        return _LABELS[match[1]]
    if match := _RAYYAN.search(remarks):
        votes = {_LABELS.get(vote.lower()) for vote in _RAYYAN_VOTE.findall(match[1])}
        return "maybe" if len(votes) > 1 else next(iter(votes), None)
    return None


def reason_of(values: dict[str, list[str]]) -> str:
    if "reason" in values:
        return values["reason"][0]
    match = _RAYYAN_REASONS.search("\n".join(values.get("remarks", ())))
    return match[1].strip() if match else ""
