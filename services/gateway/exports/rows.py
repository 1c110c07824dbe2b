"""A document as named values. The names are the ones that our importer reads back."""

from greyling_proto.v1.ingest_pb2 import Document

Row = dict[str, str]


def row_of(document: Document, **more: str) -> Row:
    """The citation, then `more`, then whatever else the record had in its own file."""
    row = {
        "title": document.title,
        "authors": _joined(list(document.authors)),
        "year": str(document.year) if document.HasField("year") else "",
        "doi": document.doi,
        "abstract": document.abstract,
        "venue": document.venue,
        "url": document.url,
        "language": document.language,
        **more,
    }
    ours = row.copy()
    for name, value in sorted(document.fields.items()):
        # ASReview ignores the case of headings, and two alike would confuse it.
        if name.lower() not in ours:
            row.setdefault(name, value)
        elif value != ours[name.lower()]:
            row[as_original(name)] = value
    return row


def as_original(name: str) -> str:
    """The name for an original field whose own is taken."""
    return f"{name} (original)"


def authors_of(row: Row) -> list[str]:
    return [name.strip() for name in row.get("authors", "").split(";") if name.strip()]


def _joined(authors: list[str]) -> str:
    # With no semicolon in sight, "Food and Agriculture Organization" would be read as two.
    ambiguous = len(authors) == 1 and (" and " in authors[0] or authors[0].count(",") > 1)
    return "; ".join(authors) + (";" if ambiguous else "")
