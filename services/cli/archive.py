"""The backup format: a ZIP of all the tables, as one SQLite file, and of all the blobs.

It is the same whichever database and store it came from, so it restores into any.
"""

import json
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa
from sqlalchemy import Connection

from ..common import jobs
from ..common.blobs import Blobs
from ..common.database import Database, metadata
from ..common.errors import Conflict, InvalidInput, NotFound, Unavailable
from ..common.events import outbox
from ..common.migrations import migrate
from ..common.sqlite import Sqlite
from . import wiring  # noqa: F401  (defines every service's tables)

_TABLES, _CONTENTS, _BLOBS = "tables.sqlite", "contents.json", "blobs/"
_TRIES = 5


def write_archive(path: Path, database: Database, blobs: Blobs) -> None:
    """Safe while the portal serves. The file appears only once it is whole."""
    with TemporaryDirectory(dir=path.parent) as scratch:
        draft, tables = Path(scratch, "draft.zip"), Path(scratch, _TABLES)
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w") as archive:
            with (
                _snapshot(archive, database, blobs) as (source, keys),
                _opened(tables) as copy,
                copy.write() as target,
            ):
                _copy_rows(source, target)
            archive.write(tables, _TABLES, zipfile.ZIP_DEFLATED, compresslevel=1)
            archive.writestr(_CONTENTS, json.dumps({"blobs": keys}))
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def _snapshot(
    archive: zipfile.ZipFile, database: Database, blobs: Blobs
) -> Iterator[tuple[Connection, list[str]]]:
    """A moment in the database, and the keys of all the blobs of that moment, now archived.

    A blob is stored before a row names it and deleted after none does. So those listed just before
    and just after the moment cover it, unless one is deleted before we have it; then we try again.
    """
    _add_blobs(archive, blobs, blobs.keys())  # the bulk, so that each try is short
    for _ in range(_TRIES):
        before = blobs.keys()
        with database.read() as tx:
            tx.execute(outbox.select().limit(1))  # a snapshot begins with its first read
            keys = sorted({*before, *blobs.keys()})
            if _add_blobs(archive, blobs, keys):
                yield tx, keys
                return
    raise Unavailable("Files kept being deleted during the backup. Try again when that is over.")


def _add_blobs(archive: zipfile.ZipFile, blobs: Blobs, keys: list[str]) -> bool:
    """Adds those that the archive lacks, and says whether all of them were still there."""
    archived, complete = set(archive.namelist()), True
    for key in keys:
        if _BLOBS + key not in archived:
            try:
                with blobs.local(key) as path:
                    archive.write(path, _BLOBS + key)
            except NotFound, FileNotFoundError:
                complete = False
    return complete


def read_archive(path: Path, database: Database, blobs: Blobs) -> None:
    """Fills an empty portal. Its tables fill all at once, and last, so a failure can be retried."""
    with database.read() as tx:
        if any(tx.execute(table.select().limit(1)).first() for table in metadata.sorted_tables):
            raise Conflict("This portal already holds data. Restore into a new folder or database.")
    try:
        with (
            zipfile.ZipFile(path) as archive,
            TemporaryDirectory() as scratch,
            _opened(Path(archive.extract(_TABLES, scratch))) as copy,
            copy.read() as source,
        ):
            for key in json.loads(archive.read(_CONTENTS))["blobs"]:
                with archive.open(_BLOBS + key) as file:
                    blobs.write(key, iter(partial(file.read, 2**20), b""))
            with database.write() as target:
                _copy_rows(source, target)
                _resume(target)
    except (zipfile.BadZipFile, zlib.error, KeyError) as error:
        raise InvalidInput(f"{path} is not a whole Greyling backup: {error}") from None


@contextmanager
def _opened(path: Path) -> Iterator[Database]:
    """Migrating it is what lets an older version's backup be restored."""
    with closing(Sqlite(path)) as database:
        migrate(database)
        yield database


def _copy_rows(source: Connection, target: Connection) -> None:
    for table in metadata.sorted_tables:
        rows = source.execute(table.select(), execution_options={"yield_per": 200})
        for batch in rows.mappings().partitions(200):
            target.execute(table.insert(), [dict(row) for row in batch])


def _resume(tx: Connection) -> None:
    """The workers and broker that had work in hand are gone, and new ids must follow the old."""
    jobs.release_all(tx)
    tx.execute(outbox.update().values(relay_after=0))
    if tx.dialect.name == "postgresql":
        for table in metadata.sorted_tables:
            if (key := table.autoincrement_column) is not None:
                sequence = sa.func.pg_get_serial_sequence(table.name, key.name)
                tx.execute(sa.select(sa.func.setval(sequence, sa.func.max(key))))
