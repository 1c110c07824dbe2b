import json

from tests.ingest.reading.documents.builders import paper_docx
from tests.ingest.samples import WORKS, pdf, ris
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


def test_files_with_a_text_layer_need_no_model_library(tmp_path):
    (tmp_path / "export.ris").write_text(ris())
    (tmp_path / "paper.pdf").write_bytes(pdf(WORKS[0]))
    (tmp_path / "paper.docx").write_bytes(paper_docx("The wall", "The wall is Roman."))
    (tmp_path / "page.html").write_text("<html><body><p>The wall is Roman.</p></body></html>")
    imported = set(greyling("extract", tmp_path, PYTHONPROFILEIMPORTTIME="1").stderr.split())
    assert "pypdfium2" in imported
    assert not imported & {"torch", "transformers", "sklearn", "openvino", "onnxruntime", "cv2"}
