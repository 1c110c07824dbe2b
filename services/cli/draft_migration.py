"""`make migration`: drafts the migration that takes the database to the tables as now defined."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic import command

from ..common.migrations import configured
from .adapters import open_database
from .settings import read_settings


def draft(message: str) -> None:
    import_module(".wiring", __package__)  # and with it every service's tables
    with (
        TemporaryDirectory() as folder,
        open_database(read_settings(data=folder, database_url="")) as database,
        database.write() as tx,
    ):
        config = configured(tx)
        number = (
            len(list(Path(config.get_main_option("script_location", "")).glob("versions/*.py"))) + 1
        )
        command.revision(config, message, autogenerate=True, rev_id=f"{number:04}")


if __name__ == "__main__":
    draft(sys.argv[1])
