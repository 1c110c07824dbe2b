"""The built-in map, for anyone who has something to search."""

from typing import Annotated

from fastapi import Path, Query, Response
from pydantic import BaseModel

from ....common.errors import NotFound
from ...access import Anyone
from ...basemap.sea import MAX_ZOOM, sea_tile
from ...basemap.towns import largest_towns
from ...context import Context
from ...paging import Page
from ...routing import router
from .parameters import box_of
from .scope import readable

api = router("map")

_LABELS = 300  # the page drops those that would overlap

Coordinate = Annotated[int, Path(ge=0)]


class Town(BaseModel):
    name: str
    lat: float
    lon: float


@api.get("/map/sea/{zoom}/{x}/{y}", response_class=Response)
def get_sea_tile(
    caller: Anyone,
    gateway: Context,
    zoom: Annotated[int, Path(ge=0, le=MAX_ZOOM)],
    x: Coordinate,
    y: Coordinate,
) -> Response:
    """A Web Mercator tile, as PNG, that is transparent where there is land."""
    readable(gateway, caller)
    if max(x, y) >= 2**zoom:
        raise NotFound(f"At zoom {zoom}, tiles are numbered from 0 to {2**zoom - 1}.")
    headers = {"Cache-Control": "private, max-age=604800"}
    return Response(sea_tile(zoom, x, y), media_type="image/png", headers=headers)


@api.get("/map/towns")
def list_towns(
    caller: Anyone,
    gateway: Context,
    bbox: Annotated[str, Query(max_length=200)] = "-180,-90,180,90",
) -> Page[Town]:
    """The largest in an area, which is given as `west,south,east,north`."""
    readable(gateway, caller)
    towns = largest_towns(box_of(bbox), _LABELS)
    return Page(items=[Town(**town._asdict()) for town in towns], next_page=None)
