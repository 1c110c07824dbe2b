"""Reading full-text documents. A format's libraries are imported when a file needs them."""

from io import BytesIO

from ....common.errors import InvalidInput, NotFound
from ..extracted import Extracted
from .assembly import assemble
from .draft import Draft
from .formats import Format, recognise

__all__ = ["read_document", "recognise", "render_page"]


def read_document(data: bytes) -> Extracted:
    """The document's text and citation, or `InvalidInput` with the reason why there is none."""
    if not data:
        raise InvalidInput("The file is empty.")
    return assemble(_draft(data))


def render_page(data: bytes, page: int, width: int = 1200) -> bytes:
    """One page of a PDF or scan, counted from 1, as a JPEG at most `width` pixels wide."""
    match recognise(data):
        case Format.PDF:
            from .pdf import render_pdf_page as render
        case Format.IMAGE:
            from .images import render_image_page as render
        case _:
            raise NotFound("Only PDFs and scans have pages to show.")
    output = BytesIO()
    render(data, page, width).convert("RGB").save(output, "JPEG", quality=85)
    return output.getvalue()


def _draft(data: bytes) -> Draft:
    match recognise(data):
        case Format.PDF:
            from .pdf import read_pdf as read
        case Format.IMAGE:
            from .images import read_images as read
        case Format.DOCX:
            from .office.docx import read_docx as read
        case Format.DOC:
            from .office.doc import read_doc as read
        case Format.ODT:
            from .office.odt import read_odt as read
        case Format.RTF:
            from .office.rtf import read_rtf as read
        case Format.HTML:
            from .web import read_html as read
        case Format.MHTML:
            from .web import read_mhtml as read
        case None:
            from .plain import read_text as read
    return read(data)
