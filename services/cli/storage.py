"""Opening the data folder."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..common.database import Database
from ..common.errors import Conflict, Unavailable
from ..common.migrations import migrate


@contextmanager
def open_database(folder: Path) -> Iterator[Database]:
    _create(folder)
    with closing(Database(folder / "greyling.sqlite")) as database:
        migrate(database)
        yield database


@contextmanager
def sole_use_of(folder: Path) -> Iterator[None]:
    _create(folder)
    try:
        held = FileLock(folder / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise Conflict(
            f"Another Greyling is serving {folder}. Stop it, or give --data another folder."
        ) from None
    with held:
        yield


def _create(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Unavailable(f"{folder} can't be the data folder: {error.strerror}.") from None
