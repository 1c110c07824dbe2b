"""What every reader of references yields."""

from collections.abc import Callable, Iterable, Iterator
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


def gather(values: Iterable[tuple[str, str]]) -> dict[str, str]:
    """An entry's fields, from each name and value in the order of the file."""
    fields: dict[str, str] = {}
    repeated: dict[str, list[str]] = {}
    for name, value in values:
        if value and name in fields:
            repeated.setdefault(name, [fields[name]]).append(value)
        elif value:
            fields[name] = value
    return fields | {name: "\n".join(lines) for name, lines in repeated.items()}
