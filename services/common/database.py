"""The database that holds every service's tables. A service touches only its own."""

import sqlite3
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, MetaData, Table, create_engine, event
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import OperationalError

from .errors import Unavailable

# Migrations can only alter a constraint that has a name.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

_PRAGMAS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;  -- what was acknowledged survives a power cut too
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;  -- a deleted document's text must not linger in free pages
PRAGMA journal_size_limit = 67108864;
"""


class Database:
    def __init__(self, path: Path) -> None:
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": 30, "isolation_level": None},
            pool_size=16,
            max_overflow=-1,
            hide_parameters=True,  # they hold users' text, and errors are logged
        )
        event.listen(self._engine, "connect", lambda raw, _: raw.executescript(_PRAGMAS))
        # SQLite makes a second writer sleep and poll; on a lock it goes on at once.
        self._writer = threading.Lock()
        self._listeners: defaultdict[str, list[threading.Event]] = defaultdict(list)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A consistent snapshot. It never waits for a writer."""
        with self._engine.connect() as tx:
            tx.exec_driver_sql("BEGIN")
            yield tx

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that commits when the block ends. Keep it short, and never nest it."""
        channels: set[str] = set()
        try:
            with self._writer, self._engine.begin() as tx:
                tx.exec_driver_sql("BEGIN IMMEDIATE")
                tx.info["channels"] = channels
                yield tx
        except OperationalError as error:
            if getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
                raise Unavailable("The disk is full. Free some space and try again.") from error
            raise
        for channel in channels:
            for listener in self._listeners[channel]:
                listener.set()

    def listen(self, channel: str, listener: threading.Event) -> None:
        """Has `listener` set whenever a transaction that notified `channel` commits."""
        self._listeners[channel].append(listener)

    def close(self) -> None:
        self._engine.dispose()


def notify(tx: Connection, channel: str) -> None:
    tx.info["channels"].add(channel)


def insert_new(tx: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> int:
    """Inserts the rows whose keys are not there yet, and says how many those were."""
    return tx.execute(insert(table).on_conflict_do_nothing(), rows).rowcount if rows else 0


def upsert(tx: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Inserts the rows; where a primary key is taken, sets the columns given."""
    if rows:
        statement = insert(table)
        given = {name: statement.excluded[name] for name in rows[0]}
        tx.execute(
            statement.on_conflict_do_update(index_elements=table.primary_key, set_=given), rows
        )
