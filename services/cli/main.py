"""The `greyling` command. A command imports what it needs when it runs, so `--help` is quick."""

import sys

import typer

from ..common.errors import GreylingError
from .dedup import dedup
from .extract import extract
from .serve import serve, token

app = typer.Typer(
    help="A research portal that learns from the scholars who use it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (serve, token, extract, dedup):
    app.command()(command)


def main() -> None:
    try:
        app()
    except GreylingError as error:
        sys.exit(f"greyling: {error}")
