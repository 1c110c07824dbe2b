"""Chooses among entities of one name. No link is better than a wrong one."""

import math
from collections.abc import Sequence
from dataclasses import replace

from .entity import Entity
from .folding import name_key
from .towns import Town

Point = tuple[float, float]

_EARTH_RADIUS_KM = 6371
_SAME_SPOT_KM = 10
_SAME_VALLEY_KM = 30
_NEARBY_KM = 150
_SAME_PART_OF_THE_WORLD_KM = 800
_CLEARLY_NEARER = 3
_CITY = 100_000  # people
_CLEARLY_LARGER = 10
_CLOSE_YEARS = 200
_MODERN_TIMES = 1500  # no one writes of `the 19th century` BC without saying so


def choose_entity(candidates: Sequence[Entity], anchors: Sequence[Point]) -> Entity | None:
    """`anchors` are the places of which the document leaves no doubt."""
    if len(candidates) <= 1:
        return next(iter(candidates), None)
    located = [(entity, entity.point) for entity in candidates if entity.point]
    if not located:
        return _common_ground(candidates)
    points = [point for _, point in located]
    if all(distance_km(points[0], point) < _SAME_SPOT_KM for point in points):
        return located[0][0]
    nearest = _clearly_nearest(points, anchors)
    return None if nearest is None else located[nearest][0]


def choose_town(name: str, towns: Sequence[Town], anchors: Sequence[Point]) -> Town | None:
    """A town near the document's other places, or a city that outshines its namesakes."""
    if not towns:
        return None
    famous = towns[0] if _is_famous(name, *towns) else None
    if famous and _reach(famous.point, anchors) < _SAME_PART_OF_THE_WORLD_KM:
        return famous
    nearest = _clearly_nearest([town.point for town in towns], anchors)
    if nearest is None:
        return famous
    # A village that shares a famous name is meant only when the document is about its valley.
    if famous and _reach(towns[nearest].point, anchors) > _SAME_VALLEY_KM:
        return famous
    return towns[nearest]


def _is_famous(name: str, largest: Town, *others: Town) -> bool:
    """French calls Vienna `Vienne`, which does not outshine the town whose own name that is."""
    key = name_key(name)
    if name_key(largest.name) != key and any(name_key(town.name) == key for town in others):
        return False
    rival = max((town.population for town in others), default=0)
    return largest.population >= max(_CITY, _CLEARLY_LARGER * rival)


def choose_date(readings: Sequence[Entity], certain: Sequence[Entity]) -> Entity | None:
    """A century with no era is AD, unless the document's other dates lie near its BC reading."""
    if len(readings) <= 1:
        return next(iter(readings), None)
    after_christ, before_christ = readings
    dates = [entity for entity in certain if entity.type == "date"]
    if (after_christ.start_year or 0) > _MODERN_TIMES or not any(
        _are_close(before_christ, date) for date in dates
    ):
        return after_christ
    return (
        None
        if any(_are_close(after_christ, date) and (date.end_year or 0) > 0 for date in dates)
        else before_christ
    )


def _are_close(one: Entity, other: Entity) -> bool:
    if not (one.start_year and one.end_year and other.start_year and other.end_year):
        return False
    gap = max(one.start_year, other.start_year) - min(one.end_year, other.end_year)
    return gap <= _CLOSE_YEARS


def distance_km(one: Point, other: Point) -> float:
    (lat1, lon1), (lat2, lon2) = (map(math.radians, point) for point in (one, other))
    haversine = (
        math.sin((lat2 - lat1) / 2) ** 2
        + math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    )
    return 2 * _EARTH_RADIUS_KM * math.asin(min(1, math.sqrt(haversine)))


def _reach(point: Point, anchors: Sequence[Point]) -> float:
    return min((distance_km(point, anchor) for anchor in anchors), default=math.inf)


def _clearly_nearest(points: Sequence[Point], anchors: Sequence[Point]) -> int | None:
    (reach, nearest), *others = sorted((_reach(p, anchors), i) for i, p in enumerate(points))
    rivals = (far for far, i in others if distance_km(points[i], points[nearest]) > _SAME_SPOT_KM)
    clear = all(far > _CLEARLY_NEARER * max(reach, _SAME_SPOT_KM) for far in rivals)
    return nearest if reach < _NEARBY_KM and clear else None


def _common_ground(candidates: Sequence[Entity]) -> Entity | None:
    """Entries with no place: one term listed twice, or one period dated region by region."""
    dated = [(e.start_year, e.end_year) for e in candidates if e.start_year and e.end_year]
    if not dated:
        return candidates[0]
    starts, ends = zip(*dated, strict=True)
    if max(starts) > min(ends):
        return None
    return replace(candidates[0], start_year=min(starts), end_year=max(ends))
