"""OCR of one page, whichever way up and however askew it was scanned."""

import math
from statistics import median
from typing import NamedTuple

import numpy as np
from PIL.Image import Image

from ..cleaning import clean
from ..layout.lines import Line, Page, join_fragments, rows_of
from .detection import Box, detect, resized, typical_thickness
from .networks import Pixels
from .recognition import LINE_HEIGHT, is_upside_down, read_line

_MIN_CONFIDENCE = 0.6
_MAX_LOST_SHARE = 0.25
_TYPE_PER_BOX = 0.8  # the size of type, as a share of the thickness of a box round it


def read_image(image: Image, number: int, longer_side: float) -> Page:
    """`longer_side` is the page's, in points."""
    pixels, boxes = _upright(np.asarray(image.convert("L")))
    points = longer_side / max(pixels.shape)
    page = Page([], pixels.shape[0] * points, scanned=True)
    if not boxes:
        return page
    place = _Placer(_skew(boxes), typical_thickness(boxes), points, number)
    lost = 0.0
    for box in boxes:
        text, confidence = read_line(pixels, box)
        text = clean(text).strip()
        if text and confidence >= _MIN_CONFIDENCE:
            (page.turned if box.is_steep else page.lines).append(place.line(text, box))
        else:
            lost += box.length
    page.lines = join_fragments(line for row in rows_of(page.lines) for line in row)
    if lost > _MAX_LOST_SHARE * sum(box.length for box in boxes):
        page.fault = "is partly illegible, or in a script that OCR can't read"
    return page


def _upright(pixels: Pixels) -> tuple[Pixels, list[Box]]:
    """The page, turned and scaled for the recogniser, and the lines on it."""
    boxes = detect(pixels)
    if sum(box.length if box.is_steep else -box.length for box in boxes) > 0:
        pixels = np.ascontiguousarray(np.rot90(pixels))
        boxes = detect(pixels)
    if not boxes:
        return pixels, boxes
    # Cutting out a line samples pixels without averaging them, so a fine scan is reduced first.
    scale = LINE_HEIGHT / typical_thickness(boxes)
    if scale < 0.8:
        pixels = resized(pixels, scale)
        boxes = [
            Box(b.x * scale, b.y * scale, b.length * scale, b.thickness * scale, b.angle)
            for b in boxes
        ]
    if is_upside_down(pixels, [box for box in boxes if not box.is_steep]):
        height, width = pixels.shape
        pixels = np.ascontiguousarray(pixels[::-1, ::-1])
        boxes = [box._replace(x=width - box.x, y=height - box.y) for box in boxes]
    return pixels, boxes


def _skew(boxes: list[Box]) -> float:
    longest = sorted((box for box in boxes if not box.is_steep), key=lambda box: box.length)[-9:]
    return median(box.angle for box in longest) if longest else 0


class _Placer(NamedTuple):
    """Puts lines where they would stand had the page lain straight."""

    skew: float
    typical_thickness: float
    points_per_pixel: float
    page: int

    def line(self, text: str, box: Box) -> Line:
        cos, sin, points = math.cos(self.skew), math.sin(self.skew), self.points_per_pixel
        x, y = (box.x * cos + box.y * sin) * points, (box.y * cos - box.x * sin) * points
        # Boxes round one size of type vary with the letters in them, and have a margin.
        is_typical = 0.75 < box.thickness / self.typical_thickness < 1.3
        thickness = self.typical_thickness if is_typical else box.thickness
        reach = max(box.length - 0.4 * thickness, 1) / 2 * points
        size = max(1, round(_TYPE_PER_BOX * thickness * points, 1))
        return Line(text, x - reach, x + reach, y + 0.3 * size, size, self.page)
