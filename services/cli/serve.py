"""`greyling serve` and `greyling token`."""

import os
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
    role: Annotated[
        str | None,
        typer.Option(
            help="Run one service of a cluster: gateway, ingest, embedder, learner, ner or search."
        ),
    ] = None,
    demo: Annotated[
        bool, typer.Option("--demo", help="Add a fictional sample collection.")
    ] = False,
) -> None:
    """Run the portal, and print a link that signs the admin in once."""
    # Read when NumPy is imported. Its idle threads spin, and would take the cores from torch's.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from .server import run
    from .settings import read_settings

    run(read_settings(data=data, host=host, port=port, role=role), demo=demo)


def token(
    data: Data = None,
    link: Annotated[
        bool, typer.Option("--link", help="Print a one-time sign-in link instead.")
    ] = False,
    port: Annotated[
        int | None, typer.Option(help="The portal's, for the link.", show_default="8000")
    ] = None,
) -> None:
    """Print a new API token for the admin, creating the admin if there is none."""
    from ..gateway.accounts import credentials, users
    from .adapters import open_database
    from .settings import read_settings

    settings = read_settings(data=data, port=port)
    with open_database(settings) as database, database.write() as tx:
        admin = users.ensure_admin(tx)
        if link:
            url = settings.public_url or f"http://127.0.0.1:{settings.port}"
            printed = credentials.sign_in_link(tx, admin, url)
        else:
            printed = credentials.issue(tx, credentials.Kind.TOKEN, admin, "Command line").secret
    print(printed)
