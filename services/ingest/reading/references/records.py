"""From an entry to a document."""

from ..extracted import Extracted, Sentence
from ..language import detect_language
from ..sentences import split_sentences
from .citation import cite, split_authors
from .entry import Entry
from .labels import label_of, reason_of
from .markup import without_markup
from .names import by_role, role_of


def to_record(entry: Entry, *, segment: bool = True) -> Extracted:
    values = by_role(entry.fields)
    metadata = cite(values)
    record = Extracted(
        kind="record",
        metadata=metadata,
        text=record_text(metadata.title, metadata.abstract),
        sentences=[],
        fields=entry.fields,
        warnings=list(entry.warnings),
        place=entry.place,
        label=label_of(values),
        exclusion_reason=reason_of(values),
        note=values.get("note", [""])[0],
    )
    if "\ufffd" in record.text:
        record.warnings.append("Some of its characters are unreadable, and show as \ufffd.")
    if not record.text:
        record.warnings.append("The record has neither title nor abstract.")
    elif segment:
        record.sentences = record_sentences(metadata.title, metadata.abstract)
        metadata.language = detect_language(record.text)
    return record


def record_text(title: str, abstract: str) -> str:
    return "\n\n".join(filter(None, (title, abstract)))


def record_sentences(title: str, abstract: str) -> list[Sentence]:
    if not title:
        return split_sentences(abstract)
    return [Sentence(0, len(title)), *split_sentences(abstract, len(title) + 2)]


def other_fields(record: Extracted) -> dict[str, str]:
    """The fields that say more than the citation and the decision do."""
    return {
        name: value
        for name, value in record.fields.items()
        if not _is_repeated(record, name, value) and not _is_decision(record, name)
    }


def _is_decision(record: Extracted, name: str) -> bool:
    """Exports write these columns afresh, and must not carry stale copies of them."""
    if name in ("decision", "included"):
        return record.label is not None
    return name in ("exclusion_reason", "decision_note")


def _is_repeated(record: Extracted, name: str, value: str) -> bool:
    role, _ = role_of(name) or ("", 0)
    if role == "authors":
        return split_authors(value) == record.metadata.authors
    if role not in ("title", "abstract", "year", "doi", "venue", "url"):
        return False
    cited = str(getattr(record.metadata, role))
    return value == cited or without_markup(value).split() == cited.split()
