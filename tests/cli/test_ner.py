import json

import pytest
from typer.testing import CliRunner

from greyling.cli.ner import app
from greyling.common.errors import InvalidInput
from greyling.ner.tagging.conll import read_conll, write_conll
from greyling.ner.tagging.scores import score
from tests.ner.tagging.marked import FINDS, example


def ner(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture
def files(tmp_path):
    for name, lines in {"train": FINDS[:12], "test": FINDS[10:]}.items():
        (tmp_path / name).write_text(write_conll(map(example, lines)), encoding="utf-16")
    return "--train", tmp_path / "train", "--test", tmp_path / "test"


def test_evaluate_reports_the_score_of_the_predictions_it_writes(files, tmp_path):
    report = json.loads(ner("evaluate", *files, "--json", "--predictions", tmp_path / "out"))
    truth = read_conll((tmp_path / "test").read_text("utf-16"), "test")
    found = read_conll((tmp_path / "out").read_text("utf-8"), "out")
    assert [e.sentence.words for e in found] == [e.sentence.words for e in truth]
    assert report["f1"] == score([e.spans for e in truth], [e.spans for e in found]).f1 > 0.7
    assert list(report["types"]) == ["find", "place"]


def test_simulate_shows_every_condition_beside_the_baseline(files, tmp_path):
    options = "--plain", "--start", 3, "--batch", 3, "--rounds", 2, "--plot", tmp_path / "a.png"
    table = ner("simulate", *files, *options)
    assert [line.split()[:2] for line in table.splitlines()[1:7]] == [
        ["baseline", "0"],
        ["random_non_expert", "6"],
        ["margin_non_expert", "6"],
        ["margin_expert", "6"],
        ["expert_choice", "6"],
        ["varied_expert", "6"],
    ]
    assert "misses 15% of mentions" in table
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["evaluate", "--language", "english"], "two-letter code"),
        (["evaluate", "--predictions", "missing/out"], "Does the folder exist"),
        (["evaluate", "--predictions", "test"], "would overwrite"),
        (["simulate", "--plot", "curves.txt"], "ends in"),
        (["simulate", "--start", "12"], "nothing to ask"),
    ],
)
def test_a_wrong_option_is_refused_before_the_work(
    files, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InvalidInput, match=message):
        ner(*arguments, *files)


def test_real_citations_are_learnt(corpus):
    folder = corpus / "ner" / "ajmc-en"
    report = ner(
        "evaluate", "--train", folder / "dev.conll", "--test", folder / "test.conll", "--json"
    )
    assert json.loads(report)["f1"] > 0.68
