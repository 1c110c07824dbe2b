from collections import Counter
from pathlib import Path

import pytest

from greyling.ner.lexicon import ARCHAEOLOGY_TYPES, Lexicon, read_gazetteer, seed_corpus
from greyling.ner.lexicon.preset import DATA, read_marked, starter_index

REPORTS = Path(__file__).parent / "reports"


@pytest.mark.parametrize("language", ["en", "it", "de"])
def test_most_sites_cultures_and_periods_of_an_alpine_report_are_found(language):
    report = read_marked((REPORTS / f"{language}.txt").read_text("utf-8"))
    found = {match[:3] for match in Lexicon().find(report.text, language)}
    wanted = Counter(span.type for span in report.spans)
    got = Counter(span.type for span in report.spans if span[:3] in found)
    assert all(got[name] >= 0.7 * wanted[name] > 0 for name in ("site", "culture", "period"))


@pytest.mark.parametrize(
    "name", ["Polada", "Remedello", "Cortaillod", "Pfyn", "Horgen", "Golasecca", "Fritzens-Sanzeno"]
)
def test_the_alpine_cultures_have_years(name):
    (culture,) = Lexicon().find(f"the {name} culture", "en")
    assert culture.type == "culture"
    assert -5000 < culture.entity.start_year < culture.entity.end_year < 0


def test_every_row_of_the_starter_gazetteer_is_a_whole_entry_of_its_own():
    rows = 0
    for source in (DATA / "gazetteer").iterdir():
        assert read_gazetteer(source.read_bytes(), source.name, ["any"]).warnings == []
        lines = source.read_text("utf-8").splitlines()
        assert len({line.count(";") for line in lines}) == 1
        rows += len(lines) - 1
    assert len(starter_index().by_id) == rows


@pytest.mark.parametrize("language", ["en", "it", "de", "fr", "nl"])
def test_the_seed_corpus_shows_every_type_and_also_plain_prose(language):
    examples = seed_corpus(language)
    assert {span.type for example in examples for span in example.spans} == set(ARCHAEOLOGY_TYPES)
    assert sum(not example.spans for example in examples) > len(examples) / 3
    assert not any(set("[]{}") & set(example.text) for example in examples)


def test_other_languages_have_no_seed_corpus():
    assert seed_corpus("ko") == seed_corpus("") == []
