import sqlalchemy as sa

from ...common.database import metadata

users = sa.Table(
    "users",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("name", sa.String, nullable=False),
    # Someone whom a provider or another portal vouches for has an identity instead of a username.
    sa.Column("username", sa.String, unique=True),
    sa.Column("identity", sa.String, unique=True),
    sa.Column("password_hash", sa.String),
    sa.Column("admin", sa.Boolean, nullable=False, default=False),
    sa.Column("disabled", sa.Boolean, nullable=False, default=False),
)

credentials = sa.Table(
    "credentials",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("digest", sa.String, nullable=False, unique=True),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("user_id", sa.ForeignKey(users.c.id), nullable=False, index=True),
    sa.Column("label", sa.String, nullable=False),
    sa.Column("created", sa.Float, nullable=False),
    sa.Column("expires", sa.Float),
)

members = sa.Table(
    "members",
    metadata,
    sa.Column("collection_id", sa.String, primary_key=True),
    sa.Column("user_id", sa.ForeignKey(users.c.id), primary_key=True, index=True),
    sa.Column("role", sa.Integer, nullable=False),
    sa.Column("expert", sa.Boolean, nullable=False),
)

# The membership that an invitation's credential stands for.
invitations = sa.Table(
    "invitations",
    metadata,
    sa.Column("id", sa.ForeignKey(credentials.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("collection_id", sa.String, nullable=False, index=True),
    sa.Column("role", sa.Integer, nullable=False),
    sa.Column("expert", sa.Boolean, nullable=False),
)

publications = sa.Table(
    "publications",
    metadata,
    sa.Column("collection_id", sa.String, primary_key=True),
    sa.Column("originals", sa.Boolean, nullable=False),
)
