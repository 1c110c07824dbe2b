"""`greyling backup` and `greyling restore`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ..common.errors import NotFound
from .serve import Data


def backup(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="The ZIP file to write.")],
    data: Data = None,
) -> None:
    """Write everything that a portal holds to one file. The portal may be running."""
    from ..common.migrations import require_current
    from .adapters import DATABASE_FILE, blobs_of, database_of
    from .archive import write_archive
    from .settings import read_settings

    settings = read_settings(data=data)
    if not settings.database_url and not (settings.data / DATABASE_FILE).exists():
        raise NotFound(f"{settings.data} is not a Greyling data folder. Name one with --data.")
    with closing(database_of(settings)) as database:
        require_current(database)
        write_archive(file, database, blobs_of(settings))
    print(f"Wrote {file} ({file.stat().st_size / 2**20:,.1f} MiB).")


def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)], data: Data = None
) -> None:
    """Fill a new data folder, or a cluster's empty database and store, from a backup."""
    from ..common.migrations import migrate
    from .adapters import blobs_of, database_of, sole_use_of
    from .archive import read_archive
    from .settings import read_settings

    settings = read_settings(data=data)
    with sole_use_of(settings.data), closing(database_of(settings)) as database:
        migrate(database)
        read_archive(file, database, blobs_of(settings))
    print("Restored. The search index fills again when the portal starts.")
