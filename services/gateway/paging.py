"""Lists of the gateway's own rows, a page at a time."""

from typing import Annotated, Any

from fastapi import Query
from pydantic import BaseModel
from sqlalchemy import Connection, Select

PAGE_SIZE = 200

Position = Annotated[int, Query(ge=0, lt=2**62, description="The last reply's `next_page`.")]


class Page[T: BaseModel](BaseModel):
    items: list[T]
    next_page: str | None


def page_of[T: BaseModel](
    tx: Connection, query: Select[*tuple[Any, ...]], item: type[T], start: int
) -> Page[T]:
    rows = tx.execute(query.offset(start).limit(PAGE_SIZE + 1)).mappings().all()
    return Page(
        items=[item.model_validate(row) for row in rows[:PAGE_SIZE]],
        next_page=str(start + PAGE_SIZE) if len(rows) > PAGE_SIZE else None,
    )
