"""Documents built by code. All their text is fictional."""

import struct
import textwrap
import zipfile
from io import BytesIO
from typing import NamedTuple
from xml.sax.saxutils import escape

import pypdfium2 as pdfium
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 595, 842
PROSE = [
    "The trench was opened on the southern slope of the hill in early spring.",
    "Under the ploughsoil lay a floor of beaten clay with three hearths.",
    "Most of the pottery from this floor belongs to the Middle Bronze Age.",
    "A ditch ran along the northern edge and had been cut again twice.",
    "Charred barley from its lowest fill was sent away for dating.",
    "The village seems to have been abandoned after a single large fire.",
]


def sentences_of(document):
    return [document.text[sentence.start : sentence.end] for sentence in document.sentences]


class Text(NamedTuple):
    """One printed line; `y` is measured from the top."""

    text: str
    x: float = 72
    y: float = 150
    size: float = 11
    font: str = "Times-Roman"
    angle: float = 0
    invisible: bool = False


def column(lines, x=72, y=150, size=11):
    """Lines one under another. A single string is wrapped to the width of the page."""
    lines = textwrap.wrap(lines, 90) if isinstance(lines, str) else lines
    return [Text(line, x, y + 1.25 * size * row, size) for row, line in enumerate(lines)]


def pdf(*pages, title="", author="", **options):
    """A page is a list of `Text`s and of images, which fill it."""
    output = BytesIO()
    canvas = Canvas(output, (WIDTH, HEIGHT), invariant=True, **options)
    canvas.setTitle(title)
    canvas.setAuthor(author)
    for page in pages:
        for item in page:
            if isinstance(item, Text):
                _draw(canvas, item)
            else:
                canvas.drawImage(ImageReader(item), 0, 0, WIDTH, HEIGHT)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def _draw(canvas, line):
    canvas.saveState()
    canvas.translate(line.x, HEIGHT - line.y)
    canvas.rotate(line.angle)
    canvas.setFont(line.font, line.size)
    canvas.drawString(0, 0, line.text, mode=3 if line.invisible else 0)
    canvas.restoreState()


def paper_pdf(title, *paragraphs, authors="Ada Marsh and Tom Reed"):
    """A paper of one page, with a title and a byline."""
    page = [*column(textwrap.wrap(title, 55), y=90, size=18), Text(authors, y=170, size=12)]
    for paragraph in paragraphs:
        page += column(paragraph, y=page[-1].y + 30)
    return pdf(page)


def scan(page):
    """An image of the page, at 144 dpi."""
    with pdfium.PdfDocument(pdf(page)) as document:
        return document[0].render(scale=2).to_pil().convert("L")


def saved(image, kind, **options):
    output = BytesIO()
    image.save(output, kind, **options)
    return output.getvalue()


def zipped(parts):
    output = BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in parts.items():
            package.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return output.getvalue()


def word_paragraph(text, style=""):
    return (
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{escape(text)}</w:t></w:r></w:p>'
    )


def docx(body, **other_parts):
    """From WordprocessingML; `other_parts` are `footnotes`, `header1` and the like."""
    namespaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    )
    styles = '<w:style w:styleId="Titolo"><w:name w:val="Title"/></w:style>'
    parts = {"document": f"<w:body>{body}</w:body>", "styles": styles, **other_parts}
    return zipped(
        {"[Content_Types].xml": "<Types/>"}
        | {
            f"word/{name}.xml": f"<w:{name} {namespaces}>{xml}</w:{name}>"
            for name, xml in parts.items()
        }
    )


def paper_docx(title, *paragraphs):
    return docx(word_paragraph(title, "Titolo") + "".join(map(word_paragraph, paragraphs)))


def odt(body, styles=""):
    prefixes = ("style", "office", "text", "draw", "table")
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in prefixes
    )
    content = f"{styles}<office:body><office:text>{body}</office:text></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f"<office:document {namespaces}>{content}</office:document>",
        }
    )


def doc(runs, footnote="", flags=0, formatting=b"\x00\x08\x01"):
    """A Word 97 file. `runs` are pairs of a text and whether it is a tracked deletion.

    With `formatting`, the marked runs have that instead. Font 1 is Symbol.
    """
    text_at, formatting_page, stream_size = 1024, 7, 4096
    body = "".join(text for text, _ in runs)
    word = bytearray(stream_size)
    struct.pack_into("<HH6xH", word, 0, 0xA5EC, 0xC1, flags)
    struct.pack_into("<II", word, 0x4C, len(body), len(footnote))
    struct.pack_into("<II", word, 0xFA, 100, 12)
    encoded = (body + footnote).encode("utf-16-le")
    word[text_at : text_at + len(encoded)] = encoded

    runs = [*runs, (footnote, False)]
    bounds = [text_at + 2 * sum(len(text) for text, _ in runs[:n]) for n in range(len(runs) + 1)]
    page = struct.pack(f"<{len(bounds)}I", *bounds) + bytes(250 * deleted for _, deleted in runs)
    page = page.ljust(500, b"\0") + struct.pack("11pB", formatting, len(runs))
    word[512 * formatting_page :] = page

    table = bytearray(stream_size)
    struct.pack_into("<BI2I2xI", table, 0, 2, 16, 0, len(body + footnote), text_at)
    struct.pack_into("<3I", table, 100, bounds[0], bounds[-1], formatting_page)
    names = (bytes(39) + f"{name}\0".encode("utf-16-le") for name in ("Times", "Symbol"))
    fonts = b"\2\0\0\0" + b"".join(bytes([len(name)]) + name for name in names)
    table[200 : 200 + len(fonts)] = fonts
    struct.pack_into("<II", word, 0x112, 200, len(fonts))
    return _compound_file(word, table)


def _compound_file(word, table):
    """Sector 0 allocates, 1 is the directory, and each stream takes eight more."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF

    def entry(name, kind, right, child, start, size):
        label = (name + "\0").encode("utf-16-le")
        return struct.pack(
            "<64sHBB3I36xIQ", label, len(label), kind, 1, free, right, child, start, size
        )

    signature = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
    fields = (0x3E, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, end, 0, end, 0, 0)
    header = struct.pack("<8s16x5H10x9I", signature, *fields)
    chains = struct.pack("<18I", 0xFFFFFFFD, end, *range(3, 10), end, *range(11, 18), end)
    directory = (
        entry("Root Entry", 5, free, 1, end, 0)
        + entry("0Table", 2, 2, free, 10, len(table))
        + entry("WordDocument", 2, free, free, 2, len(word))
    )
    sectors = [header.ljust(512, b"\xff"), chains.ljust(512, b"\xff"), directory.ljust(512, b"\0")]
    return b"".join([*sectors, word, table])
