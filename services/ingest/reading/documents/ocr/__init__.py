"""OCR of one page, whichever way up and however askew it was scanned."""

import math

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
    typical = typical_thickness(boxes)
    skew = max(
        (box for box in boxes if not box.is_steep), key=lambda box: box.length, default=boxes[0]
    ).angle
    lost = 0.0
    for box in boxes:
        text, confidence = max(
            (read_line(pixels, way) for way in _ways(box)), key=lambda reading: reading.confidence
        )
        text = clean(text).strip()
        if confidence < _MIN_CONFIDENCE or not text:
            lost += box.length
        else:
            (page.turned if box.is_steep else page.lines).append(
                _line(text, box, skew, typical, points, number)
            )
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


def _ways(box: Box) -> list[Box]:
    """A label that runs along the side of the page may read upwards or downwards."""
    return [box, box._replace(angle=box.angle + math.pi)] if box.is_steep else [box]


def _line(text: str, box: Box, skew: float, typical: float, points: float, number: int) -> Line:
    """Where the line would stand had the page lain straight."""
    x = box.x * math.cos(skew) + box.y * math.sin(skew)
    y = box.y * math.cos(skew) - box.x * math.sin(skew)
    # Boxes round one size of type vary with the letters in them, and have a margin.
    thickness = typical if 0.75 < box.thickness / typical < 1.3 else box.thickness
    reach = max(box.length - 0.4 * thickness, 1) / 2
    size = round(_TYPE_PER_BOX * thickness * points, 1)
    return Line(
        text, (x - reach) * points, (x + reach) * points, y * points + 0.3 * size, size, number
    )
