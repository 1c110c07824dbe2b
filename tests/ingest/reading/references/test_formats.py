import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greyling.common.errors import InvalidInput
from greyling.ingest.reading.extracted import Failure
from greyling.ingest.reading.files import read_file
from greyling.ingest.reading.references import chunks
from greyling.ingest.reading.references.citation import split_authors
from greyling.ingest.reading.references.records import other_fields
from tests.ingest.samples import (
    BIBTEX,
    COLUMNS,
    ENDNOTE,
    ENDNOTE_XML,
    NBIB,
    PUBMED_XML,
    ROWS,
    WEB_OF_SCIENCE,
    WORKS,
    numbered,
    ods,
    ris,
    ris_record,
    table,
    xlsx,
)


def cited(records):
    return [{name: getattr(record.metadata, name) for name in WORKS[0]} for record in records]


def titles(items):
    return [item if isinstance(item, Failure) else item.metadata.title for item in items]


RECORDS = [ris_record(work) for work in WORKS]

AS_THE_CLEAN_FILE = {
    "RIS": ris(),
    "RIS with a byte-order mark": ris().encode("utf-8-sig"),
    "RIS in Windows-1252": ris().encode("cp1252"),
    "RIS in UTF-16": ris().encode("utf-16"),
    "RIS with Windows line ends": ris().replace("\n", "\r\n"),
    "RIS with old Mac line ends": ris().replace("\n", "\r"),
    "RIS files joined with their marks": "".join(f"\ufeff{record}" for record in RECORDS),
    "RIS with Ovid's counters and links": "".join(
        f"<{n}. >\n{record}\nLink to the Ovid Full Text: https://example.org/{n}\n\n"
        for n, record in enumerate(RECORDS)
    ),
    "RIS with Cochrane's provider lines": "".join(
        f'Record #{n} of 3\nProvider: A Library\nContent: text/plain; charset="UTF-8"\n\n{record}'
        for n, record in enumerate(RECORDS)
    ),
    "RIS with empty tags": ris().replace("TI  -", "KW  -\nN2  - \nTI  -"),
    "RIS with TY not first": "".join(f"ID  - {n}\n{record}" for n, record in enumerate(RECORDS)),
    "RIS with single spaces": ris().replace("  - ", " - "),
    "RIS from a word processor": ris().replace("AB  -", "AB\xa0 –"),
    "RIS with wrapped lines": ris().replace(" the ", "\nthe "),
    "RIS with accents apart, as from macOS": unicodedata.normalize("NFD", ris()),
    "NBIB": NBIB,
    "Web of Science": WEB_OF_SCIENCE,
    "Web of Science with wrapped lines": WEB_OF_SCIENCE.replace(" the ", "\n   the "),
    "BibTeX": BIBTEX,
    "BibTeX under Scopus's heading": "Scopus\nEXPORT DATE: 1 May 2020\n\n" + BIBTEX,
    "BibTeX with LaTeX accents": BIBTEX.replace("ü", r"{\"u}")
    .replace("ñ", r"\~{n}")
    .replace("à", r"\`a"),
    "BibTeX with spaces in its types": BIBTEX.replace("@article", "@Conference Paper"),
    "BibTeX with braces on the next line": BIBTEX.replace("@article", "@article\n"),
    "BibTeX with comments": BIBTEX.replace(" title", "% checked\n title") + "% the {end}",
    "BibTeX with accented keys": BIBTEX.replace("{k", "{Müller"),
    "BibTeX with a repeated key": BIBTEX.replace("k2004", "k2019"),
    "BibTeX with a macro": '@string{moor = "Fenwick Moor"}\n'
    + BIBTEX.replace(
        "{{Pollen from the ditches of Fenwick Moor}}", '"Pollen from the ditches of " # moor'
    ),
    "EndNote tagged": ENDNOTE,
    "EndNote XML": ENDNOTE_XML,
    "PubMed XML": PUBMED_XML,
    "PubMed XML with italics": PUBMED_XML.replace("the ridge", "<i>the <b>ridge</b></i>"),
    "CSV": table(),
    "CSV with semicolons, in Windows-1252": table(delimiter=";").encode("cp1252"),
    "CSV with a separator line": "sep=;\n" + table(delimiter=";"),
    "CSV with a title row and empty rows": table(
        [["Search of 1 May"], [], COLUMNS, [""] * 5, *ROWS, []]
    ),
    "CSV headed Article Title": table([["ARTICLE TITLE ", *COLUMNS[1:]], *ROWS]),
    "CSV whose abstract is headed text": table([[*COLUMNS[:-1], "text"], *ROWS]),
    "CSV files joined with their headers": table([COLUMNS, ROWS[0], COLUMNS, *ROWS[1:]]),
    "TSV headed with tags, in UTF-16": table(
        [["TI", "AU", "PY", "DI", "AB"], *ROWS], delimiter="\t"
    ).encode("utf-16"),
    "ODS": ods([COLUMNS, *ROWS]),
    "XLSX": xlsx(Results=[COLUMNS, *ROWS]),
    "XLSX with a title row and two sheets": xlsx(
        A=[["Hits"], [], COLUMNS, ROWS[0]], B=[COLUMNS, *ROWS[1:]]
    ),
}


