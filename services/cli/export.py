"""`greyling export`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..common.errors import InvalidInput, NotFound
from .client import DEFAULT_URL, Client, Token, Url, printable

_FORMATS = {".ris": "ris", ".xlsx": "xlsx", ".bib": "bibtex"}


def export(
    review: Annotated[
        str, typer.Argument(help="Its id, or part of its question, if you have several.")
    ] = "",
    collection: Annotated[
        str, typer.Option("--collection", "-c", help="Look only in this one.")
    ] = "",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", dir_okay=False, show_default="standard output")
    ] = None,
    format: Annotated[
        Literal["csv", "ris", "xlsx", "bibtex"] | None,
        typer.Option(show_default="by the output's ending, or csv"),
    ] = None,
    decision: Annotated[
        Literal["relevant", "irrelevant", "maybe"] | None,
        typer.Option(help="Only these documents."),
    ] = None,
    url: Url = DEFAULT_URL,
    token: Token = "",
) -> None:
    """Write a review's documents with their decisions, notes and rank."""
    client = Client(url, token)
    params = {"format": format or _FORMATS.get(output.suffix.lower() if output else "", "csv")}
    if decision:
        params["decision"] = decision
    path = f"/reviews/{_review_id(client, review, collection)}/export"
    content = client.send("GET", path, params=params).content
    if output:
        output.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)


def _review_id(client: Client, wanted: str, collection: str) -> str:
    joined = [item["id"] for item in client.items("/collections") if item["role"] != "public"]
    found = {
        review["id"]: review["question"]
        for collection_id in ([client.collection_id(collection)] if collection else joined)
        for review in client.items(f"/collections/{collection_id}/reviews")
        if wanted == review["id"] or wanted.casefold() in review["question"].casefold()
    }
    if not found:
        raise NotFound(
            f"You have no review that matches {wanted!r}." if wanted else "You have no review."
        )
    if len(found) > 1:
        choices = "".join(f"\n  {id_}  {printable(question)}" for id_, question in found.items())
        raise InvalidInput(f"Name one of these reviews:{choices}")
    return str(next(iter(found)))
