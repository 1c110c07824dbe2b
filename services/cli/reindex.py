"""`greyling reindex`."""

import typer

from .client import DEFAULT_URL, Client, Token, Url


def reindex(url: Url = DEFAULT_URL, token: Token = "") -> None:
    """Have a running portal build its search index again. It needs an admin's token."""
    Client(url, token).call("POST", "/search/reindex")
    typer.echo("The index is being rebuilt. Searches go on meanwhile.")
