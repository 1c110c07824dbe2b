"""Chooses among entities of one name. No link is better than a wrong one."""

import math
from collections.abc import Sequence
from dataclasses import replace

from .entity import Entity
from .towns import Town

Point = tuple[float, float]

_EARTH_RADIUS_KM = 6371
_SAME_SPOT_KM = 10
_NEARBY_KM = 150
_SAME_PART_OF_THE_WORLD_KM = 800
_CLEARLY_NEARER = 3
_CITY = 100_000  # people
_CLEARLY_LARGER = 10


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


def choose_town(towns: Sequence[Town], anchors: Sequence[Point]) -> Town | None:
    """A town near the document's other places, or a city that outshines its namesakes."""
    if not towns:
        return None
    largest, *others = towns
    famous = largest.population >= _CITY and all(
        largest.population >= _CLEARLY_LARGER * town.population for town in others
    )
    if famous and _reach((largest.lat, largest.lon), anchors) < _SAME_PART_OF_THE_WORLD_KM:
        return largest
    nearest = _clearly_nearest([(town.lat, town.lon) for town in towns], anchors)
    if nearest is None:
        return largest if famous else None
    # A village that shares a famous name is meant only when the document is about its valley.
    if famous and _reach((towns[nearest].lat, towns[nearest].lon), anchors) > 3 * _SAME_SPOT_KM:
        return largest
    return towns[nearest]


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
