"""Scans saved as TIFF, PNG or JPEG."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageOps

from ....common.errors import InvalidInput
from .draft import Draft
from .layout import draft_from_pages
from .limits import MAX_SIDE, check_page_number, check_pages, check_pixels

# Pillow's own limit is too low for a site plan, and says nothing useful. Ours is checked instead.
Image.MAX_IMAGE_PIXELS = None
# Stated resolutions are often wrong, and layout needs only a rough scale: that of A4.
_PAGE_HEIGHT = 842


def read_images(data: bytes) -> Draft:
    from .ocr import read_image

    with _opened(data) as file:
        count = _page_count(file)
    check_pages(count)
    images = (render_image_page(data, number, MAX_SIDE) for number in range(1, count + 1))
    return draft_from_pages(
        [read_image(image, number, _PAGE_HEIGHT) for number, image in enumerate(images, 1)]
    )


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    try:
        with Image.open(BytesIO(data), formats=["TIFF", "PNG", "JPEG"]) as file:
            yield file
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError) as error:
        raise InvalidInput("The image is damaged or truncated. Save or copy it again.") from error


def _page_count(file: Image.Image) -> int:
    """Only a TIFF's frames are pages: those of a camera's JPEG are previews."""
    return getattr(file, "n_frames", 1) if file.format == "TIFF" else 1


def render_image_page(data: bytes, number: int, width: int) -> Image.Image:
    with _opened(data) as file:
        check_page_number(number, _page_count(file))
        file.seek(number - 1)
        check_pixels(*file.size)
        ImageOps.exif_transpose(file, in_place=True)  # a copy of the largest image takes 1.2 GB
        image = _on_white(file)
    image.thumbnail((width, MAX_SIDE))
    return image


def _on_white(image: Image.Image) -> Image.Image:
    """The image in eight bits a channel, with paper behind whatever is transparent."""
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value / 256).convert("L")
    if image.has_transparency_data:
        paper, ink = Image.new("RGB", image.size, "white"), image.convert("RGBA")
        paper.paste(ink, mask=ink)
        return paper
    return image.convert("L" if image.mode in ("1", "L") else "RGB")
