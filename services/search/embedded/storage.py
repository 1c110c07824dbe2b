"""The index's own SQLite file, so that bulk indexing never holds the main database's lock."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..words import TOKENISER_VERSION

# Raise the first number when the tables, the folding of words or the eras change.
_FORMAT = 2 * 10**6 + TOKENISER_VERSION

_SCHEMA = f"""
PRAGMA journal_mode = WAL;
BEGIN;
-- Every write raises `version` and stamps its rows with it, so a reader loads only what is new.
CREATE TABLE state (version INTEGER NOT NULL, is_complete INTEGER NOT NULL);
INSERT INTO state VALUES (0, FALSE);

-- A number is a position in the readers' arrays, and is never used again.
CREATE TABLE documents (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    collection_id TEXT NOT NULL,
    revision TEXT NOT NULL,
    citation BLOB NOT NULL
);
CREATE INDEX documents_by_collection ON documents (collection_id);
CREATE TABLE texts (number INTEGER PRIMARY KEY, sentences BLOB, text TEXT, words TEXT, stems TEXT);
CREATE TABLE mentions (number INTEGER PRIMARY KEY, mentions BLOB NOT NULL);

-- What can be filtered on and counted: a JSON list of values for each field and document.
CREATE TABLE facts (
    field TEXT, number INTEGER, version INTEGER NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (field, version, number), UNIQUE (field, number)
) WITHOUT ROWID;

-- Each collection has its own copy of an entity: its names and place may be private.
CREATE TABLE entities (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    collection_id TEXT NOT NULL,
    id TEXT NOT NULL,
    version INTEGER NOT NULL,
    entity BLOB NOT NULL,
    UNIQUE (collection_id, id)
);
CREATE INDEX entities_by_version ON entities (version);

-- Tokens are made in Python. The ascii tokeniser only splits them at the spaces.
CREATE VIRTUAL TABLE word_index USING fts5 (tokens, content='', columnsize=0, tokenize=ascii);
CREATE VIRTUAL TABLE stem_index
    USING fts5 (tokens, content='', columnsize=0, tokenize=ascii, detail=none);
CREATE VIRTUAL TABLE name_index
    USING fts5 (tokens, content='', columnsize=0, tokenize=ascii, detail=none);
PRAGMA user_version = {_FORMAT};
COMMIT;
"""

_PRAGMAS = """
PRAGMA secure_delete = ON;
PRAGMA journal_size_limit = 67108864;
"""


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=120, isolation_level=None, check_same_thread=False)
    connection.executescript(_PRAGMAS)
    return connection


def prepare(path: Path) -> None:
    """Starts afresh if the file is missing, unreadable or in another format."""
    if _format_of(path) != _FORMAT:
        path.parent.mkdir(parents=True, exist_ok=True)
        for suffix in ("", "-wal", "-shm"):
            path.with_name(path.name + suffix).unlink(missing_ok=True)
        with closing(connect(path)) as connection:
            connection.executescript(_SCHEMA)


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(connect(path)) as connection, connection:
        connection.execute("BEGIN IMMEDIATE")
        connection.execute("UPDATE state SET version = version + 1")
        yield connection


class Readers:
    """Connections are kept, since a new one would have to read the schema again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._idle: list[sqlite3.Connection] = []

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A transaction that sees the file as it is at its first statement."""
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = connect(self._path)
        connection.execute("BEGIN")
        try:
            yield connection
        finally:
            connection.rollback()
            self._idle.append(connection)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


def _format_of(path: Path) -> int | None:
    try:
        with closing(connect(path)) as connection:
            connection.execute("SELECT * FROM state")
            return int(connection.execute("PRAGMA user_version").fetchone()[0])
    except sqlite3.DatabaseError:
        return None
