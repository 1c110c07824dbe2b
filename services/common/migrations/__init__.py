"""The database's history, as Alembic migrations. `make migration` drafts the next one."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from ..database import Database
from ..errors import Conflict


def migrate(database: Database) -> None:
    """Brings the tables up to date, in one transaction."""
    with database.write() as tx:
        config = configured(tx)
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        if MigrationContext.configure(tx).get_current_revision() not in {None, *known}:
            raise Conflict(
                "This data folder was written by a newer Greyling. Upgrade Greyling to open it."
            )
        command.upgrade(config, "head")


def configured(tx: Connection) -> Config:
    config = Config(attributes={"connection": tx})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config
