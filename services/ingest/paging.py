"""Pages that start after a row's number, so that the last of 200,000 is as quick as the first."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from ..common.errors import InvalidInput

Query = sa.Select[*tuple[Any, ...]]


def page_of(
    tx: Connection, query: Query, page: str, size: int, *, newest_first: bool = False
) -> tuple[Sequence[Row[Any]], str | None]:
    """The rows of a query that selects a `number`, and the token of the page after them."""
    number = query.selected_columns.number
    if page:
        if not (page.isascii() and page.isdigit() and len(page) < 18):
            raise InvalidInput("`page` must be the `next_page` of an earlier reply.")
        query = query.where(number < int(page) if newest_first else number > int(page))
    rows = tx.execute(
        query.order_by(number.desc() if newest_first else number).limit(size + 1)
    ).all()
    return rows[:size], str(rows[size - 1].number) if len(rows) > size else None
