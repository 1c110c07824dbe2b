import io
import math

import pytest
from PIL import Image


@pytest.mark.parametrize(
    ("lat", "lon", "is_sea"),
    [(46.5, 11.3, False), (44.5, 13.0, True), (40.0, 9.0, False), (-30, 179.99, True)],
    ids=["the Alps", "the Adriatic", "Sardinia", "the Pacific"],
)
def test_a_tile_is_coloured_where_the_sea_is(admin, lat, lon, is_sea):
    x = (lon + 180) / 360 * 2**6
    y = (1 - math.asinh(math.tan(math.radians(lat))) / math.pi) / 2 * 2**6
    tile = Image.open(io.BytesIO(admin.get(f"/map/sea/6/{int(x)}/{int(y)}").content))
    *_, alpha = tile.convert("RGBA").getpixel((x % 1 * tile.width, y % 1 * tile.height))
    assert (alpha > 0) == is_sea


def test_there_are_tiles_to_the_edges_of_the_world_and_no_further(admin):
    statuses = [
        admin.get(f"/map/sea/{at}").status_code for at in ("0/0/0", "11/2047/2047", "1/2/0")
    ]
    assert statuses == [200, 200, 404]


@pytest.mark.parametrize(
    ("bbox", "largest"), [("10,46.8,12,47.5", "Innsbruck"), ("177,-20,-178,-16", "Nasinu")]
)
def test_the_largest_town_in_view_is_labelled_first(admin, bbox, largest):
    assert admin.items("/map/towns", bbox=bbox)[0]["name"] == largest
