"""`greyling serve` and `greyling token`."""

from pathlib import Path
from typing import Annotated

import typer

Data = Annotated[
    Path | None,
    typer.Option(help="The folder that holds everything stored.", show_default="greyling-data"),
]


def serve(
    data: Data = None,
    host: Annotated[str | None, typer.Option(help="Listen here.", show_default="127.0.0.1")] = None,
    port: Annotated[
        int | None, typer.Option(help="0 takes any free one.", show_default="8000")
    ] = None,
    demo: Annotated[
        bool, typer.Option("--demo", help="Add a fictional sample collection.")
    ] = False,
) -> None:
    """Run the portal, and print a link that signs the admin in once."""
    from .server import run
    from .settings import read_settings

    run(read_settings(data=data, host=host, port=port), demo=demo)


def token(data: Data = None) -> None:
    """Print a new API token for the admin, creating the admin if there is none."""
    from ..gateway.accounts import credentials, users
    from .settings import read_settings
    from .storage import open_database

    with open_database(read_settings(data=data).data) as database, database.write() as tx:
        issued = credentials.issue(
            tx, credentials.Kind.TOKEN, users.ensure_admin(tx), "Command line"
        )
    print(issued.secret)
