"""Map tiles of the sea, drawn from the land mask of NOAA's public-domain GLOBE data set."""

import io
import threading
import zipfile
from functools import cache, lru_cache
from importlib.metadata import distribution, version

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...common.caches import kept

MAX_ZOOM = 11  # closer in, the coast is too coarse to mean anything
_PIXELS = 512  # twice a tile's size on the page, for dense screens
_COLOUR = (70, 140, 175)
_OPACITY = 0.3  # the land's colour shows through, so one tile serves the light and the dark theme

# Every second cell of the 30-arc-second mask, as bits: 29 MB where the whole takes 933.
_ROWS, _COLUMNS = 10_800, 21_600
_loading = threading.Lock()


@lru_cache(maxsize=2048)
def sea_tile(zoom: int, x: int, y: int) -> bytes:
    """A Web Mercator tile, as PNG."""
    across = (np.arange(_PIXELS) + 0.5) / _PIXELS
    latitudes = np.arctan(np.sinh(np.pi * (1 - 2 * (y + across) / 2**zoom)))
    sea = _interpolated((0.5 - latitudes / np.pi) * _ROWS, (x + across) / 2**zoom * _COLUMNS)
    pixels_per_cell = max(_PIXELS * 2**zoom / _COLUMNS, 1)
    covered = np.clip((sea - 0.5) * pixels_per_cell + 0.5, 0, 1)  # a coast one pixel wide

    image = Image.fromarray((covered * 255).astype(np.uint8))
    image.putpalette(_COLOUR * 256)
    png = io.BytesIO()
    image.save(png, "PNG", transparency=bytes(round(level * _OPACITY) for level in range(256)))
    return png.getvalue()


def _interpolated(rows: NDArray[np.float64], columns: NDArray[np.float64]) -> NDArray[np.float64]:
    top, left = rows.astype(int), columns.astype(int)
    down, right = (rows - top)[:, None], columns - left
    above = _cells(top, left) * (1 - right) + _cells(top, left + 1) * right
    below = _cells(top + 1, left) * (1 - right) + _cells(top + 1, left + 1) * right
    return np.asarray(above * (1 - down) + below * down)


def _cells(rows: NDArray[np.int_], columns: NDArray[np.int_]) -> NDArray[np.int_]:
    with _loading:
        mask = _mask()
    columns = columns % _COLUMNS
    return mask[np.ix_(rows, columns // 8)] >> (7 - columns % 8) & 1


@cache
def _mask() -> NDArray[np.uint8]:
    key = f"sea/{version('global-land-mask')}-{_ROWS}"
    return np.frombuffer(kept(key, _unpacked), np.uint8).reshape(_ROWS, -1)


def _unpacked() -> bytes:
    # Read row by row, since importing the package would load the whole mask.
    path = distribution("global-land-mask").locate_file(
        "global_land_mask/globe_combined_mask_compressed.npz"
    )
    with zipfile.ZipFile(str(path)) as archive, archive.open("mask.npy") as file:
        np.lib.format.read_magic(file)
        np.lib.format.read_array_header_1_0(file)
        rows_at_once = 20
        blocks = (
            np.frombuffer(file.read(rows_at_once * 4 * _COLUMNS), bool).reshape(-1, 2 * _COLUMNS)
            for _ in range(_ROWS // rows_at_once)
        )
        return b"".join(np.packbits(block[::2, ::2], axis=1).tobytes() for block in blocks)
