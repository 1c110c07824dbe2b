import json

from tests.ingest.samples import WORKS, ris
from tests.portal import greyling


def test_a_folder_comes_out_as_json_lines_and_what_failed_is_named(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "export.txt").write_text(ris())
    (tmp_path / "empty.pdf").touch()
    result = greyling("extract", tmp_path, check=False)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [{name: line[name] for name in WORKS[0]} for line in lines] == WORKS
    assert lines[1]["text"] == f"{WORKS[1]['title']}\n\n{WORKS[1]['abstract']}"
    assert lines[1]["language"] == "en"
    assert (result.returncode, result.stderr) == (1, f"{tmp_path}/empty.pdf: The file is empty.\n")