@pytest.mark.parametrize("form", AS_THE_CLEAN_FILE)
def test_reads_as_the_clean_file_whatever_its_name(read, form):
    records = read(AS_THE_CLEAN_FILE[form])
    assert cited(records) == WORKS
    warnings = [warning for record in records for warning in record.warnings]
    assert ["read as Windows-1252" in each for each in warnings] == [True] * ("1252" in form)


def test_a_records_text_is_its_title_and_then_its_abstract(read):
    record = read(ris())[0]
    assert [record.text[start:end] for start, end, *_ in record.sentences] == [
        WORKS[0]["title"],
        "We surveyed the ridge and the plain.",
        "Some 40% of the sherds are burnished.",
    ]
    assert record.metadata.language == "en"


def test_every_original_field_is_kept(read):
    [record] = read(
        "TY  - JOUR\nTI  - Kilns\nY1  - 2016/09//\nKW  - clay\nKW  - fire\nZZ  - odd\nER  -"
    )
    others = {"TY": "JOUR", "Y1": "2016/09//", "KW": "clay\nfire", "ZZ": "odd"}
    assert record.fields == others | {"TI": "Kilns"}
    assert other_fields(record) == others


def test_blank_and_repeated_headings_lose_no_column(read):
    [record] = read("Title,Tag,Tag,\nKilns,a,b,c\n")
    assert record.fields == {"Title": "Kilns", "Tag": "a", "Tag (2)": "b", "column 4": "c"}


def test_one_broken_ris_record_in_thousands_is_named_and_the_rest_imported(read):
    records = [ris_record(work) for work in numbered(2000)]
    records[700] = "TY  - JOUR\nAU  - Cut, Sh\n"
    items = read("".join(records))
    assert items.pop(700) == Failure(
        "line 2801", "The record breaks off: it has no title and no ER line."
    )
    assert titles(items) == [work["title"] for n, work in enumerate(numbered(2000)) if n != 700]


def test_a_ris_file_that_is_cut_short_says_so(read):
    *whole, last = read(ris()[:-30])
    assert cited(whole) == WORKS[:2]
    assert last.warnings == ["The record has no ER line, so it may be cut short."]


def test_a_wrapped_nbib_line_that_starts_with_capitals_stays_in_its_field(read):
    [record] = read(
        "PMID- 1\nTI  - Dating by\n      AMS - a test.\n"
        "AB  - We used\n      DNA - and\nPCR products.\n"
    )
    assert record.text == "Dating by AMS - a test.\n\nWe used DNA - and PCR products."


def test_a_structured_pubmed_abstract_keeps_all_its_sections(read):
    sections = '<AbstractText Label="AIM">H<sub>2</sub>O.</AbstractText><AbstractText>We surveyed'
    record = read(PUBMED_XML.replace("<AbstractText>We surveyed", sections))[0]
    assert record.metadata.abstract == "AIM: H2O. " + WORKS[0]["abstract"]


