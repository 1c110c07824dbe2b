"""Ingest's tables."""

from typing import Any

import sqlalchemy as sa

from ..common.database import Serial, metadata


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, nullable=False, server_default="")


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False, server_default="0")


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _identity() -> tuple[sa.Column[Any], ...]:
    """A number that gives the order of arrival, and the id by which everyone else knows a row."""
    return (
        sa.Column("number", Serial, primary_key=True),
        sa.Column("id", sa.String, nullable=False, unique=True),
    )


collections = sa.Table(
    "collections",
    metadata,
    *_identity(),
    _text("name"),
    _text("entities"),
    sa.Column("created_at", sa.Float, nullable=False),
    _flag("multilingual"),
    _flag("deleted"),
    _count("document_count"),
    _count("characters"),
    _count("foreign_characters"),
    _count("cursor"),  # the number of the latest change to a document
)

sources = sa.Table(
    "sources",
    metadata,
    *_identity(),
    _text("collection_id"),
    _text("archive_id"),
    _text("external_id"),
    _text("uploader_id"),
    _text("name"),
    _text("blob"),
    _text("sha256"),
    _count("size"),
    sa.Column("uploaded_at", sa.Float, nullable=False),
    sa.Column("given", sa.JSON, nullable=False),  # the metadata that came with the upload
    _text("status"),  # processing, ready, failed or deleted
    _text("error"),
    _count("batches"),  # those stored, which a retry passes over
    _count("documents"),
    _count("members"),
    _count("failures"),
    _count("warnings"),
    _count("decisions"),
    sa.Index(None, "collection_id", "archive_id", "number"),
    sa.Index(None, "archive_id"),
)

problems = sa.Table(
    "source_problems",
    metadata,
    sa.Column("number", Serial, primary_key=True),
    _text("source_id"),
    _text("place"),
    _text("cause"),
    _flag("warning"),
    sa.Index(None, "source_id"),
)

# A deleted document keeps its row, emptied, as a tombstone.
documents = sa.Table(
    "documents",
    metadata,
    *_identity(),
    _text("collection_id"),
    _text("source_id"),
    _text("status"),  # as a source's
    _text("error"),
    _count("changed"),  # the collection's cursor when it last changed
    _text("kind"),
    _text("title"),
    sa.Column("authors", sa.JSON, nullable=False, server_default="[]"),
    sa.Column("year", sa.Integer),
    _text("doi"),
    _text("language"),
    _text("venue"),
    _text("url"),
    _text("date"),
    _flag("confirmed"),
    _text("place"),
    _count("pages"),
    _count("characters"),
    _text("revision"),  # empty while it has no text
    _text("duplicate_of"),
    _text("full_text_id"),
    _text("imported_decision"),
    sa.Index(None, "collection_id", "number"),
    sa.Index(None, "collection_id", "status", "number"),
    sa.Index(None, "collection_id", "changed"),
    sa.Index(None, "collection_id", "duplicate_of"),
    sa.Index(None, "source_id", "duplicate_of"),
)

# The bulky parts of a document, apart so that counting and listing stay quick. Each is a
# serialised `Document` with only some fields set, and is merged into the reply as it is.
contents = sa.Table(
    "document_contents",
    metadata,
    sa.Column("document_id", sa.String, primary_key=True),
    sa.Column("summary", sa.LargeBinary, nullable=False),  # abstract, warnings, imported notes
    sa.Column("text", sa.LargeBinary, nullable=False),
    sa.Column("fields", sa.LargeBinary, nullable=False),  # and references
)

# What people entered, which every new reading of the file spares.
edits = sa.Table(
    "document_edits",
    metadata,
    sa.Column("document_id", sa.String, primary_key=True),
    sa.Column("metadata", sa.JSON, nullable=False),
)

fingerprints = sa.Table(
    "fingerprints",
    metadata,
    sa.Column("document_id", sa.String, primary_key=True),
    _text("collection_id"),
    # New: to be matched. Alone: matched in vain. Settled: a group or a person has placed it.
    sa.Column("state", sa.String, nullable=False, server_default="new"),
    sa.Column("fingerprint", sa.Text),  # null until it is taken, and again after an edit
    sa.Column("keys", sa.LargeBinary),
    sa.Index(None, "collection_id", "state"),
)
