"""Numbers and lists in English sentences."""

from collections.abc import Iterable


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[object]) -> str:
    """The items that are not empty, as in `a, b and c`."""
    *others, last = [str(item) for item in items if item]
    return f"{', '.join(others)} and {last}" if others else last


def percent(share: float) -> str:
    return f"{share * 100:g}%"