@pytest.mark.parametrize(
    ("content", "place", "cause"),
    [
        (PUBMED_XML.replace("Cereal", "<Cereal"), "record 2, line 4", "not well-formed"),
        (PUBMED_XML.replace("Cereal", "&file;"), "record 2, line 4", "undefined entity"),
        (
            ENDNOTE_XML.replace(
                "Cereal", "<x>" * 5000 + "</x>" * 5000 + "</style><y><style>"
            ).replace("burnt.</style>", "</style></y>"),
            "record 2, line 1",
            "nested too deeply",
        ),
        (BIBTEX.replace("{Cereal", "{{{Cereal"), "line 8", "unmatched brace"),
        (BIBTEX.replace("Moor}},", "Moor}}"), "line 8", "lacks a comma"),
        (table().replace('"Okafor, Ada"', "Okafor, Ada"), "line 3", "6 cells and the header 5"),
        (table().replace('"Okafor, Ada"', '"Okafor, Ada'), "line 3", "stray quote"),
    ],
    ids=["XML", "XML entity", "XML depth", "BibTeX", "BibTeX comma", "CSV separator", "CSV quote"],
)
def test_a_broken_record_is_named_and_harms_no_other(read, content, place, cause):
    first, failure, last = read(content)
    assert cited([first, last]) == [WORKS[0], WORKS[2]]
    assert failure.place == place
    assert cause in failure.cause


@pytest.mark.parametrize(
    "written",
    [
        ['"Kilns', "Pits", "Wells"],
        ['"Kilns', "Pits", 'Wells"'],
        ['"Kilns', 'Pits"', "Wells"],
        ['"Kilns" of clay', 'A 12" pit', "Wells"],
    ],
)
def test_a_stray_quote_never_swallows_later_rows(read, written):
    records = read(
        "id,title,year\n" + "".join(f"{n},{title},2001\n" for n, title in enumerate(written))
    )
    assert titles(records) == written
    assert records[0].warnings == ["The row has a stray quote, which was read as text."]


cells = st.text('ab ,;"\n=é', max_size=12)


@given(st.lists(cells, min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_any_well_formed_table_comes_back_cell_for_cell(read, abstracts, delimiter):
    rows = [[f"Work {n}", abstract, n] for n, abstract in enumerate(abstracts)]
    records = read(
        table([["title", "abstract", "id"], *rows], delimiter=delimiter).encode("utf-8-sig")
    )
    assert [record.fields.get("abstract", "") for record in records] == [
        a.strip() for a in abstracts
    ]


def test_records_that_straddle_blocks_are_whole(read, monkeypatch):
    monkeypatch.setattr(chunks, "BLOCK", 7)
    assert cited(read(BIBTEX)) == cited(read(PUBMED_XML)) == WORKS


def test_bibtex_keeps_what_latex_would_swallow(read):
    [record] = read(
        r"@misc{k, title = {5% of $3 \& $\alpha$ {\textless} \emph{Fran\c cois} in \textit{situ}}}"
    )
    assert record.metadata.title == "5% of $3 & α < François in situ"


def test_control_characters_leave_the_title_and_a_formula_stays_text(read):
    for content in (
        table([["Title", "Year"], ["=1+1 \x01kilns\x0b", 2001]]),
        xlsx(A=[["Title"], ["=1+1 \x01kilns"]]),
    ):
        assert titles(read(content)) == ["=1+1 kilns"]


@pytest.mark.parametrize(
    "content",
    [table([["Name", "Place"], ["a", "b"]]), xlsx(A=[["Name", "Place"]])],
    ids=["CSV", "XLSX"],
)
def test_a_table_with_no_title_column_names_the_columns_it_has(read, content):
    with pytest.raises(InvalidInput, match=r"No column is headed Title.*Name, Place"):
        read(content, "export.csv")


@pytest.mark.parametrize(
    "prose",
    [
        "A report\n\nAbstract\n\nWe dug, and we found.",
        "A line of the report.\n" * 20 + BIBTEX,
        "| Title | Year |\n|-|-|\n| A | 1 |",
    ],
    ids=["a heading", "a quoted entry", "a Markdown table"],
)
def test_prose_is_not_taken_for_references(read, prose):
    assert [item.kind for item in read(prose)] == ["full_text"]


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Liu R., Adler D.G.", ["Liu R.", "Adler D.G."]),
        ("Liu, R., Adler, D.G.", ["Liu, R.", "Adler, D.G."]),
        ("Liu, R.", ["Liu, R."]),
        ("van Dijk, Anna Maria", ["van Dijk, Anna Maria"]),
        ("Ada Okafor, Bo Lind, Eva Haas", ["Ada Okafor", "Bo Lind", "Eva Haas"]),
        ("Ada Okafor, Bo Lind and Eva Haas", ["Ada Okafor", "Bo Lind", "Eva Haas"]),
        ("Okafor, Ada and Lind, Bo", ["Okafor, Ada", "Lind, Bo"]),
        ("""['Okafor, A.', "O'Neil, B."]""", ["Okafor, A.", "O'Neil, B."]),
    ],
)
def test_authors_are_told_apart(written, names):
    assert split_authors(written) == names


