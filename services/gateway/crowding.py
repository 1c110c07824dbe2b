"""A cap on slow routes. Each request holds a thread, and all the other routes need some too."""

from collections.abc import AsyncIterator
from typing import Any

from fastapi import Depends

from ..common.errors import TooFrequent


def at_most(count: int, what: str) -> Any:
    """A dependency that the routes which share it hold until their reply has been sent."""
    under_way = 0

    async def hold_a_place() -> AsyncIterator[None]:
        nonlocal under_way
        if under_way >= count:
            raise TooFrequent(f"{count} {what} are under way already. Try again in a moment.")
        under_way += 1
        try:
            yield
        finally:
            under_way -= 1

    return Depends(hold_a_place)


DOWNLOADS = at_most(8, "downloads")
PAGE_IMAGES = at_most(8, "page images")
EXPORTS = at_most(4, "exports")
