"""The database of a cluster."""

from zlib import crc32

from sqlalchemy import Connection, func, make_url, select
from sqlalchemy.exc import DBAPIError, OperationalError

from .database import Database

# A replica that freezes in mid-write must not hold its service's lock for ever.
_FROZEN_WRITER = "30s"


class Postgres(Database):
    """The replicas of one service write in turn. Other services don't wait for them."""

    def __init__(self, url: str, service: str) -> None:
        super().__init__(
            make_url(url).set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": 10, "tcp_user_timeout": 30_000},
            pool_size=5,
            max_overflow=10,
            pool_pre_ping=True,
        )
        self._lock_key = crc32(f"greyling {service}".encode())

    def _begin_reading(self, tx: Connection) -> None:
        tx.execution_options(isolation_level="REPEATABLE READ")

    def _begin_writing(self, tx: Connection) -> None:
        patience = func.set_config("idle_in_transaction_session_timeout", _FROZEN_WRITER, True)
        tx.execute(select(patience, func.pg_advisory_xact_lock(self._lock_key)))

    def _outage(self, error: DBAPIError) -> str | None:
        if isinstance(error, OperationalError) or error.connection_invalidated:
            return f"The database can't be used just now: {str(error.orig).splitlines()[0]}"
        return None
