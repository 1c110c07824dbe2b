"""`greyling gazetteer add`, `ner import` and `ner export`: clients of a running portal."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from .client import DEFAULT_URL, Client, Token, Url

gazetteer = typer.Typer(help="A collection's gazetteers.", no_args_is_help=True)

Files = Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, metavar="FILE...")]
Collection = Annotated[str, typer.Option("--collection", "-c", help="The collection's name or id.")]


@gazetteer.command("add")
def add_gazetteer(
    files: Files,
    collection: Collection,
    type: Annotated[
        str, typer.Option(help="The type of every entry; without it, the file must say.")
    ] = "",
    url: Url = DEFAULT_URL,
    token: Token = "",
) -> None:
    """Add gazetteers or word lists: CSV, TSV, GeoJSON, or a name on each line."""
    _send(Client(url, token), collection, "gazetteers", files, {"type": type}, "entry", "entries")


def import_annotations(
    files: Files,
    collection: Collection,
    rename: Annotated[
        list[str] | None,
        typer.Option(metavar="LABEL=type", help="May be repeated; LABEL= leaves a label out."),
    ] = None,
    url: Url = DEFAULT_URL,
    token: Token = "",
) -> None:
    """Teach a collection's tagger from CoNLL or JSON Lines."""
    fields = {"rename": ",".join(rename or [])}
    _send(Client(url, token), collection, "annotations", files, fields, "sentence", "sentences")


def export_annotations(
    collection: Collection,
    format: Literal["jsonl", "conll"] = "jsonl",
    url: Url = DEFAULT_URL,
    token: Token = "",
) -> None:
    """Print every sentence that people have answered or imported."""
    client = Client(url, token)
    path = f"/collections/{client.collection_id(collection)}/annotations/export"
    typer.echo(client.send("GET", path, params={"format": format}).content, nl=False)


def _send(
    client: Client,
    collection: str,
    kind: str,
    files: list[Path],
    fields: dict[str, str],
    *units: str,
) -> None:
    route = f"/collections/{client.collection_id(collection)}/{kind}"
    for path in files:
        with path.open("rb") as file:
            added = client.call("POST", route, data=fields, files={"file": (path.name, file)})
        for warning in added["warnings"]:
            typer.echo(f"warning: {warning}", err=True)
        count = added["entries"]
        typer.echo(f"{path.name}: {count:,} {units[count != 1]}")
