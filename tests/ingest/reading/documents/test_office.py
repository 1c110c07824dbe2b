import pytest

from greyling.common.errors import InvalidInput, TooLarge
from greyling.ingest.reading.documents import limits, read_document, recognise
from tests.ingest.reading.documents.builders import (
    doc,
    docx,
    odt,
    paper_docx,
    word_paragraph,
    zipped,
)

BOX = f"<w:txbxContent>{word_paragraph('A boxed remark.')}</w:txbxContent>"
INNER_TABLE = f"<w:tbl><w:tr><w:tc>{word_paragraph('Inner cell.')}</w:tc></w:tr></w:tbl>"
DOCX = docx(
    f"""<w:p><w:r><w:t>The café wall is </w:t></w:r>
      <w:del><w:r><w:delText>Greek</w:delText></w:r></w:del>
      <w:moveFrom><w:r><w:t>moved away</w:t></w:r></w:moveFrom>
      <w:r><w:instrText>REF period</w:instrText></w:r>
      <w:ins><w:r><w:t>Roman.</w:t></w:r></w:ins>
      <w:r><mc:AlternateContent>
        <mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>
      </mc:AlternateContent></w:r></w:p>
    <w:tbl><w:tr><w:tc>{word_paragraph("Outer cell.")}{INNER_TABLE}</w:tc></w:tr></w:tbl>""",
    footnotes=f"<w:footnote>{word_paragraph('A footnote.')}</w:footnote>",
    header1=word_paragraph("A running head"),
)
ODT = odt(
    """<text:tracked-changes><text:deletion><text:p>Greek</text:p></text:deletion>
    </text:tracked-changes>
    <text:p>The café wall<text:s/>is <text:span>Roman.</text:span><text:note
      ><text:note-citation>1</text:note-citation
      ><text:note-body><text:p>A footnote.</text:p></text:note-body></text:note
      ><draw:frame><draw:text-box><text:p>A boxed remark.</text:p></draw:text-box></draw:frame>
    </text:p>
    <table:table><table:table-cell><text:p>Outer cell.</text:p>
      <table:table><table:table-cell><text:p>Inner cell.</text:p></table:table-cell></table:table>
    </table:table-cell></table:table>"""
)
RTF = rb"""{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}}{\header A running head\par}
The caf\'e9 wall is {\deleted Greek}{\field{\*\fldinst REF period}{\fldrslt Roman.}}
{\footnote A footnote.}{\shp{\*\shpinst{\sp{\sn fill}{\sv 1}}{\shptxt A boxed remark.\par}}
{\shprslt A boxed remark.\par}}\par
Outer cell.\par Inner cell.\nestcell{\nonesttables\par}\cell\row}"""
DOC = doc(
    [
        ("The café wall is ", False),
        ("Greek", True),
        (
            "\x13REF period\x14Roman.\x15\x02\rA boxed remark.\rOuter cell.\rInner cell.\x07\x07",
            False,
        ),
    ],
    footnote="\x02 A footnote.\r",
)


@pytest.mark.parametrize("data", [DOCX, ODT, RTF, DOC], ids=["docx", "odt", "rtf", "doc"])
def test_insertions_are_kept_deletions_dropped_and_each_text_comes_once(data):
    assert sorted(read_document(data).text.split("\n\n")) == [
        "A boxed remark.",
        "A footnote.",
        "Inner cell.",
        "Outer cell.",
        "The café wall is Roman.",
    ]


@pytest.mark.parametrize("data", [DOCX, ODT, RTF, DOC], ids=["docx", "odt", "rtf", "doc"])
def test_a_truncated_file_fails_with_its_cause(data):
    with pytest.raises(InvalidInput, match="truncated"):
        read_document(data[: len(data) * 2 // 5])


def test_a_word_file_with_a_password_fails_with_its_cause():
    with pytest.raises(InvalidInput, match="password"):
        read_document(doc([("Hidden.\r", False)], flags=0x0100))


def test_rtf_is_read_in_each_fonts_character_set_and_in_unicode():
    data = rb"{\rtf1{\fonttbl{\f1\fcharset204 Arial;}}{\f1 \'d0\'e8\'ec} \u937?\u-10179?\u-8704?}"
    assert read_document(data).text == "Рим Ω😀"


def test_the_title_style_is_known_in_any_language_of_word():
    metadata = read_document(
        paper_docx("Scavi", "Ada Marsh, Tom Reed", "The wall is Roman.")
    ).metadata
    assert (metadata.title, metadata.authors) == ("Scavi", ["Ada Marsh", "Tom Reed"])


def test_text_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(TooLarge, match="unpacks"):
        read_document(paper_docx("Long", "word " * 10_000))


def test_rtf_is_read_up_to_the_limit_of_nesting():
    assert read_document(b"{\\rtf1" + b"{" * 999 + b"Deep." + b"}" * 1000).text == "Deep."
    with pytest.raises(TooLarge, match="nested"):
        read_document(b"{\\rtf1" + b"{" * 1000)


def test_a_zip_of_documents_is_not_itself_one():
    assert recognise(zipped({"mimetype": "%PDF-1.4\n", "report.docx": DOCX})) is None


def grains_docx(run):
    return docx(f"<w:p><w:r><w:t>5 </w:t></w:r><w:r>{run}</w:r><w:r><w:t>m</w:t></w:r></w:p>")


def grains_rtf(run):
    fonts = r"{\fonttbl{\f0 Times;}{\f3\fcharset2{\*\panose 0505}Symbol{\*\falt Arial};}}"
    return rf"{{\rtf1{fonts}5 {run}m}}".encode()


def grains_doc(text, formatting):
    return doc([("5 ", False), (text, True), ("m\r", False)], formatting=formatting)


GRAINS = {
    "DOCX, inserted": grains_docx('<w:sym w:font="Symbol" w:char="F06D"/>'),
    "DOCX, typed": grains_docx('<w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:t>m</w:t>'),
    "RTF, inserted": grains_rtf(
        r'{\field{\*\fldinst SYMBOL 109 \\f "Symbol" \\s 12}{\fldrslt\f3\fs24}}'
    ),
    "RTF, typed": grains_rtf(r"\f3 m\plain "),
    "RTF, private": grains_rtf(r"{\f3\u-3987\'6d}"),
    "DOC, inserted": grains_doc("(", b"\x09\x6a\x01\x00\x6d\xf0"),
    "DOC, typed": grains_doc("m", b"\x4f\x4a\x01\x00"),
    "ODT": odt(
        '<text:p>5 <text:span text:style-name="T1">\uf06d</text:span>m</text:p>',
        '<style:style style:name="T1"><style:text-properties style:font-name="Symbol1"/>'
        "</style:style>",
    ),
}


@pytest.mark.parametrize("kind", GRAINS)
def test_the_symbol_font_is_read_as_it_is_shown(kind):
    assert read_document(GRAINS[kind]).text == "5 μm"


@pytest.mark.parametrize(
    "opening", [rb"\mac", rb"\ansi\ansicpg10000", rb"\ansi\deff2{\fonttbl\f2\fcharset77 Times;}"]
)
def test_rtf_from_an_old_mac_keeps_its_accents(opening):
    assert read_document(rb"{\rtf1" + opening + rb" caf\'8e}").text == "café"


def test_text_embedded_in_another_format_is_said_to_be_missing():
    parts = {
        "word/document.xml": "<document><p><r><t>The wall.</t></r></p><altChunk/></document>",
        "word/_rels/document.xml.rels": '<all><Relationship Type="relationships/aFChunk"/></all>',
    }
    assert "embedded in another format" in read_document(zipped(parts)).warnings[0]
