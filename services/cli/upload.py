"""`greyling upload`."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Annotated, Any, Literal

import typer

from ..common.errors import GreylingError, InvalidInput, NotFound, Unavailable
from .client import DEFAULT_URL, Client, Token, Url, printable

# A file's name, its content, and the metadata that goes with it.
Upload = tuple[str, IO[bytes], dict[str, str]]


def upload(
    collection: Annotated[
        str, typer.Option("--collection", "-c", help="Its name or id. A new name creates it.")
    ],
    paths: Annotated[
        list[Path] | None,
        typer.Argument(exists=True, metavar="FILE...", help="Files, ZIP files or folders."),
    ] = None,
    urls: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="A file of web addresses, which this machine fetches."
        ),
    ] = None,
    entities: Annotated[
        Literal["archaeology", "custom", "none"], typer.Option(help="What a new collection marks.")
    ] = "archaeology",
    wait: Annotated[
        bool, typer.Option(help="Wait until each file is read, and report on it.")
    ] = True,
    url: Url = DEFAULT_URL,
    token: Token = "",
) -> None:
    """Send files to a running portal. Exits with 1 if anything could not be read."""
    from ..ingest.reading.archives import files_in
    from .fetching import addresses_in, fetched

    files = [file for path in paths or [] for file in (files_in(path) if path.is_dir() else [path])]
    uploads: dict[str, Any] = {str(file): partial(_opened, file) for file in files}
    uploads |= {address: partial(fetched, address) for address in addresses_in(urls)}
    if not uploads:
        raise InvalidInput("There is nothing to upload. Name files, a folder or --urls.")
    client = Client(url, token)
    collection_id = _find_or_create(client, collection, entities)
    sources = [_send(client, collection_id, origin, opener()) for origin, opener in uploads.items()]
    reported = [source is not None and _report(client, source, wait) for source in sources]
    typer.echo(f"{client.url}/collections/{collection_id}")
    if not all(reported):
        raise typer.Exit(1)


@contextmanager
def _opened(path: Path) -> Iterator[Upload]:
    with path.open("rb") as content:
        yield path.name.encode(errors="replace").decode(), content, {}


def _find_or_create(client: Client, name: str, entities: str) -> str:
    try:
        return client.collection_id(name)
    except NotFound:
        typer.echo(f"Creating the collection {name!r}.", err=True)
        return str(
            client.call("POST", "/collections", json={"name": name, "entities": entities})["id"]
        )


def _send(
    client: Client, collection_id: str, origin: str, opened: AbstractContextManager[Upload]
) -> Any:
    """The stored source. One file that is refused does not stop the others."""
    try:
        with opened as (name, content, metadata):
            path = f"/collections/{collection_id}/documents"
            return client.call("POST", path, files={"file": (name, content)}, data=metadata)[
                "items"
            ][0]
    except Unavailable:
        raise
    except (GreylingError, OSError) as error:
        typer.echo(printable(f"{origin}: not uploaded: {error}"), err=True)
        return None


def _report(client: Client, source: Any, wait: bool) -> bool:
    """Prints what became of a source, and says whether all of it was read."""
    while wait and source["status"] == "processing":
        source = client.call("GET", f"/sources/{source['id']}")
        time.sleep(0.2 if source["status"] == "processing" else 0)
    outcome = {
        "processing": "stored",
        "failed": f"failed: {source['error']}",
        "ready": "{imported} imported, {duplicates} duplicate, {failed} failed".format(**source),
    }
    typer.echo(printable(f"{source['name']}: {outcome[source['status']]}"))
    if source["status"] == "ready" and (source["failed"] or source["warnings"]):
        for problem in client.items(f"/sources/{source['id']}/problems"):
            typer.echo(printable(f"  {problem['place']}: {problem['cause']}"), err=True)
    return source["status"] != "failed" and not source["failed"]
