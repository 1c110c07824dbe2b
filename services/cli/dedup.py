"""`greyling dedup`: the duplicate groups in some files, with no server."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer


def dedup(
    paths: Annotated[
        list[Path],
        typer.Argument(exists=True, metavar="FILE...", help="Files, ZIP files or folders."),
    ],
) -> None:
    """Print each duplicate group as a line of JSON. Rows count from zero, across all the files."""
    from ..ingest.duplicates import Fingerprint, Groups
    from ..ingest.reading.extracted import Failure
    from ..ingest.reading.files import read_paths

    groups: Groups[int] = Groups()
    members = defaultdict(list)
    failed = False
    for row, item in enumerate(read_paths(paths, segment=False)):
        if isinstance(item, Failure):
            failed = True
            typer.echo(f"{item.place}: {item.cause}", err=True)
        else:
            members[groups.add(Fingerprint.of(item), row)].append(
                (row, item.place, item.metadata.title)
            )
    for group in members.values():
        if len(group) > 1:
            rows, places, titles = zip(*group, strict=True)
            typer.echo(json.dumps({"rows": rows, "title": titles[0], "places": places}))
    if failed:
        raise typer.Exit(1)
