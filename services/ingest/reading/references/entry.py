"""What every reader of references yields."""

from typing import NamedTuple


class Entry(NamedTuple):
    """A record as its file has it. The values of a repeated field stand one to a line."""

    place: str
    fields: dict[str, str]
    warning: str = ""


def add_field(fields: dict[str, str], name: str, value: str) -> None:
    if value:
        fields[name] = f"{fields[name]}\n{value}" if name in fields else value
