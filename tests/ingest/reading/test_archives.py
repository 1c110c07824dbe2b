import pytest

from greyling.common.errors import InvalidInput, TooLarge
from greyling.ingest.reading import archives
from greyling.ingest.reading.extracted import Failure
from tests.ingest.samples import COLUMNS, ROWS, WORKS, ris, xlsx, zipped

PAGE = "<html><body><article><p>The barrow was opened, and shut again.</p></article></body></html>"


def test_each_file_of_a_zip_is_read_and_a_bad_one_stops_no_other(read):
    inner = zipped({"finds.xlsx": xlsx(A=[COLUMNS, ROWS[1]])})
    first, failure, last = read(
        zipped({"a/one.ris": ris(WORKS[:1]), "blank.pdf": "", "more.zip": inner})
    )
    assert (first.place, first.metadata.doi) == ("a/one.ris, line 1", WORKS[0]["doi"])
    assert failure == Failure("blank.pdf", "The file is empty.")
    assert (last.place, last.metadata.doi) == ("more.zip/finds.xlsx, row 2", WORKS[1]["doi"])


def test_a_saved_pages_folder_and_system_litter_are_passed_over(read):
    passed_over = ["barrow_files/frame.html", "__MACOSX/._barrow.html", ".DS_Store", "~$notes.docx"]
    files = dict.fromkeys(["barrow.html", "project_files/report.html", *passed_over], PAGE)
    assert [item.place for item in read(zipped(files))] == [
        "barrow.html",
        "project_files/report.html",
    ]


def test_a_members_name_is_never_used_as_a_path(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "upload").write_bytes(zipped({"../outside.ris": ris()}))
    [member] = archives.unpack(tmp_path / "upload", scratch)
    assert member.path.parent == scratch
    assert not (tmp_path / "outside.ris").exists()


def test_a_zip_that_is_cut_short_says_so(read):
    with pytest.raises(InvalidInput, match="damaged or truncated"):
        read(zipped({"one.ris": ris()})[:-40])


def test_a_damaged_member_is_named(read):
    content = bytearray(zipped({"one.ris": ris(), "two.ris": ris(WORKS[:1])}))
    content[100] ^= 0xFF
    failure, record = read(bytes(content))
    assert (failure.place, record.place) == ("one.ris", "two.ris, line 1")


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_MEMBERS", "holds more"), ("MAX_UNPACKED_BYTES", "unpacks to more")]
)
def test_a_zip_past_a_limit_is_refused_before_it_is_unpacked(read, monkeypatch, limit, cause):
    monkeypatch.setattr(archives, limit, 1)
    with pytest.raises(TooLarge, match=cause):
        read(zipped({"one.ris": ris(), "two.ris": ris()}))


def test_nesting_ends(read):
    content = ris()
    for _ in range(archives.MAX_NESTING + 1):
        content = zipped({"in": content})
    assert read(content) == [Failure("in/in/in", "ZIP files are nested more than 3 deep.")]
