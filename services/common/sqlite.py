"""The database of an embedded portal: one file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import DBAPIError

from .database import Database
from .errors import DISK_FULL, is_disk_full

_PRAGMAS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;  -- what was acknowledged survives a power cut too
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;  -- a deleted document's text must not linger in free pages
PRAGMA journal_size_limit = 67108864;
"""


class Sqlite(Database):
    def __init__(self, path: Path) -> None:
        super().__init__(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": 30, "isolation_level": None},
            pool_size=16,
            max_overflow=-1,
        )
        event.listen(self._engine, "connect", _prepare)
        self._path = path

    def empty_log(self) -> None:
        """Deleted text lingers in the write-ahead log until then. Readers put it off."""
        with self._writer, closing(sqlite3.connect(self._path, timeout=0)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _begin_reading(self, tx: Connection) -> None:
        tx.exec_driver_sql("BEGIN")

    def _begin_writing(self, tx: Connection) -> None:
        tx.exec_driver_sql("BEGIN IMMEDIATE")

    def _outage(self, error: DBAPIError) -> str | None:
        return DISK_FULL if is_disk_full(error.orig) else None


def _prepare(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript(_PRAGMAS)
    # SQLite's own knows only ASCII, where PostgreSQL's knows every alphabet.
    connection.create_function("lower", 1, lambda text: text and text.lower(), deterministic=True)
