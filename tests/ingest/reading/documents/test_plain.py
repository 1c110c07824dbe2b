import random
import textwrap

import pytest

from greyling.common.errors import InvalidInput
from greyling.ingest.reading.documents import read_document
from tests.ingest.reading.documents.builders import PROSE, sentences_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_wrapped_text_reads_the_same_however_it_was_saved(encoding, newline):
    title = "Fouilles à Béziers, près du théâtre"
    document = read_document(
        newline.join([title, "", *textwrap.wrap(" ".join(PROSE))]).encode(encoding)
    )
    assert document.text == f"{title}\n\n{' '.join(PROSE)}"
    assert document.metadata.title == title


@pytest.mark.parametrize("line_end", [b"\n", b" \n"])
def test_markdown_loses_its_marks_and_keeps_its_front_matter(line_end):
    document = read_document(
        (
            b"---\ntitle: A village\nauthor: Ada Marsh\ndate: 2020-03-01\n---\n"
            b"## Finds\n\nSee **the** [plan](plan.png)\nof it.\n\n- One pot.\n"
        ).replace(b"\n", line_end)
    )
    assert sentences_of(document)[3:] == ["Finds", "See the plan of it.", "One pot."]
    metadata = document.metadata
    assert (metadata.title, metadata.authors, metadata.year) == ("A village", ["Ada Marsh"], 2020)


def test_text_that_mentions_a_signature_is_still_text():
    assert read_document(b"Files start with %PDF-1.4 or <html> tags.").text.startswith(
        "Files start"
    )


def test_an_unknown_binary_format_is_refused():
    with pytest.raises(InvalidInput, match="no format that Greyling reads"):
        read_document(random.Random(0).randbytes(4000))
