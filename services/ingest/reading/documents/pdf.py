"""PDF: the text layer where it is sound, OCR on the pages where it is not."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ....common.errors import InvalidInput
from .draft import Draft
from .layout import draft_from_pages
from .layout.lines import Page
from .legibility import Layer, judge_layer
from .limits import MAX_SIDE, check_page_number, check_pages
from .text_layer import read_text_layer

if TYPE_CHECKING:
    from PIL.Image import Image

_SCAN_DPI = 200
_CAUSES = {
    raw.FPDF_ERR_PASSWORD: "The PDF needs a password. Save a copy without one, and upload that.",
    raw.FPDF_ERR_SECURITY: "The PDF is locked by rights management. Upload an unlocked copy.",
}


def read_pdf(data: bytes) -> Draft:
    with _opened(data) as pdf:
        check_pages(len(pdf))
        surveyed = [_survey(pdf, number) for number in range(1, len(pdf) + 1)]
        # Scans pasted under a running head look like figures, but fill most of the file.
        pasted = 2 * sum(layer is Layer.BESIDE_PICTURE for _, layer in surveyed) > len(pdf)
        pages = []
        for number, (page, layer) in enumerate(surveyed, 1):
            if layer is Layer.BESIDE_PICTURE and not pasted:
                page.fault = "is mostly a picture, and any text in that was not read"
            elif layer is not Layer.SOUND:
                page = _with_ocr(pdf, number, page, layer)
            pages.append(page)
        draft = draft_from_pages(pages)
        draft.title_property = _property(pdf, "Title")
        draft.author_property = _property(pdf, "Author")
    return draft


def render_pdf_page(data: bytes, number: int, width: int) -> Image:
    with _opened(data) as pdf:
        check_page_number(number, len(pdf))
        try:
            page = pdf[number - 1]
            return _render(page, width / page.get_width())
        except pdfium.PdfiumError as error:
            raise InvalidInput(f"Page {number} is damaged and can't be shown.") from error


@contextmanager
def _opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    # PDFium opens some truncated files, and then finds their last pages blank without a word.
    end = data.rfind(b"startxref")
    if end < 0 or data.find(b" obj", end) >= 0:
        raise InvalidInput("The PDF is truncated: its end is missing. Download or copy it again.")
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        raise InvalidInput(
            _CAUSES.get(error.err_code, "The PDF is damaged and can't be opened.")
        ) from error
    with closing(pdf):
        yield pdf


def _property(pdf: pdfium.PdfDocument, name: str) -> str:
    try:
        return str(pdf.get_metadata_value(name))
    except UnicodeDecodeError:
        return ""


def _survey(pdf: pdfium.PdfDocument, number: int) -> tuple[Page, Layer]:
    try:
        with closing(pdf[number - 1]) as source:
            page = read_text_layer(source, number)
            return page, judge_layer(page, source)
    except pdfium.PdfiumError:
        return Page([], 0, fault="is damaged and could not be read"), Layer.SOUND


def _with_ocr(pdf: pdfium.PdfDocument, number: int, page: Page, layer: Layer) -> Page:
    """The page as OCR reads it, unless its layer is legible and says as much."""
    from .ocr import read_image

    with closing(pdf[number - 1]) as source:
        scan = read_image(_render(source, _SCAN_DPI / 72), number, max(source.get_size()))
    if layer is Layer.GARBLED and not scan.lines:
        scan.fault = "has text that is illegible, both as stored and as shown"
    return scan if layer is Layer.GARBLED or scan.length > 1.2 * page.length else page


def _render(page: pdfium.PdfPage, scale: float) -> Image:
    image: Image = page.render(scale=min(scale, MAX_SIDE / max(page.get_size()))).to_pil()
    return image
