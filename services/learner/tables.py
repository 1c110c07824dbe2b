"""The learner's tables. People entered `reviews` and `entries`; the rest can be derived again."""

import sqlalchemy as sa

from ..common.database import metadata


def _part_of(parent: str, primary_key: bool = False) -> sa.Column[str]:
    owner = sa.ForeignKey(f"learner_{parent}s.id", ondelete="CASCADE")
    return sa.Column(f"{parent}_id", owner, primary_key=primary_key, nullable=False)


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, nullable=False, default="")


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, nullable=False, default=0)


# Only collections that have, or once had, a review.
collections = sa.Table(
    "learner_collections",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    _number("last_change"),  # counts the transactions that changed its documents
    _text("encoder"),
)

documents = sa.Table(
    "learner_documents",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    _part_of("collection"),
    _number("change"),
    _number("arrival"),  # the change that brought its text, or that split it from a duplicate
    _text("revision"),  # empty once it is deleted
    _text("title"),
    _text("keywords"),
    _text("duplicate_of"),
    sa.Column("nearly_textless", sa.Boolean, nullable=False, default=False),
    sa.Column("imported", sa.JSON(none_as_null=True)),  # the decision that came in its file
    _text("shard"),  # the blob that holds its sentence vectors
    _text("next_shard"),  # the same, while the collection is being moved to another encoder
    sa.Index(None, "collection_id", "change"),
    sa.Index(None, "collection_id", "shard"),
)

reviews = sa.Table(
    "learner_reviews",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    _part_of("collection"),
    sa.Column("terms", sa.JSON, nullable=False),  # the `Review` message
    sa.Column("created_at", sa.Float, nullable=False),
    _number("version"),  # counts changes to its terms and to their vectors
    _number("last_entry"),
    # The change that a corpus must have reached for screening to begin. Null until it is known.
    sa.Column("ready_at", sa.Integer),
    _text("sought_encoder"),
    sa.Column("sought_vectors", sa.LargeBinary),
    sa.Index(None, "collection_id"),
)

# Append-only. The columns are those of `screening.ledger.Entry`.
entries = sa.Table(
    "learner_entries",
    metadata,
    _part_of("review", primary_key=True),
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("document_id", sa.String, nullable=False, index=True),
    _text("user_id"),
    _text("decision"),
    _text("origin"),
    _number("undoes"),
    _text("note"),
    _text("exclusion_reason"),
    sa.Column("reasons", sa.JSON, nullable=False),
    _text("method"),
    _number("ranked_up_to"),
    sa.Column("decided_at", sa.Float, nullable=False),
    sa.Column("request_id", sa.String, index=True),
)

# The one document that each reviewer has open, and how it came to be served.
claims = sa.Table(
    "learner_claims",
    metadata,
    _part_of("review", primary_key=True),
    sa.Column("user_id", sa.String, primary_key=True),
    _text("document_id"),
    _number("version"),
    _text("method"),
    _number("ranked_up_to"),
    sa.Column("expires_at", sa.Float, nullable=False),
)

# The live HBM of a shared review, or of each reviewer in a blind one.
models = sa.Table(
    "learner_models",
    metadata,
    _part_of("review", primary_key=True),
    sa.Column("user_id", sa.String, primary_key=True),
    _text("encoder"),
    sa.Column("trained_at", sa.Float, nullable=False),
)
