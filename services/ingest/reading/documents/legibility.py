"""Whether a PDF page's text layer says what the page shows."""

import re
from enum import Enum, auto

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from .layout.lines import Page

_FOLIO_LENGTH = 20  # characters; no more than a page number
_STAMP_LENGTH = 400  # a scan may carry a few lines of real text, such as a library's stamp
# Shares of the page that pictures cover. Inside the usual margins they can reach 0.63.
_SCAN_COVER, _FIGURE_COVER = 0.7, 0.45
_SAMPLE_LINES = 12
_UNREADABLE = re.compile("[\ufffd\ue000-\uf8ff■□▯]")
_SYMBOLS = "!\"#$%&'*+<=>?@\\^"


class Layer(Enum):
    SOUND = auto()
    MISSING = auto()
    GARBLED = auto()
    BESIDE_PICTURE = auto()  # a caption or running head, and a large picture


def judge_layer(page: Page, source: pdfium.PdfPage) -> Layer:
    if _is_garbled(page):
        return Layer.GARBLED
    if page.length > _STAMP_LENGTH:
        return Layer.SOUND
    if page.length <= _FOLIO_LENGTH:
        return Layer.MISSING if raw.FPDFPage_CountObjects(source) > len(page.lines) else Layer.SOUND
    cover = _picture_cover(source)
    if cover > _SCAN_COVER:
        return Layer.MISSING
    return Layer.BESIDE_PICTURE if cover > _FIGURE_COVER else Layer.SOUND


def _is_garbled(page: Page) -> bool:
    """Boxes, symbols or spaced letters, as when a font has lost its map of characters."""
    text = " ".join([line.text for line in page.lines[:: len(page.lines) // _SAMPLE_LINES + 1]])
    words = text.split()
    letters = [word for word in words if len(word) == 1 and word.lower() != word.upper()]
    return (
        len(_UNREADABLE.findall(text)) > 0.25 * len(text)
        or len(letters) > max(12, 0.7 * len(words))
        or sum(map(text.count, _SYMBOLS)) > max(30, 0.3 * len(text))
    )


def _picture_cover(source: pdfium.PdfPage) -> float:
    bounds = (image.get_bounds() for image in source.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return float(area / max(1, source.get_width() * source.get_height()))
