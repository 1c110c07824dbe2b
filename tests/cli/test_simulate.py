import csv
import json

import numpy as np
import pytest
from typer.testing import CliRunner

from greyling.cli.main import app
from greyling.common.errors import InvalidInput
from greyling.learner.simulation.metrics import loss
from tests.learner.invented import documents, is_lake

ROWS = [
    [passage.sentences[0], " ".join(passage.sentences[1:3]), int(is_lake(id_))]
    for id_, passage in documents(40).items()
]


@pytest.fixture
def simulate(tmp_path):
    def run(*options, rows=ROWS):
        with (path := tmp_path / "set.csv").open("w", newline="") as file:
            csv.writer(file).writerows([["title", "text", "label"], *rows])
        arguments = ["simulate", path, "--cache", tmp_path / "cache", *options]
        return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False).stdout

    return run


def test_a_run_starts_from_its_priors_and_is_the_same_from_cached_vectors(simulate):
    rows = [*ROWS, ["", "", 0]]
    output = simulate("--json", "--prior-rows", "7,0, 3", rows=rows)
    run = json.loads(output)
    assert run["order"][:3] == [7, 0, 3]
    assert sorted(run["order"]) == list(range(41))
    assert run["loss"] == loss(np.array([rows[row][2] for row in run["order"]], bool))
    assert {"wss95", "aucc"} < run.keys()
    assert simulate("--json", "--prior-rows", "7,0,3", rows=rows) == output


def test_several_methods_and_seeds_give_a_table_and_a_plot(simulate, tmp_path):
    plot = tmp_path / "coverage.svg"
    output = simulate("--method", "tfidf-certainty,random", "--seed", "1,2", "--plot", plot)
    assert "40 documents, 10 relevant" in output
    assert [line.split()[:2] for line in output.splitlines() if "±" in line] == [
        ["tfidf-certainty", "2"],
        ["random", "2"],
    ]
    assert "tfidf-certainty (AUCC" in plot.read_text()


@pytest.mark.parametrize(
    ("options", "rows", "cause"),
    [
        (["--method", "bert"], ROWS, "no method 'bert'"),
        (["--prior-rows", "1,40"], ROWS, "rows count from 0 to 39"),
        (["--prior-rows", "1,1"], ROWS, "given twice"),
        (["--seed", "-1"], ROWS, "whole numbers"),
        (["--plot", "plot.docx"], ROWS, "ends in .png"),
        ([], [*ROWS, ["Unread", "Not yet screened.", ""]], "42 is labelled neither"),
        ([], [row for row in ROWS if row[2]], "both relevant and irrelevant"),
        ([], [["", "", 0], ["", "", 1]], "no text"),
    ],
)
def test_what_cannot_be_simulated_is_refused_with_its_cause(simulate, options, rows, cause):
    with pytest.raises(InvalidInput, match=cause):
        simulate(*options, rows=rows)
