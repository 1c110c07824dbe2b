import json

from tests.portal import greyling

REPORT = """Scavi in Val di Non

Il villaggio di Fiavé fu abitato nell'età del Bronzo, tra il 2200 e il 1600 a.C.
Un campione dal Doss Gustinaci ha dato 4550 ± 40 BP. Lo scavo è stato diretto da Elena Bonvicini.
"""


def mentions(*arguments):
    lines = greyling("tag", *arguments).stdout.splitlines()
    return {mention["text"]: mention for mention in map(json.loads, lines)}


def test_mentions_come_linked_and_the_model_adds_those_that_no_list_has(tmp_path):
    (path := tmp_path / "report.txt").write_text(REPORT, "utf-8")
    found = mentions(path, "--language", "it")
    text = json.loads(greyling("extract", path).stdout)["text"]
    assert all(text[m["start"] : m["end"]] == written for written, m in found.items())
    assert (found["Fiavé"]["type"], round(found["Fiavé"]["lat"])) == ("site", 46)
    assert found["età del Bronzo"]["entity"] == "period:bronze-age"
    assert found["2200 e il 1600 a.C."]["start_year"] == -2200
    assert found["4550 ± 40 BP"]["start_year"] is None
    assert found["Elena Bonvicini"]["type"] == "person"


def test_a_gazetteer_locates_its_sites_without_the_model(tmp_path):
    (path := tmp_path / "report.txt").write_text(REPORT, "utf-8")
    (sites := tmp_path / "mine.csv").write_text("name,lat,lon\nDoss Gustinaci,46.0,10.8\n")
    found = mentions(path, "--gazetteer", sites, "--no-model")
    assert (found["Doss Gustinaci"]["lat"], found["Doss Gustinaci"]["lon"]) == (46.0, 10.8)
    assert "Elena Bonvicini" not in found
