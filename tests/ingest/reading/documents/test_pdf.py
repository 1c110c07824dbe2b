import re
from io import BytesIO

import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption

from greyling.common.errors import InvalidInput, NotFound, TooLarge
from greyling.ingest.reading.documents import limits, read_document, render_page
from tests.ingest.reading.documents.builders import (
    PROSE,
    column,
    paper_docx,
    pdf,
    saved,
    scan,
    sentences_of,
)

PAGE = column(PROSE)


def with_signature(data):
    """Appends what signing appends: a revision with a signature field. The signature is blank."""
    size = int(re.findall(rb"/Size (\d+)", data)[-1])
    tree = re.findall(rb"/Pages (\d+ 0 R)", data)[-1]
    previous = re.findall(rb"startxref\s+(\d+)", data)[-1]
    value = b"<</Type/Sig/Filter/Adobe.PPKLite/ByteRange[0 %d 0 0]/Contents<00>>>" % len(data)
    form = b"<</SigFlags 3/Fields[<</FT/Sig/T(Signature)/V %s>>]>>" % value
    revision = b"%d 0 obj\n<</Type/Catalog/Pages %s/AcroForm %s>>\nendobj\n" % (size, tree, form)
    index = b"xref\n%d 1\n%010d 00000 n \n" % (size, len(data))
    trailer = b"trailer\n<</Size %d/Root %d 0 R/Prev %s>>\n" % (size + 1, size, previous)
    return data + revision + index + trailer + b"startxref\n%d\n%%%%EOF\n" % len(data + revision)


@pytest.mark.parametrize(
    "data",
    [
        with_signature(pdf(PAGE)),
        pdf(PAGE, encrypt=StandardEncryption("", ownerPassword="owner", canCopy=0)),
        b"\r\n\r\n" + pdf(PAGE) + b"<html>An error page</html>" * 200,
    ],
    ids=["signed", "copying restricted", "stray bytes at both ends"],
)
def test_reads_as_the_plain_file_does(data):
    assert sentences_of(read_document(data)) == PROSE


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(PAGE, encrypt="secret"), "needs a password"),
        (pdf(PAGE)[:900], "truncated"),
        (with_signature(pdf(PAGE))[:-120], "truncated"),
        (b"", "empty"),
        (pdf([]), "No text was found"),
    ],
    ids=["password", "truncated", "last revision truncated", "empty", "blank"],
)
def test_an_unreadable_file_fails_with_its_cause(data, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_document(data)


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    with pytest.raises(TooLarge, match="3 pages"):
        read_document(pdf(PAGE, PAGE, PAGE))


@pytest.mark.parametrize(
    "data",
    [pdf([], PAGE), saved(scan([]), "TIFF", save_all=True, append_images=[scan(PAGE)])],
    ids=["pdf", "tiff"],
)
def test_a_page_is_shown_at_the_width_asked_for(data):
    blank, printed = (Image.open(BytesIO(render_page(data, n, width=600))) for n in (1, 2))
    assert (printed.format, printed.width) == ("JPEG", 600)
    assert printed.convert("L").getextrema()[0] < 150 < blank.convert("L").getextrema()[0]
    with pytest.raises(NotFound, match="no page 3"):
        render_page(data, 3)


def test_a_word_file_has_no_pages_to_show():
    with pytest.raises(NotFound):
        render_page(paper_docx("A title"), 1)
