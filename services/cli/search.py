"""`greyling search`."""

import json
from itertools import islice
from typing import Annotated, Any

import typer

from .client import DEFAULT_URL, Client, Token, Url, printable


def search(
    query: Annotated[
        list[str] | None, typer.Argument(help='Words, "phrases", AND, OR, NOT, prefix*.')
    ] = None,
    collection: Annotated[
        str, typer.Option("--collection", "-c", help="Its name or id.", show_default="all")
    ] = "",
    entity: Annotated[
        list[str] | None, typer.Option(help="An entity that must be mentioned.")
    ] = None,
    bbox: Annotated[str | None, typer.Option(help="An area: west,south,east,north.")] = None,
    from_year: Annotated[int | None, typer.Option(help="2200 BC is -2200.")] = None,
    to_year: int | None = None,
    limit: Annotated[int, typer.Option(min=0, help="How many hits to print; 0 for all.")] = 20,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each hit as a line of JSON.")
    ] = False,
    url: Url = DEFAULT_URL,
    token: Token = "",
) -> None:
    """Search a running portal, and print each hit with its matching sentence."""
    client = Client(url, token)
    asked = {
        "q": " ".join(query or []),
        "collection": client.collection_id(collection) if collection else None,
        "entity": entity,
        "bbox": bbox,
        "from_year": from_year,
        "to_year": to_year,
        "facet_size": 0,
    }
    params = {name: value for name, value in asked.items() if value is not None}
    shown = 0
    for hit in islice(
        client.items("/search", **params, limit=min(limit or 200, 200)), limit or None
    ):
        typer.echo(json.dumps(hit) if as_json else _described(hit, client.url))
        shown += 1
    total = client.call("GET", "/search", params=params | {"limit": 0})["total"]
    typer.echo(f"{shown:,} of {total:,} documents", err=True)


def _described(hit: dict[str, Any], url: str) -> str:
    title = printable(hit["title"] or "Untitled") + (f" ({hit['year']})" if hit["year"] else "")
    snippet = hit["snippet"] or {"text": "", "page": 0, "sentence": 0}
    page = f"p. {snippet['page']}: " if snippet["page"] else ""
    return (
        f"{typer.style(title, bold=True)}\n"
        f"  {page}{printable(snippet['text'])}\n"
        f"  {url}/documents/{hit['id']}?sentence={snippet['sentence']}\n"
    )
