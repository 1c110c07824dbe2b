"""What we export, our importer reads back whole."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from greyling.gateway.exports import row_of
from greyling.gateway.exports.bibtex import write_bibtex
from greyling.gateway.exports.ris import write_ris
from greyling.gateway.exports.sheets import write_csv, write_xlsx
from greyling.ingest.reading.files import read_file
from greyling_proto.v1.ingest_pb2 import Document

WRITERS = {"csv": write_csv, "xlsx": write_xlsx, "ris": write_ris, "bib": write_bibtex}
LOSSLESS = ["csv", "xlsx", "ris"]
INCLUDED = {"relevant": "1", "irrelevant": "0"}


def row(decision="", note="", reason="", **citation):
    return row_of(
        Document(**{"title": "Pile dwellings", **citation}),
        decision=decision,
        included=INCLUDED.get(decision, ""),
        exclusion_reason=reason,
        decision_note=note,
        rank="1",
    )


def written(extension, rows):
    file = io.BytesIO()
    WRITERS[extension](rows, file)
    return file.getvalue()


@pytest.fixture(scope="module")
def read_back(tmp_path_factory):
    def read(extension, *rows):
        path = tmp_path_factory.getbasetemp() / f"export.{extension}"
        path.write_bytes(written(extension, rows))
        return list(read_file(path, segment=False))

    return read


@pytest.mark.parametrize("extension", WRITERS)
def test_the_citation_and_the_decision_come_back(read_back, extension):
    citation = {
        "title": "=Ötzi's {axe}: 99% copper & 1_000 $ \\ more",
        "authors": ["Müller, Jürgen", "Żak, A.", "Parks and Monuments Office"],
        "year": 2019,
        "doi": "10.1000/a_b",
        "abstract": '- It said "no"; twice, 銅.',
        "venue": "Alpine Notes",
        "url": "https://example.org/a?b=1&c=%20",
    }
    [record] = read_back(extension, row("irrelevant", "+ see p. 3", "Wrong period", **citation))
    assert {name: getattr(record.metadata, name) for name in citation} == citation
    assert (record.label, record.note) == ("irrelevant", "+ see p. 3")
    assert record.exclusion_reason == "Wrong period"


@pytest.mark.parametrize("extension", WRITERS)
def test_each_kind_of_decision_comes_back_and_so_does_none(read_back, extension):
    decisions = ["relevant", "irrelevant", "maybe", ""]
    records = read_back(extension, *map(row, decisions))
    assert [record.label or "" for record in records] == decisions


@pytest.mark.parametrize("extension", LOSSLESS)
@pytest.mark.parametrize(
    "fields",
    [
        {"TY": "CHAP", "KW": "lakes\npiles", "SP": "12", "N1": "Cited by 4"},
        {"Cited by": "4", "Index Keywords": "=lakes; piles", "PT": "Review"},
    ],
)
def test_original_fields_and_paragraphs_come_back(read_back, extension, fields):
    [record] = read_back(extension, row(abstract="One.\n\nTwo.", fields=fields))
    assert record.metadata.abstract == "One.\n\nTwo."
    for name, value in fields.items():
        assert record.fields[name].endswith(value)


@pytest.mark.parametrize("extension", LOSSLESS)
def test_a_lone_corporate_author_stays_one(read_back, extension):
    [record] = read_back(extension, row(authors=["Parks and Monuments Office"]))
    assert record.metadata.authors == ["Parks and Monuments Office"]


@pytest.mark.parametrize("extension", LOSSLESS)
def test_an_original_field_does_not_displace_ours(read_back, extension):
    fields = {"AU": "Rossi M", "Rank": "first class"}
    [record] = read_back(extension, row(authors=["Rossi, Maria"], fields=fields))
    assert record.metadata.authors == ["Rossi, Maria"]
    assert {"Rossi M", "first class"} <= set(record.fields.values())


def test_a_value_longer_than_an_excel_cell_comes_back(read_back):
    abstract = " ".join(f"word{number}" for number in range(12_000))
    [record] = read_back("xlsx", row(abstract=abstract))
    assert record.metadata.abstract == abstract


@pytest.mark.parametrize("extension", LOSSLESS)
@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.text(st.sampled_from("'=+-@\"\\,;{}\n\t aé1𐀀"), max_size=12).map(str.strip))
def test_any_note_comes_back(read_back, extension, note):
    [record] = read_back(extension, row("maybe", note))
    assert record.note == note


@pytest.mark.parametrize("title", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1", "=A1\x01\x0b"])
def test_a_formula_stays_text(title):
    [cells] = csv.DictReader(io.StringIO(written("csv", [row(title=title)]).decode()))
    assert cells["title"] == f"'{title}"
    file = io.BytesIO(written("xlsx", [row(title=title)]))
    book = CalamineWorkbook.from_filelike(file)
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1][0] == title


def test_a_negative_number_stays_a_number():
    assert written("csv", [{"year": "-2200", "lon": "-1.5"}]).endswith(b"-2200,-1.5\r\n")


def test_a_label_from_an_earlier_export_does_not_outlive_the_new_one():
    text = written("ris", [row(fields={"TY": "JOUR", "N1": "ASReview_relevant\nCited by 4"})])
    assert b"ASReview_relevant" not in text
    assert b"N1  - ASReview_not_seen\r\nN1  - Cited by 4" in text


def test_bibtex_keys_differ():
    text = written("bib", [row(authors=["Müller, J."], year=2019)] * 2).decode()
    assert "@misc{muller2019," in text
    assert "@misc{muller2019-2," in text


@pytest.mark.parametrize("extension", LOSSLESS)
def test_asreview_opens_it_with_its_labels(tmp_path, extension):
    asreview = pytest.importorskip("asreview")
    citation = {"abstract": "One.\n\nTwo.", "authors": ["Żak, A.", "Weber, K."], "year": 2019}
    decisions = ["irrelevant", "relevant", "maybe", ""]
    rows = [
        row(each, "Not ASReview_relevant", fields={"Included": "1"}, **citation)
        for each in decisions
    ]
    path = tmp_path / f"export.{extension}"
    path.write_bytes(written(extension, rows))
    records = asreview.data.loader.load_records(path, dataset_id="export")
    assert [record.included for record in records] == [0, 1, None, None]
    assert {(record.title, *record.abstract.split()) for record in records} == {
        ("Pile dwellings", "One.", "Two.")
    }