def test_real_exports_give_their_right_counts(corpus):
    folder = corpus / "files" / "refs"
    for truth in map(json.loads, (folder / "truth.jsonl").read_text().splitlines()):
        records = list(read_file(folder / truth["file"], segment=False))
        assert len(records) == truth["records"], truth["file"]
        assert all(record.metadata.title and not record.warnings for record in records), truth[
            "file"
        ]


def test_a_sheet_that_holds_no_references_is_named(read):
    records = read(xlsx(Notes=[["Searched in May"]], Hits=[COLUMNS, *ROWS]))
    assert (cited(records), records[0].place) == (WORKS, "Hits, row 2")
    assert records[0].warnings[0].endswith("passed over: Notes.")


def test_a_row_with_few_of_its_cells_is_kept_with_a_warning(read):
    last = read(table() + "Kilns and,Oka")[-1]
    assert (last.metadata.title, last.warnings) == ("Kilns and", ["The row may be cut short."])


@pytest.mark.parametrize(
    "content",
    [
        table() + "3 records exported\n",
        table([COLUMNS, *ROWS, [""] * 5, ["3 records exported", "", "", "", ""], []]),
        xlsx(A=[COLUMNS, *ROWS, [], ["3 records exported"]]),
    ],
    ids=["no cells", "after a blank row", "XLSX"],
)
def test_a_footer_is_named_and_is_no_record(read, content):
    records = read(content)
    assert cited(records) == WORKS
    assert "taken for a footer" in records[-1].warnings[0]


def test_a_record_with_only_a_title_is_no_footer(read):
    rows = [COLUMNS, ROWS[0], [], ["Kilns"], ROWS[1], ["Pits", "", "", "", ""]]
    assert titles(read(table(rows)))[1::2] == ["Kilns", "Pits"]


def test_embases_table_has_its_year_in_the_source(read):
    source = "Fen Studies (2014) 3:3 (152-160). Date of Publication: 1 Jan 2014"
    [record] = read(table([["Title", "Source"], ["Kilns", source]]))
    assert (record.metadata.year, record.metadata.venue) == (2014, "Fen Studies")


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ('Pit {A} #3, the "best" #1', 'Pit A #3, the "best" #1'),
        (r"A \frac \sqrt", r"A \frac \sqrt"),
    ],
)
def test_a_bibtex_value_comes_whole(read, written, title):
    assert titles(read(f"@misc{{k, title = {{{written}}}}}")) == [title]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (BIBTEX.replace("Moor}},", "Moor}}},"), "after the entry's closing brace"),
        (ris() + NBIB, "several titles"),
        (NBIB + ris(), "several titles"),
        (ris() + BIBTEX, "in another format"),
        (ris() + ris().replace("  - ", " - "), "in another format"),
        (ris().replace("à", "\ufffd"), "characters are unreadable"),
    ],
    ids=["a brace too many", "RIS, NBIB", "NBIB, RIS", "RIS, BibTeX", "two RIS", "lost accents"],
)
def test_nothing_is_lost_without_a_word(read, content, said):
    told = [item.cause if isinstance(item, Failure) else item.warnings for item in read(content)]
    assert said in str(told)


@pytest.mark.parametrize(
    ("exported", "shown"),
    [
        ("<i>Bos</i> and CO<inf>2</inf> &amp; p &lt; 0.05", "Bos and CO2 & p < 0.05"),
        ('<p class="x">One.</p><p>Two.<br/>Three.</p>', "One. Two. Three."),
        ("Ages <b and >c, R&D&copy, &mgr; and <5>", "Ages <b and >c, R&D&copy, &mgr; and <5>"),
    ],
)
def test_html_that_a_database_left_in_is_read_as_it_would_be_shown(read, exported, shown):
    [record] = read(ris([{"title": exported, "abstract": exported}]))
    assert (record.metadata.title, record.metadata.abstract) == (shown, shown)
