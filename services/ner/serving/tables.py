"""The entity service's tables. A condition is a study's, or empty for the collection itself."""

from typing import Any

import sqlalchemy as sa

from ...common.database import Serial, metadata


def _column(name: str, kind: Any = sa.String, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def _within(table: str, name: str, **options: Any) -> sa.Column[Any]:
    """A reference by which a row goes when its collection or document does."""
    return sa.Column(name, sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


def _collection(**options: Any) -> sa.Column[Any]:
    return _within("ner_collections", "collection_id", nullable=False, **options)


def _document(**options: Any) -> sa.Column[Any]:
    return _within("ner_documents", "document_id", **options)


# What people entered.

collections = sa.Table(
    "ner_collections",
    metadata,
    _column("id", primary_key=True),
    _column("preset"),  # this and the next are copies of ingest's
    _column("multilingual", sa.Boolean),
    sa.Column("types", sa.JSON(none_as_null=True)),  # names and descriptions; null for the preset's
    _column("plain", sa.Boolean),
    _column("tag_records", sa.Boolean, default=False),
    # Counts the writes that bear on mentions, so that a slow writer can tell that it is late.
    _column("counter", sa.BigInteger, default=0),
)

# Append-only: an undo is a row that names the answer it takes back.
answers = sa.Table(
    "ner_answers",
    metadata,
    _column("sequence", Serial, primary_key=True),
    _column("id", unique=True),
    _collection(index=True),
    _document(nullable=False, index=True),
    _column("question_id", index=True),  # empty unless the whole sentence was dealt with
    _column("text", sa.Text),
    _column("language"),
    sa.Column("verdict", sa.LargeBinary),  # null for a skip or an undo
    _column("has_rules", sa.Boolean, default=False),
    _column("kept_aside", sa.Boolean, default=False),
    sa.Column("undoes", sa.String, index=True),
    _column("user_id"),
    _column("expert", sa.Boolean),
    _column("condition"),
    _column("created", sa.Float),
    sqlite_autoincrement=True,
)

links = sa.Table(
    "ner_links",
    metadata,
    _column("sequence", Serial, primary_key=True),
    _collection(index=True),
    _document(index=True),  # null for the whole collection
    _column("subject"),  # "link" and a name's id, or "point" and an entity's
    _column("entity", sa.LargeBinary),
    _column("user_id"),
    _column("expert", sa.Boolean),
    sqlite_autoincrement=True,
)

files = sa.Table(
    "ner_files",
    metadata,
    _column("id", primary_key=True),
    _collection(index=True),
    _column("kind"),
    _column("name"),
    _column("entries", sa.Integer),
    _column("warnings", sa.JSON),
    _column("created", sa.Float),
)

participants = sa.Table(
    "ner_participants",
    metadata,
    _collection(primary_key=True),
    _column("user_id", primary_key=True),
    _column("condition"),
)

# What is derived.

documents = sa.Table(
    "ner_documents",
    metadata,
    _column("id", primary_key=True),
    _collection(),
    _column("revision"),
    _column("record", sa.Boolean),
    _column("opened", sa.Boolean, default=False),
    _column("stale", sa.Boolean, default=True),
    # Counts the reasons to tag it again. A result is stored only if none came up meanwhile.
    _column("edition", sa.Integer, default=0),
    sa.Index(None, "collection_id", "stale", "record"),
)

taggings = sa.Table(
    "ner_taggings",
    metadata,
    _document(primary_key=True),
    _column("doubts", sa.JSON),
    _column("found", sa.LargeBinary),  # a Tagging: the machine's alone
    _column("final", sa.LargeBinary),  # and with people's work laid over it
)

# Which names each document mentions, to find the documents that a corrected link touches.
names = sa.Table(
    "ner_names",
    metadata,
    _document(primary_key=True),
    _column("name_id", primary_key=True),
    _column("collection_id"),
    _column("entity_id"),
    _column("name"),
    _column("mentions", sa.Integer),
    _column("unlocated", sa.Boolean),
    sa.Index(None, "collection_id", "entity_id"),
    sa.Index(None, "collection_id", "name_id"),
)

questions = sa.Table(
    "ner_questions",
    metadata,
    _column("id", primary_key=True),
    _collection(index=True),
    _document(nullable=False, index=True),
    _column("condition"),
    _column("sentence", sa.Integer),
    _column("start", sa.Integer),
    _column("text", sa.Text),
    _column("suggested", sa.JSON),
)

# The questions chosen for a document or, where `scope` is empty, for the collection's queue.
sittings = sa.Table(
    "ner_sittings",
    metadata,
    _collection(primary_key=True),
    _column("scope", primary_key=True),
    _column("condition", primary_key=True),
    _column("question_ids", sa.JSON),
    _column("stale", sa.Boolean),
)

models = sa.Table(
    "ner_models",
    metadata,
    _collection(primary_key=True),
    _column("condition", primary_key=True),
    _column("version", sa.Integer, primary_key=True),
    _column("blob"),
    _column("encoder"),
    _column("trained_on", sa.Integer),
    _column("kept_aside", sa.Integer),
    *(sa.Column(name, sa.Float) for name in ("precision", "recall", "f1", "previous_f1")),
    _column("accepted", sa.Boolean),
    _column("created", sa.Float),
)

tracks = sa.Table(
    "ner_tracks",
    metadata,
    _collection(primary_key=True),
    _column("condition", primary_key=True),
    _column("live_version", sa.Integer, default=0),
    _column("trained_up_to", sa.BigInteger, default=0),  # an answer's sequence
)
