"""The `greyling` command. A command imports what it needs when it runs, so `--help` is quick."""

import gc
import os
import sys

import typer

from ..common.errors import GreylingError
from . import ner
from .backup import backup, restore
from .dedup import dedup
from .entities import gazetteer
from .export import export
from .extract import extract
from .migrate import migrate
from .reindex import reindex
from .search import search
from .serve import serve, token
from .simulate import simulate
from .tag import tag
from .upload import upload

app = typer.Typer(
    help="A research portal that learns from the scholars who use it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    *(serve, token),
    *(upload, search, export),
    *(extract, dedup, tag, simulate),
    *(backup, restore, migrate, reindex),
):
    app.command()(command)
app.add_typer(ner.app, name="ner")
app.add_typer(gazetteer, name="gazetteer")


def main() -> None:
    # Torch's threads spin while they wait for each other. At the default, 300,000 turns, a single
    # busy core elsewhere makes a model several times slower.
    os.environ.setdefault("GOMP_SPINCOUNT", "2000")
    gc.set_threshold(20_000)  # at the default, collecting is a fifth of importing the libraries
    try:
        app()
    except (GreylingError, OSError) as error:
        sys.exit(f"greyling: {error}")
