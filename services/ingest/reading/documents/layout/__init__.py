"""From lines on pages to paragraphs. The same steps serve text layers and OCR."""

from ..draft import Draft, Paragraph
from .joining import Joiner
from .lines import Page, body_size
from .margins import drop_line_numbers, take_margins
from .order import reading_order
from .paragraphs import group_paragraphs


def draft_from_pages(pages: list[Page]) -> Draft:
    for page in pages:
        drop_line_numbers(page)
    body = body_size(line for page in pages for line in page.lines)
    margins = take_margins(pages, body)
    lines = [line for page in pages for line in reading_order(page.lines) + page.turned]
    tolerance = 0.25 if any(page.scanned for page in pages) else 0.045
    joiner = Joiner(lines)
    return Draft(
        paragraphs=[joiner.paragraph(group) for group in group_paragraphs(lines, tolerance)],
        pages=len(pages),
        margins=[Paragraph(line.text.strip(), size=line.size, page=line.page) for line in margins],
        warnings=[
            f"Page {number} {page.fault}." for number, page in enumerate(pages, 1) if page.fault
        ],
    )
