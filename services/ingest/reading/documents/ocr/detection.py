"""Finding the lines of text in an image (Liao et al., 2020, differentiable binarisation)."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from .networks import DETECTOR, Pixels, run

_AREA = 1_200_000  # pixels that the network is shown: a page of A4 at 110 dpi
_MIN_THICKNESS = 11  # of a line, in those pixels; smaller print gets a second, closer look
_STRIDE = 32
# PaddleOCR's own thresholds, and how far it grows the core of a line that the network marks.
_PIXEL_THRESHOLD, _BOX_THRESHOLD, _GROWTH = 0.3, 0.5, 1.6


class Box(NamedTuple):
    """A rectangle round a line: its centre, and the angle of its length in radians, clockwise."""

    x: float
    y: float
    length: float
    thickness: float
    angle: float

    @property
    def is_steep(self) -> bool:
        return abs(self.angle) > math.pi / 4


def detect(image: Pixels) -> list[Box]:
    scale = min(2, math.sqrt(_AREA / image.size))
    boxes = _detect_at(image, scale)
    if boxes and scale < 1 and typical_thickness(boxes) * scale < _MIN_THICKNESS:
        return _detect_at(image, min(1, 1.6 * scale))
    return boxes


def typical_thickness(boxes: list[Box]) -> float:
    return float(
        np.quantile(
            [box.thickness for box in boxes],
            0.5,
            weights=[box.length for box in boxes],
            method="inverted_cdf",
        )
    )


def resized(image: Pixels, scale: float) -> Pixels:
    size = [max(1, round(side * scale)) for side in image.shape[::-1]]
    return np.asarray(
        cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC),
        np.uint8,
    )


def _detect_at(image: Pixels, scale: float) -> list[Box]:
    small = resized(image, scale)
    padded = np.pad(small, [(0, -side % _STRIDE) for side in small.shape], constant_values=255)
    likelihood = run(DETECTOR, padded)[0]
    cores = (likelihood > _PIXEL_THRESHOLD).astype(np.uint8)
    boxes = []
    for contour in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        window = np.s_[y : y + height, x : x + width]
        if min(width, height) > 2 and likelihood[window][cores[window] > 0].mean() > _BOX_THRESHOLD:
            boxes.append(_grown(cv2.minAreaRect(contour), scale))
    return boxes


def _grown(core: cv2.typing.RotatedRect, scale: float) -> Box:
    (x, y), (length, thickness), degrees = core
    if thickness > length:
        length, thickness, degrees = thickness, length, degrees + 90
    degrees = (degrees + 90) % 180 - 90
    if length < 2 * thickness and abs(degrees) > 45:  # a character or two, taller than wide
        length, thickness, degrees = thickness, length, degrees - math.copysign(90, degrees)
    length, thickness = length + 1, thickness + 1  # outlines run through the centres of pixels
    margin = _GROWTH * length * thickness / (length + thickness)
    sizes = (x + 0.5, y + 0.5, length + margin, thickness + margin)
    x, y, length, thickness = (size / scale for size in sizes)
    return Box(x, y, length, thickness, math.radians(degrees))
