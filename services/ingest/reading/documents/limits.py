"""What is refused as too large. Each limit is well above what scholars really bring."""

from ....common.errors import NotFound, TooLarge

MAX_PAGES = 5_000
MAX_PIXELS = 300_000_000  # of one image; an A0 plan at 400 dpi has 250 million
MAX_UNPACKED_BYTES = 256 * 2**20  # of the XML in a DOCX or ODT; pictures are never unpacked
MAX_SIDE = 4_000  # pixels; a larger page is scaled down to this, not refused


def check_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise TooLarge(f"It has {pages:,} pages, and the limit is {MAX_PAGES:,}. Split it up.")


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise TooLarge(
            f"The image has {width:,} × {height:,} pixels, and the limit is {MAX_PIXELS:,} in all. "
            "Save it at a lower resolution."
        )


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise TooLarge(
            f"Its text unpacks to more than {MAX_UNPACKED_BYTES >> 20} MiB. Split it up."
        )


def check_page_number(number: int, pages: int) -> None:
    if not 1 <= number <= pages:
        raise NotFound(f"There is no page {number}: the document has {pages}.")
