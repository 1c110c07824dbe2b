"""The database that holds every service's tables. A service touches only its own."""

import threading
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from sqlalchemy import (
    URL,
    BigInteger,
    Connection,
    Executable,
    Integer,
    MetaData,
    Table,
    create_engine,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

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

# A key that counts up. On SQLite only INTEGER does, and it has 64 bits.
Serial = BigInteger().with_variant(Integer, "sqlite")


class Database(ABC):
    """To one service it looks as if there were a single writer, on SQLite and PostgreSQL alike."""

    def __init__(self, url: URL, **options: Any) -> None:
        # Parameters hold users' text, and errors are logged.
        self._engine = create_engine(url, hide_parameters=True, **options)
        # Waiting here costs no connection, and ends at once, where SQLite would sleep and poll.
        self._writer = threading.Lock()
        self._listeners: defaultdict[str, list[threading.Event]] = defaultdict(list)

    @abstractmethod
    def _begin_reading(self, tx: Connection) -> None: ...

    @abstractmethod
    def _begin_writing(self, tx: Connection) -> None: ...

    @abstractmethod
    def _outage(self, error: DBAPIError) -> str | None:
        """What to tell the user, if the fault is the database's and not the statement's."""

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A consistent snapshot. It never waits for a writer."""
        with self._connection() as tx:
            self._begin_reading(tx)
            yield tx

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that commits when the block ends. Keep it short, and never nest it."""
        channels: set[str] = set()
        with self._writer, self._connection() as tx:
            self._begin_writing(tx)
            tx.info["channels"] = channels
            yield tx
            tx.commit()
        for channel in channels:
            for listener in self._listeners[channel]:
                listener.set()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as tx:
                yield tx
        except PoolTimeout as error:
            raise Unavailable("The database is not answering just now.") from error
        except DBAPIError as error:
            if outage := self._outage(error):
                raise Unavailable(outage) from error
            raise

    def listen(self, channel: str, listener: threading.Event) -> None:
        """Has `listener` set whenever this process commits a notification of `channel`."""
        self._listeners[channel].append(listener)

    def close(self) -> None:
        self._engine.dispose()


def notify(tx: Connection, channel: str) -> None:
    tx.info["channels"].add(channel)


def insert_new(tx: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> int:
    """Inserts the rows whose keys are not there yet, and says how many those were."""
    if not rows:
        return 0
    statement = _insert(tx.dialect.name, table).on_conflict_do_nothing()
    return tx.execute(statement.execution_options(preserve_rowcount=True), rows).rowcount


def upsert(tx: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Inserts the rows; where a primary key is taken, sets the columns given."""
    if rows:
        tx.execute(_upsert(tx.dialect.name, table, tuple(rows[0])), rows)


@cache  # building a statement takes several times as long as running it
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> Executable:
    statement = _insert(dialect, table)
    given = {name: statement.excluded[name] for name in columns}
    return statement.on_conflict_do_update(index_elements=table.primary_key, set_=given)


def _insert(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
