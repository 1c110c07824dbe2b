"""Between what a reader yields and the messages of the contract."""

from hashlib import blake2b

from greyling_proto.v1 import ingest_pb2 as pb

from .reading.extracted import Extracted, Metadata, Sentence
from .reading.references.records import other_fields


def to_message(extracted: Extracted) -> pb.Document:
    metadata = extracted.metadata
    document = pb.Document(
        kind=pb.KIND_RECORD if extracted.kind == "record" else pb.KIND_FULL_TEXT,
        title=metadata.title,
        authors=metadata.authors,
        year=metadata.year,
        doi=metadata.doi,
        abstract=metadata.abstract,
        language=metadata.language,
        venue=metadata.venue,
        url=metadata.url,
        date=metadata.date,
        pages=extracted.pages,
        place=extracted.place,
        fields=other_fields(extracted),
        references=extracted.references,
        warnings=extracted.warnings,
        imported_decision=extracted.label or "",
        imported_exclusion_reason=extracted.exclusion_reason,
        imported_note=extracted.note,
    )
    set_text(document, extracted.text, extracted.sentences)
    return document


def from_message(document: pb.Document) -> Extracted:
    """As much of a stored document as it takes to recognise it."""
    metadata = Metadata(
        title=document.title,
        authors=list(document.authors),
        year=document.year or None,
        doi=document.doi,
        abstract=document.abstract,
        venue=document.venue,
    )
    return Extracted(
        kind="record" if document.kind == pb.KIND_RECORD else "full_text",
        metadata=metadata,
        text=document.text.content,
        sentences=[],
        fields=dict(document.fields),
    )


def set_text(document: pb.Document, content: str, sentences: list[Sentence]) -> None:
    starts, ends, pages, in_references = zip(*sentences, strict=True) if sentences else [()] * 4
    text = pb.Text(
        content=content, starts=starts, ends=ends, pages=pages, in_references=in_references
    )
    document.text.CopyFrom(text)
    document.revision = blake2b(text.SerializeToString(), digest_size=8).hexdigest()
