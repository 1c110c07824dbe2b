import pytest

from greyling.ingest.reading.documents import read_document
from tests.ingest.reading.documents.builders import (
    PROSE,
    Text,
    column,
    paper_docx,
    paper_pdf,
    pdf,
    sentences_of,
)

TITLE = "A Bronze Age village above the river Lenna"
HEAD = [Text(TITLE, y=120, size=17), Text("Ada Marsh1, Jan van Dijk2* and T. J. Reed1", y=150)]
BODY = column(" ".join(PROSE), y=330)
ENTRIES = [
    "Marsh, A. 2001. Hearths and houses of the upper valley in the second millennium, with a "
    "catalogue of all of the sites. Valley Studies 3, 1-20. doi:10.1234/cited.1",
    "Reed, T. and Marsh, A. 1998. Barley. Lenna Press.",
    "Wood, B. 2010. Ditches, banks and palisades round the villages of the southern hills and "
    "their neighbours. Lenna Press.",
]


def cited(*lines, **properties):
    return read_document(pdf([*HEAD, *BODY, *lines], **properties)).metadata


def test_a_journal_article_is_cited_from_its_first_page():
    metadata = cited(
        Text("Valley Studies 12 (2014) 41-58", y=40, size=8),
        Text("Valley Studies", y=75, size=22),
        Text("1 Department of History, Lenna University", y=170, size=8),
        Text("Abstract", y=210),
        *column(" ".join(PROSE[:3]), y=230, size=9),
        Text("Keywords: pottery, barley", y=280, size=9),
        Text("https://doi.org/10.1234/vs.2014(12).7.", y=780, size=8),
    )
    assert (metadata.title, metadata.year, metadata.language) == (TITLE, 2014, "en")
    assert metadata.authors == ["Ada Marsh", "Jan van Dijk", "T. J. Reed"]
    assert (metadata.doi, metadata.abstract) == ("10.1234/vs.2014(12).7", " ".join(PROSE[:3]))


def test_a_title_of_several_lines_is_whole():
    title = f"{TITLE}: houses, hearths and ditches from three seasons of work"
    assert read_document(paper_pdf(title, *PROSE)).metadata.title == title


@pytest.mark.parametrize("junk", ["Microsoft Word - final2.doc", "A Roman villa by the sea"])
def test_the_printed_title_and_authors_beat_junk_properties(junk):
    metadata = cited(title=junk, author="Office Typist")
    assert (metadata.title, metadata.authors[0]) == (TITLE, "Ada Marsh")


def test_what_is_not_printed_is_left_empty():
    metadata = read_document(
        pdf(BODY, title="Microsoft Word - final2.doc", author="Office Typist")
    ).metadata
    assert (metadata.title, metadata.authors, metadata.year, metadata.doi) == ("", [], None, "")


@pytest.mark.parametrize(
    "people",
    [
        ["by", "Ada Marsh", "Examiners:", "Prof. Tom Reed", "Dr Bea Wood"],
        ["Ada Marsh", "Supervisor: Tom Reed", "Thesis committee", "Bea Wood"],
        ["Relatore:", "Prof. Tom Reed", "Candidata:", "Ada Marsh"],
    ],
)
def test_a_thesis_is_by_its_candidate_and_not_its_examiners(people):
    cover = [Text("University of the Lenna Valley", y=90, size=22), Text(TITLE, y=250, size=18)]
    cover += [Text(line, y=320 + 40 * n, size=13) for n, line in enumerate([*people, "May 2016"])]
    metadata = read_document(pdf(cover, BODY)).metadata
    assert (metadata.title, metadata.authors, metadata.year) == (TITLE, ["Ada Marsh"], 2016)


@pytest.mark.parametrize(
    "lines",
    [
        ["1 Wood, B. 2010, Ditches, Valley Studies 9, doi:10.1234/cited.1."],
        [
            "1 B. Wood, Ditches and banks of the hills, Valley Studies 9 (2010),",
            "doi:10.1234/cited.1",
        ],
        ["The data are deposited at https://doi.org/10.1234/cited.1 for anyone to use."],
        ["This was first argued in the report on the ditch (doi:10.1234/cited.1) and still holds."],
        ["References", "", ENTRIES[1] + " doi:10.1234/cited.1"],
    ],
)
def test_a_cited_works_doi_and_year_are_never_taken(lines):
    metadata = cited(*column(lines, y=700, size=9))
    assert (metadata.doi, metadata.year) == ("", None)


@pytest.mark.parametrize(
    "lines",
    [
        ["DOI: 10.1234/own.5"],
        ["Digital Object Identifier 10.1234/own.5"],
        ["Valley Studies 12, 41-58, doi:10.1234/own.5, 2014"],
        ["© 2014 Lenna Press. All rights reserved. https://doi.org/10.1234/", "own.5"],
        [f"Citation: Marsh A, Reed T (2014) {TITLE}.", "Valley Studies 12. doi:10.1234/own.5"],
        ["Marsh et al., Valley Studies (2014) 12:41 https://doi.org/10.1234/own.5"],
        ["* Corresponding author: A. Marsh, marsh@example.org", "https://doi.org/10.1234/own.5"],
    ],
)
def test_its_own_doi_is_found_however_it_is_printed(lines):
    assert cited(*column(lines, y=780, size=8)).doi == "10.1234/own.5"


def hanging(entries):
    lines = [(part, n > 0) for entry in entries for n, part in enumerate(column(entry))]
    return [
        Text(part.text, 72 + 18 * indented, 190 + 14 * n)
        for n, (part, indented) in enumerate(lines)
    ]


@pytest.mark.parametrize("label", ["", "[{}] ", "{}. "])
def test_a_reference_list_is_split_into_entries_and_its_sentences_are_marked(label):
    entries = [label.format(n) + entry for n, entry in enumerate(ENTRIES, 1)]
    appendix = [Text("Appendix", y=400, size=13), Text("The hill was surveyed in 1990.", y=430)]
    document = read_document(pdf(BODY, [Text("References", size=13), *hanging(entries), *appendix]))
    assert document.references == ENTRIES
    marks = zip(sentences_of(document), document.sentences, strict=True)
    unmarked = [text for text, sentence in marks if not sentence.in_references]
    assert unmarked == [*PROSE, "References", *(line.text for line in appendix)]


def test_each_chapter_may_have_its_own_list_and_the_table_of_contents_is_none():
    chapter = [" ".join(PROSE), "Bibliografia"]
    parts = ["Contents", "Bibliografia", "Index", *chapter, ENTRIES[0], *chapter, *ENTRIES[1:]]
    assert read_document(paper_docx(TITLE, *parts)).references == ENTRIES


def test_the_start_of_a_span_of_copyright_is_not_the_year():
    assert cited(Text("Copyright 2000-2022 Lenna Press", y=700, size=9)).year is None
