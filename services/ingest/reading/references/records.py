"""From an entry to a document."""

from ..extracted import Extracted, Sentence
from ..language import detect_language
from ..sentences import split_sentences
from .citation import cite
from .entry import Entry
from .labels import label_of, reason_of
from .names import by_role


def to_record(entry: Entry, *, segment: bool = True) -> Extracted:
    values = by_role(entry.fields)
    metadata = cite(values)
    record = Extracted(
        kind="record",
        metadata=metadata,
        text="\n\n".join(filter(None, (metadata.title, metadata.abstract))),
        sentences=[],
        fields=entry.fields,
        warnings=[entry.warning] if entry.warning else [],
        place=entry.place,
        label=label_of(values),
        exclusion_reason=reason_of(values),
        note=values.get("note", [""])[0],
    )
    if not record.text:
        record.warnings.append("The record has neither title nor abstract.")
    elif segment:
        record.sentences = record_sentences(metadata.title, metadata.abstract)
        metadata.language = detect_language(record.text)
    return record


def record_sentences(title: str, abstract: str) -> list[Sentence]:
    if not title:
        return split_sentences(abstract)
    return [Sentence(0, len(title)), *split_sentences(abstract, len(title) + 2)]
