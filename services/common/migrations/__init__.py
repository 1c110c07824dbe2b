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
        _known_revision(tx)
        command.upgrade(configured(tx), "head")


def require_current(database: Database) -> None:
    """For a replica, which leaves migrating to `greyling migrate`."""
    with database.read() as tx:
        head = ScriptDirectory.from_config(configured(tx)).get_current_head()
        if _known_revision(tx) != head:
            raise Conflict("The database's tables are not up to date. Run `greyling migrate`.")


def _known_revision(tx: Connection) -> str | None:
    scripts = ScriptDirectory.from_config(configured(tx)).walk_revisions()
    revision = MigrationContext.configure(tx).get_current_revision()
    if revision is not None and revision not in [script.revision for script in scripts]:
        raise Conflict("This data was written by a newer Greyling. Upgrade Greyling to open it.")
    return revision


def configured(tx: Connection) -> Config:
    config = Config(attributes={"connection": tx})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config
