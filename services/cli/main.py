"""The `greyling` command. A command imports what it needs when it runs, so `--help` is quick."""

import sys

import typer

from ..common.errors import GreylingError
from .dedup import dedup
from .export import export
from .extract import extract
from .search import search
from .serve import serve, token
from .tag import tag
from .upload import upload

app = typer.Typer(
    help="A research portal that learns from the scholars who use it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (serve, token, upload, search, export, extract, dedup, tag):
    app.command()(command)


def main() -> None:
    try:
        app()
    except (GreylingError, OSError) as error:
        sys.exit(f"greyling: {error}")
