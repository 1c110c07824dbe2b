import subprocess
import sys

import pytest
from PIL import Image, ImageOps

from greyling.common.errors import InvalidInput, TooLarge
from greyling.ingest.reading.documents import legibility, limits, read_document
from tests.ingest.reading.documents.builders import (
    PROSE,
    Text,
    column,
    pdf,
    saved,
    scan,
    sentences_of,
)

LINES = [*PROSE[:2], "L'età del Bronzo è più antica."]
IMAGE = scan(column(LINES, size=13))


def hidden(lines):
    return [line._replace(invisible=True) for line in column(lines)]


@pytest.mark.parametrize(
    "layer",
    [
        [],
        hidden(["■■■■ ■■■■■■ ■■■ ■■■■■■■■ ■■■■"] * 20),
        hidden([" ".join(line) for line in PROSE]),
        [Text("Digitised by the county library in its reading room", y=800)],
    ],
    ids=["empty", "boxes", "spaced letters", "only a stamp"],
)
def test_only_pages_with_a_bad_text_layer_go_through_ocr(layer):
    # OCR can't see the first page's text, so that must come from its layer.
    document = read_document(pdf(hidden(PROSE[3:]), [IMAGE, *layer]))
    assert sentences_of(document)[:6] == PROSE[3:] + LINES
    assert [sentence.page for sentence in document.sentences[:6]] == [1, 1, 1, 2, 2, 2]


@pytest.mark.parametrize(
    ("degrees", "kind"), [(90, "PNG"), (180, "JPEG"), (270, "TIFF"), (4, "PNG")]
)
def test_a_turned_scan_reads_as_the_upright_one(degrees, kind):
    turned = IMAGE.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    assert sentences_of(read_document(saved(turned, kind))) == LINES


def test_a_large_figure_is_reported_and_a_file_of_pasted_scans_is_read(monkeypatch):
    monkeypatch.setattr(legibility, "_SCAN_COVER", 1.1)  # the builder's pictures fill the page
    pasted = [IMAGE, Text("Valley Unit, report on the northern terrace", y=40)]
    report = read_document(pdf(column(PROSE[3:]), pasted))
    assert report.warnings == ["Page 2 is mostly a picture, and any text in that was not read."]
    assert sentences_of(read_document(pdf(pasted)))[1:] == LINES


def test_a_page_that_cannot_be_read_as_stored_or_as_shown_is_named():
    document = read_document(pdf(column(PROSE), hidden(["■■■■ ■■■■■■ ■■■"] * 20)))
    assert document.warnings == ["Page 2 has text that is illegible, both as stored and as shown."]


def test_a_scan_of_which_much_is_illegible_says_so():
    page = scan(column(PROSE[:1], size=13) + column(PROSE[2:], y=300, size=13))
    lower = (0, 500, page.width, 800)
    page.paste(
        page.crop(lower).reduce(7).resize((page.width, 300), Image.Resampling.NEAREST), lower
    )
    document = read_document(saved(page, "PNG"))
    assert document.text.startswith(PROSE[0])
    assert document.warnings == ["Page 1 is partly illegible, or in a script that OCR can't read."]


def test_every_page_of_a_tiff_is_read():
    pages = [scan(column([line], size=13)) for line in PROSE[:2]]
    document = read_document(saved(pages[0], "TIFF", save_all=True, append_images=pages[1:]))
    assert (sentences_of(document), document.pages) == (PROSE[:2], 2)


def test_transparent_and_sixteen_bit_images_are_read():
    ink = Image.merge("LA", [Image.new("L", IMAGE.size), ImageOps.invert(IMAGE)])
    deep = IMAGE.convert("I").point(lambda value: value * 256).convert("I;16")
    assert [sentences_of(read_document(saved(image, "PNG"))) for image in (ink, deep)] == [
        LINES,
        LINES,
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(IMAGE, "PNG")[:2000], "truncated"),
        (saved(Image.new("L", (40, 3), 255), "PNG"), "No text"),
    ],
    ids=["truncated", "blank"],
)
def test_an_unreadable_image_fails_with_its_cause(data, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_document(data)


def test_too_many_pixels_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PIXELS", 1000)
    with pytest.raises(TooLarge, match="pixels"):
        read_document(saved(IMAGE, "PNG"))


def test_ocr_loads_nothing_that_reports_usage():
    script = (
        "import sys; from greyling.ingest.reading.documents.ocr.networks import alphabet;"
        "assert 'è' in alphabet(); print([name for name in sys.modules if 'telemetry' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
