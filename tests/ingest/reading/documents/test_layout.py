import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont

from greyling.ingest.reading.documents import read_document
from greyling.ingest.reading.documents.layout import draft_from_pages
from greyling.ingest.reading.documents.layout.lines import Line, Page
from tests.ingest.reading.documents.builders import PROSE, Text, column, pdf, sentences_of

COLUMNS = [
    [
        "The excavation of the northern ter-",
        "race began in spring, as Rossi et al.",
        "(2010) had proposed. It uncovered a",
        "long wall of dry stone, which is now",
    ],
    [
        "shown in Fig. 3 with all of the post-",
        "Roman repairs. The well-known gate",
        "stood at its eastern end. Nothing else",
        "of the settlement survived the plough-",
    ],
    [
        "ing of the last century. A second well-",
        "known gate was sought in vain along",
        "the whole of the western side of the",
        "hill. The finds from both seasons are",
    ],
    [
        "now kept in the museum of the town,",
        "where they can be seen on request by",
        "anyone who writes to the keeper first.",
        "Thanks are due.",
    ],
]
SENTENCES = [
    "The excavation of the northern terrace began in spring, as Rossi et al. (2010) had proposed.",
    "It uncovered a long wall of dry stone, which is now shown in Fig. 3 with all of the "
    "post-Roman repairs.",
    "The well-known gate stood at its eastern end.",
    "Nothing else of the settlement survived the ploughing of the last century.",
    "A second well-known gate was sought in vain along the whole of the western side of the hill.",
    "The finds from both seasons are now kept in the museum of the town, where they can be seen "
    "on request by anyone who writes to the keeper first.",
    "Thanks are due.",
]
DRAWING_ORDERS = {
    "column by column": lambda line: (line.x, line.y),
    "row by row": lambda line: (line.y, line.x),
    "right column first": lambda line: (-line.x, line.y),
    "bottom up": lambda line: (line.x, -line.y),
}


def journal_page(number, left, right):
    margins = [Text(f"Valley Studies 12, page {number}", y=40, size=9), Text(str(number), 290, 810)]
    return [*margins, *column(left), *column(right, x=310)]


@pytest.mark.parametrize("order", DRAWING_ORDERS)
def test_two_columns_with_running_heads_and_hyphens_give_whole_sentences_in_order(order):
    pages = [journal_page(41, *COLUMNS[:2]), journal_page(42, *COLUMNS[2:])]
    document = read_document(pdf(*(sorted(page, key=DRAWING_ORDERS[order]) for page in pages)))
    assert sentences_of(document) == SENTENCES
    assert [sentence.page for sentence in document.sentences] == [1, 1, 1, 1, 2, 2, 2]


def test_a_sentence_runs_on_past_a_footnote_and_a_caption():
    note = Text("1 The wall was first seen from the air.", y=700, size=8)
    caption = Text("Fig. 2. The terrace from the south.", y=150)
    document = read_document(
        pdf([*column(COLUMNS[1]), note], [caption, *column(COLUMNS[2], y=400)])
    )
    assert {SENTENCES[3], note.text} <= set(sentences_of(document))


def test_a_sentence_does_not_run_on_past_a_heading():
    document = read_document(
        pdf(column(COLUMNS[2]), [Text("Results", y=120, size=15), *column(PROSE)])
    )
    assert sentences_of(document)[-7:] == ["Results", *PROSE]


def test_a_head_that_changes_with_the_chapter_is_known_by_its_page_number():
    heads = ["8 Methods", "9 Results", "10 Finds"]
    pages = [[Text(head, y=40), *column(text)] for head, text in zip(heads, PROSE, strict=False)]
    assert sentences_of(read_document(pdf(*pages))) == PROSE[:3]


def test_table_rows_that_differ_only_in_their_numbers_are_no_running_heads():
    rows = [f"Context {n} held {7 * n} sherds" for n in (3, 17, 40)]
    assert (
        read_document(
            pdf(*([Text(row, y=60), *column(p)] for row, p in zip(rows, PROSE, strict=False)))
        ).text.count("sherds")
        == 3
    )


def test_a_table_drawn_column_by_column_is_read_row_by_row():
    table = [["Pit", "Ditch", "Hearth"], ["bone", "flint", "clay"], ["early", "late", "middle"]]
    page = [line for n, cells in enumerate(table) for line in column(cells, x=72 + 150 * n)]
    assert (
        " ".join(read_document(pdf(page)).text.split())
        == "Pit bone early Ditch flint late Hearth clay middle"
    )


def test_a_watermark_is_left_out_and_a_page_on_its_side_is_read():
    mark = Text("DRAFT COPY", 150, 600, size=60, angle=45)
    sideways = [Text(line, 200 + 14 * n, 700, angle=90) for n, line in enumerate(PROSE[2:4])]
    document = read_document(pdf([*column(PROSE[:2]), mark], [*sideways, mark]))
    assert sentences_of(document) == PROSE[:4]


def test_double_spaced_lines_make_one_paragraph():
    lines = textwrap.wrap(" ".join(PROSE), 70)
    document = read_document(pdf([Text(line, y=150 + 26 * n) for n, line in enumerate(lines)]))
    assert document.text == " ".join(PROSE)


def test_the_numbers_beside_a_manuscripts_lines_are_left_out():
    lines = column(textwrap.wrap(" ".join(PROSE), 36))
    page = [part for n, line in enumerate(lines, 1) for part in (Text(str(n), 40, line.y), line)]
    assert sentences_of(read_document(pdf(page))) == PROSE


def test_ligatures_drop_caps_and_accents_drawn_apart_are_mended():
    registerFont(TTFont("Vera", "Vera.ttf"))
    line = "he ﬁrst ﬂoor was laid near B"
    page = [
        Text("T", 72, 164, size=32),
        Text(line + "eziers.", 93, 150, font="Vera"),
        Text("´", 94 + stringWidth(line, "Vera", 11), 150, font="Vera"),
    ]
    assert read_document(pdf(page)).text == "The first floor was laid near Béziers."


def text_of(*lines):
    page = Page([Line(text, x, x + 200, y, 10, 1) for text, x, y in lines], 842)
    return " ".join(paragraph.text for paragraph in draft_from_pages([page]).paragraphs)


def test_chinese_lines_are_joined_without_a_space():
    assert text_of(("这是一个古老的遗", 72, 200), ("址。", 72, 212)) == "这是一个古老的遗址。"


def test_arabic_columns_are_read_from_the_right():
    lines = [("ثالث", 72, 200), ("رابع", 72, 212), ("أول", 320, 200), ("ثان", 320, 212)]
    assert text_of(*lines) == "أول ثان ثالث رابع"


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 500), st.integers(0, 842)), max_size=30))
def test_wherever_lines_stand_each_is_read_once(places):
    lines = [(f"word{n}x", x, y) for n, (x, y) in enumerate(places)]
    assert sorted(text_of(*lines).split()) == sorted(text for text, _, _ in lines)
