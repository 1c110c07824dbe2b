import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greyling.common.errors import InvalidInput
from greyling.ingest.reading.extracted import Failure
from greyling.ingest.reading.files import read_file
from greyling.ingest.reading.references import chunks
from greyling.ingest.reading.references.citation import split_authors
from greyling.ingest.reading.references.records import other_fields
from tests.ingest.samples import COLUMNS, ROWS, WORKS, numbered, ris, ris_record, xlsx


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("references") / "upload"

    def read(content, name="export.txt"):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_file(path, name))

    return read


def cited(records):
    return [{name: getattr(record.metadata, name) for name in WORKS[0]} for record in records]


def titles(items):
    return [item if isinstance(item, Failure) else item.metadata.title for item in items]


def table(rows=(COLUMNS, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def each(template, author, between=""):
    return "".join(
        template.format(**work | {"authors": between.join(map(author, work["authors"]))})
        for work in WORKS
    )


def pubmed_author(name):
    return "<Author><LastName>{}</LastName><ForeName>{}</ForeName></Author>".format(
        *name.split(", ")
    )


NBIB = each(
    "PMID- 1{year}\nDP  - {year} Jun\nTI  - {title}\nLID - S01-2 [pii]\nLID - {doi} [doi]\n"
    "AB  - {abstract}\n{authors}\n",
    "FAU - {}\nAU  - Short N\n".format,
)
WEB_OF_SCIENCE = "FN Clarivate\nVR 1.0\n{}EF".format(
    each("PT J\nAF {authors}\nTI {title}\nDI {doi}\nPY {year}\nAB {abstract}\nER\n\n", str, "\n   ")
)
BIBTEX = each(
    "@article{{k{year},\n title = {{{{{title}}}}},\n author = {{{authors}}},\n year = {year},\n"
    ' doi = "{doi}",\n abstract = {{{abstract}}}\n}}\n',
    str,
    " and ",
)
ENDNOTE = each(
    "%0 Journal Article\n{authors}%D {year}\n%T {title}\n%R {doi}\n%X {abstract}\n\n",
    "%A {}\n".format,
)
ENDNOTE_XML = '<?xml version="1.0"?><xml><records>{}</records></xml>'.format(
    each(
        '<record><ref-type name="Journal Article">17</ref-type><contributors><authors>{authors}'
        "</authors></contributors><titles><title><style>{title}</style></title></titles><dates>"
        "<year><style>{year}</style></year></dates><electronic-resource-num>{doi}"
        "</electronic-resource-num><abstract><style>{abstract}</style></abstract></record>",
        "<author><style>{}</style></author>".format,
    )
)
PUBMED_XML = '<?xml version="1.0"?>\n<PubmedArticleSet>\n{}</PubmedArticleSet>'.format(
    each(
        "<PubmedArticle><MedlineCitation><DateRevised><Year>2024</Year></DateRevised><Article>"
        "<Journal><JournalIssue><PubDate><Year>{year}</Year></PubDate></JournalIssue>"
        "<Title>Antiquities</Title></Journal><ArticleTitle>{title}</ArticleTitle><Abstract>"
        "<AbstractText>{abstract}</AbstractText></Abstract><AuthorList>{authors}</AuthorList>"
        "</Article></MedlineCitation><PubmedData><ReferenceList><Reference><ArticleIdList>"
        '<ArticleId IdType="doi">10.5555/cited</ArticleId></ArticleIdList></Reference>'
        '</ReferenceList><ArticleIdList><ArticleId IdType="doi">{doi}</ArticleId></ArticleIdList>'
        "</PubmedData></PubmedArticle>\n",
        pubmed_author,
    )
)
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
    "NBIB": NBIB,
    "Web of Science": WEB_OF_SCIENCE,
    "Web of Science with wrapped lines": WEB_OF_SCIENCE.replace(" the ", "\n   the "),
    "BibTeX": BIBTEX,
    "BibTeX under Scopus's heading": "Scopus\nEXPORT DATE: 1 May 2020\n\n" + BIBTEX,
    "BibTeX with LaTeX accents": BIBTEX.replace("ü", r"{\"u}")
    .replace("ñ", r"\~{n}")
    .replace("à", r"\`a"),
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
    "XLSX": xlsx(Results=[COLUMNS, *ROWS]),
    "XLSX with a title row and two sheets": xlsx(
        A=[["Hits"], [], COLUMNS, ROWS[0]], B=[COLUMNS, *ROWS[1:]]
    ),
}


@pytest.mark.parametrize("form", AS_THE_CLEAN_FILE)
def test_reads_as_the_clean_file_whatever_its_name(read, form):
    records = read(AS_THE_CLEAN_FILE[form])
    assert cited(records) == WORKS
    assert not any(record.warnings for record in records)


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


def test_an_accent_late_in_a_long_file_decides_its_encoding(read):
    records = read(ris([*numbered(3000), WORKS[0]]).encode("cp1252"))
    assert cited(records[-1:]) == WORKS[:1]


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
        (table().replace('"Okafor, Ada"', "Okafor, Ada"), "line 3", "6 cells and the header 5"),
        (table().replace('"Okafor, Ada"', '"Okafor, Ada'), "line 3", "stray quote"),
    ],
    ids=["XML", "XML entity", "XML depth", "BibTeX", "CSV separator", "CSV quote"],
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


@given(st.sampled_from([ris(), NBIB, BIBTEX, PUBMED_XML, table()]), st.integers(0, 1500), cells)
def test_damage_anywhere_is_explained_and_never_a_crash(read, content, position, damage):
    try:
        items = read(content[:position] + damage + content[position + 7 :])
    except InvalidInput as error:
        items = [Failure("", str(error))]
    assert all(
        item.cause if isinstance(item, Failure) else item.text or item.warnings for item in items
    )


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


def rayyan(*votes):
    listed = ", ".join(f'"reviewer {n}"=>"{vote}"' for n, vote in enumerate(votes))
    return f"RAYYAN-INCLUSION: {{{listed}}} | RAYYAN-EXCLUSION-REASONS: wrong period"


@pytest.mark.parametrize(
    ("column", "values", "labels"),
    [
        ("label", ["1", "0", ""], ["relevant", "irrelevant", None]),
        ("asreview_label", ["1.0", "0.0", "-1"], ["relevant", "irrelevant", None]),
        ("Included", ["Yes", "NO", "maybe"], ["relevant", "irrelevant", "maybe"]),
        (
            "N1",
            ["ASReview_relevant", "ASReview_irrelevant", "ASReview_not_seen"],
            ["relevant", "irrelevant", None],
        ),
        (
            "notes",
            [rayyan("Included"), rayyan("Excluded", "Excluded"), rayyan("Included", "Excluded")],
            ["relevant", "irrelevant", "maybe"],
        ),
    ],
)
def test_decisions_come_with_their_records(read, column, values, labels):
    records = read(table([["title", column], *(["Kilns", value] for value in values)]))
    assert [record.label for record in records] == labels


def test_rayyans_reason_for_exclusion_comes_too(read):
    [record] = read(ris([{"title": "Kilns", "note": rayyan("Excluded")}]))
    assert (record.label, record.exclusion_reason) == ("irrelevant", "wrong period")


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


@pytest.mark.parametrize("name", ["Doss Zelòr", "Forlì", "Peña", "Ørsted", "São Paulo"])
def test_a_windows_1252_file_with_a_single_accent_keeps_it(read, name):
    assert titles(read(ris([{"title": f"Finds from {name}"}]).encode("cp1252"))) == [
        f"Finds from {name}"
    ]
