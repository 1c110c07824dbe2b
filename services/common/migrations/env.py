"""Alembic runs this file by its path, which is why it can't import relatively."""

from importlib import import_module

from alembic import context

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=import_module("greyling.common.database").metadata,
    render_as_batch=True,  # SQLite can alter little of a table in place
)
context.run_migrations()
