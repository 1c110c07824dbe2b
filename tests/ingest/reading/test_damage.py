"""Whatever is done to a file, reading it ends soon, in records or in a cause."""

import io
import random
import struct
import time
import zipfile
from contextlib import suppress

import pytest
import xlsxwriter

from greyling.common.errors import InvalidInput, TooLarge
from greyling.ingest.messages import to_message
from greyling.ingest.reading.extracted import Failure
from greyling.ingest.reading.references.delimited import MAX_CELL_CHARACTERS
from tests.ingest import samples
from tests.ingest.reading.documents import builders


def packed(method):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        archive.writestr(zipfile.ZipInfo("età.ris"), samples.ris(), method)
    return file.getvalue()


def overwritten(data, position, damage):
    return data[:position] + damage + data[position + len(damage) :]


DOC = builders.doc([("The wall and the ditch.\r", False)])
DOCX = builders.paper_docx("The wall", "The wall and the ditch.")
ZIP = packed(zipfile.ZIP_DEFLATED)
FILES = {
    "RIS": samples.ris().encode(),
    "NBIB": samples.NBIB.encode(),
    "Web of Science": samples.WEB_OF_SCIENCE.encode(),
    "BibTeX": samples.BIBTEX.encode(),
    "PubMed XML": samples.PUBMED_XML.encode(),
    "CSV": samples.table().encode(),
    "RTF": rb"{\rtf1\ansicpg1252{\fonttbl{\f1\fcharset204 A;}}\f1 The \'d0 and the \u937?.\par}",
    "DOC": DOC,
    "DOCX": DOCX,
    "ODT": builders.odt("<text:p>The wall and the ditch.</text:p>"),
    "ZIP": ZIP,
}
DAMAGE = [*(bytes([mark]) for mark in b'{}"\\\n\0<#@,=\x80'), b"\xff\xff\xff\x7f", b"\0" * 4]


@pytest.mark.parametrize("kind", FILES)
def test_damage_anywhere_is_explained_and_never_a_crash(read, kind):
    chance, readable = random.Random(0), 0
    for _ in range(60):
        data = FILES[kind]
        for _ in range(chance.choice([1, 4])):
            data = overwritten(data, chance.randrange(len(data)), chance.choice(DAMAGE))
        with suppress(InvalidInput):
            records = [item for item in read(data) if not isinstance(item, Failure)]
            readable += len([to_message(record) for record in records])
    assert readable


@pytest.mark.parametrize(
    "data",
    [
        overwritten(ZIP, len(ZIP) - 6, struct.pack("<I", 2**20)),
        overwritten(ZIP, 30, b"\xff"),
        overwritten(packed(zipfile.ZIP_BZIP2), 60, b"\xff" * 9),
        overwritten(packed(zipfile.ZIP_LZMA), 60, b"\xff" * 9),
    ],
    ids=["offset", "name", "bzip2", "LZMA"],
)
def test_a_member_that_cannot_be_unpacked_is_named(read, data):
    [failure] = read(data)
    assert (failure.place, "can't be unpacked" in failure.cause) == ("età.ris", True)


@pytest.mark.parametrize(
    "data",
    [
        overwritten(DOCX, len(DOCX) - 6, struct.pack("<I", 2**20)),
        overwritten(DOC, 30, b"\x28"),
        overwritten(DOC, 44, b"\xff\xff\xff\x7f"),
    ],
    ids=["offset", "sector size", "sector count"],
)
def test_an_office_file_with_a_false_header_is_damaged(read, data):
    with pytest.raises(InvalidInput, match="damaged"):
        read(data)


def test_bibtex_macros_cannot_double_without_end(read):
    doubling = "".join(f"@string{{m{n + 1} = m{n} # m{n}}}\n" for n in range(40))
    first, *_, record = read(doubling + "@misc{k, title = {Kilns}}")
    assert ("longer than" in first.cause, record.metadata.title) == (True, "Kilns")


# Work that grew with the square of these would outlast the test's time limit.
REPETITIVE = {
    "authors": ("TY  - JOUR\nTI  - Kilns\nAU  - A B, C ", "a and ", ",\nER  -"),
    "stray quotes in a row": ('title,abstract,year\n"a"x', ',""x', "\n"),
    "a stray quote in each row": ("title,abstract,year\n", 'a kiln","a pit or a ditch\n', ""),
    "links": ("The kiln and the pit ", "](", ""),
    "front matter": ("---\ntitle: The kiln and", " ", "the pit\n---\n# Finds"),
}


@pytest.mark.parametrize("kind", REPETITIVE)
def test_a_long_repetition_is_read_to_its_end(read, kind):
    opening, repeated, closing = REPETITIVE[kind]
    assert read(opening + repeated * (400_000 // len(repeated)) + closing)


WIDE = "A" + "." * 200
REPEATED_VALUES = {
    "RIS": ("TY  - JOUR\nTI  - Kilns\n", f"KW  - {WIDE}\n", "ER  -"),
    "XML": ("<records><record><title>Kilns</title>", f"<keyword>{WIDE}</keyword>", "</record>"),
    "initials": ("TY  - JOUR\nTI  - Kilns\nAU  - Marsh", f", {WIDE}", "\nER  -"),
}


@pytest.mark.parametrize("kind", REPEATED_VALUES)
def test_a_further_value_does_not_copy_those_before_it(read, kind):
    opening, repeated, closing = REPEATED_VALUES[kind]
    started = time.process_time()
    [record] = read(opening + repeated * 40_000 + closing)
    assert (record.metadata.title, time.process_time() - started < 5) == ("Kilns", True)


def test_a_cell_past_the_limit_costs_only_its_row(read):
    failure, record = read(
        f'title,abstract\nPits,"{"a" * (MAX_CELL_CHARACTERS + 1)}"\nKilns,Clay\n'
    )
    assert ("20,000,000 characters" in failure.cause, record.metadata.title) == (True, "Kilns")


def test_a_stray_cell_in_the_far_corner_of_a_sheet_is_named(read):
    with xlsxwriter.Workbook(file := io.BytesIO()) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column("A1", ["Title", "Kilns"])
        sheet.write("XFD1048576", "x")
    with pytest.raises(TooLarge, match="stray cell"):
        read(file.getvalue())
