"""What every reader of references yields."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..extracted import Failure


class Entry(NamedTuple):
    """A record as its file has it. The values of a repeated field stand one to a line."""

    place: str
    fields: dict[str, str]
    warnings: tuple[str, ...] = ()


def warn_first(
    entries: Iterator[Entry | Failure],
    warning: str,
    concerned: Callable[[Entry], bool] = lambda _: True,
) -> Iterator[Entry | Failure]:
    """What concerns a whole file is told once, with the first record that it concerns."""
    for entry in entries:
        if warning and isinstance(entry, Entry) and concerned(entry):
            entry, warning = entry._replace(warnings=(*entry.warnings, warning)), ""
        yield entry


def add_field(fields: dict[str, str], name: str, value: str) -> None:
    if value:
        fields[name] = f"{fields[name]}\n{value}" if name in fields else value
