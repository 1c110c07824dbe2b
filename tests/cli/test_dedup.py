import json

from tests.portal import greyling

TITLE = "Copper smelting and settlement in the Alpine Bronze Age"


def test_rows_count_across_files_in_their_order(tmp_path):
    (table := tmp_path / "a.csv").write_text(f"title,year\nPollen from a mire,2001\n{TITLE},2015\n")
    (ris := tmp_path / "b.ris").write_text(
        f"TY  - JOUR\nTI  - {TITLE.upper()}.\nPY  - 2015\nER  - \n"
    )
    (group,) = map(json.loads, greyling("dedup", table, ris).stdout.splitlines())
    assert (group["rows"], group["title"]) == ([1, 2], TITLE)


def test_a_file_that_cannot_be_read_is_named_and_the_rest_are_still_grouped(tmp_path):
    (table := tmp_path / "a.csv").write_text(f"title,year\n{TITLE},2015\n{TITLE},2015\n")
    (empty := tmp_path / "empty.ris").touch()
    result = greyling("dedup", table, empty, check=False)
    assert (result.returncode, json.loads(result.stdout)["rows"]) == (1, [0, 1])
    assert "empty.ris" in result.stderr
