"""Reading the text in a box, and telling whether boxes are upside down."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from .detection import Box
from .networks import ORIENTER, RECOGNISER, Pixels, alphabet, run

LINE_HEIGHT = 48  # pixels, as the networks were trained
_WIDTH_STEP = 32  # OpenVINO prepares itself anew for each width that it has not seen
_MAX_WIDTH = 4096
_ORIENTER_WIDTH = 192
_ORIENTER_VOTES = 15


class Reading(NamedTuple):
    text: str
    confidence: float


def read_line(image: Pixels, box: Box) -> Reading:
    """A label that runs along the side of the page may read upwards or downwards."""
    strip = _strip(image, box)
    ways = [strip, strip[::-1, ::-1]] if box.is_steep else [strip]
    return max(map(_read, ways), key=lambda reading: reading.confidence)


def is_upside_down(image: Pixels, boxes: list[Box]) -> bool:
    longest = sorted(boxes, key=lambda box: box.length / box.thickness)[-_ORIENTER_VOTES:]
    strips = [_padded(_strip(image, box)[:, :_ORIENTER_WIDTH], _ORIENTER_WIDTH) for box in longest]
    # Asking both ways up cancels the network's leaning to one answer.
    votes = [
        float(run(ORIENTER, strip)[1]) - float(run(ORIENTER, strip[::-1, ::-1])[1])
        for strip in strips
    ]
    return sum(votes) > 0


def _strip(image: Pixels, box: Box) -> Pixels:
    """The box's content, level and at the networks' height."""
    width = min(_MAX_WIDTH, max(16, round(LINE_HEIGHT * box.length / box.thickness)))
    cos, sin = math.cos(box.angle), math.sin(box.angle)
    axes = np.array([[cos, -sin], [sin, cos]]) * [box.length / width, box.thickness / LINE_HEIGHT]
    corner = np.array([box.x, box.y]) - axes @ [width / 2, LINE_HEIGHT / 2]
    strip = cv2.warpAffine(
        image,
        np.column_stack([axes, corner]),
        (width, LINE_HEIGHT),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return np.asarray(strip, np.uint8)


def _padded(strip: Pixels, step: int) -> Pixels:
    """Training padded with mid-grey."""
    return np.pad(strip, [(0, 0), (0, -strip.shape[1] % step)], constant_values=127)


def _read(strip: Pixels) -> Reading:
    """The likeliest character at each step, without repeats and blanks (CTC)."""
    probabilities = run(RECOGNISER, _padded(strip, _WIDTH_STEP))
    best = probabilities.argmax(axis=1)
    steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
    if not steps.size:
        return Reading("", 0)
    text = "".join(alphabet()[index] for index in best[steps])
    return Reading(text, float(probabilities[steps, best[steps]].mean()))
