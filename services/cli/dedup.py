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
    from ..ingest.reading.archives import files_in
    from ..ingest.reading.extracted import Failure
    from ..ingest.reading.files import read_part

    files = (file for path in paths for file in (files_in(path) if path.is_dir() else [path]))
    items = (item for file in files for item in read_part(file, str(file), segment=False))
    groups: Groups[int] = Groups()
    members = defaultdict(list)
    failed = False
    for row, item in enumerate(items):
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
