import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.duplicates import accuracy, our_groups
from greyling.ingest.duplicates import Fingerprint, Groups, groups
from greyling.ingest.reading.extracted import Extracted, Metadata

TITLE = "Copper smelting and settlement in the Alpine Bronze Age"
ABSTRACT = " ".join(f"finding{number}" for number in range(40))
PAPER = {
    "title": TITLE,
    "authors": ["Müller, Anna", "de la Plata, C. M."],
    "year": 2015,
    "venue": "Journal of Mountain Archaeology",
    "volume": "12",
    "pages": "117-129",
}


def record(base=PAPER, **changes):
    values = base | changes
    fields = {name: values.pop(name, "") for name in ("volume", "pages")}
    return Fingerprint.of(Extracted("record", Metadata(**values), "", [], fields=fields))


def full_text(words, **metadata):
    return Fingerprint.of(Extracted("full_text", Metadata(**metadata), " ".join(words), []))


def prose(seed, length=2000):
    chance = random.Random(seed)
    return [f"w{chance.randrange(5000)}" for _ in range(length)]


def grouped(*fingerprints):
    found = Groups()
    return [found.add(fingerprint, row) for row, fingerprint in enumerate(fingerprints)]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"title": TITLE.upper() + ". [Review] [57 refs]"},
        {"title": "Copper smelting & setlement in the <i>Alpine</i> Bronze Age"},
        {"title": TITLE + ": a reassessment"},
        {"title": "Kupferverhüttung und Siedlung in der alpinen Bronzezeit"},
        {"authors": ["Muller A", "Plata CM"], "venue": "J Mt Archaeol", "pages": "117-29"},
        {"authors": ["Anna Müller"], "pages": "17-Dec"},
        {"year": 2014, "volume": "", "pages": "1-13"},
    ],
)
def test_one_paper_from_two_databases_is_one_group(changes):
    assert grouped(record(), record(**changes)) == [0, 0]


@pytest.mark.parametrize(
    "changes",
    [
        {"venue": "Congress Abstracts", "volume": "3", "pages": "S45"},
        {"title": "Erratum: " + TITLE, "pages": "410"},
        {"title": TITLE.replace("Bronze", "Iron"), "pages": "130-141"},
        {"authors": ["Rossi, P."], "pages": ""},
        {"year": 2019, "volume": "", "pages": ""},
    ],
)
def test_related_works_stay_apart(changes):
    assert grouped(record(), record(**changes)) == [0, 1]


@pytest.mark.parametrize(
    "endings", [("part 1", "part II"), ("2003 season", "2004 season"), ("north", "east")]
)
def test_the_parts_of_a_series_stay_apart(endings):
    parts = (record(title=f"{TITLE}: {ending}", volume="", pages="") for ending in endings)
    assert grouped(*parts) == [0, 1]


@pytest.mark.parametrize("places", [("Amberlea", "Brackwater"), ("Site A", "Site B")])
def test_reports_from_one_template_stay_apart(places):
    titles = [f"An archaeological watching brief on land at {place}" for place in places]
    records = (record(title=title, abstract=ABSTRACT, pages="") for title in titles)
    assert grouped(*records) == [0, 1]
    assert grouped(*(full_text([title, *prose(0)], title=title) for title in titles)) == [0, 1]


def test_a_title_alone_suffices_only_if_it_is_telling():
    titles = [TITLE, TITLE, "Editorial", "Editorial", "", ""]
    assert grouped(*(record({}, title=title) for title in titles)) == [0, 0, 2, 3, 4, 5]


def test_an_abstract_vouches_for_a_short_title():
    assert grouped(*[record({}, title="Salt", abstract=ABSTRACT)] * 2) == [0, 0]


def test_a_doi_joins_unless_it_covers_a_whole_supplement():
    first = record({}, title=TITLE, doi="10.1/a", authors=["Müller, A."])
    other = record({}, title="Pollen from a mire", doi="10.1/a", authors=["Rossi, P."])
    assert grouped(first, record({}, doi="10.1/A")) == [0, 0]
    assert grouped(first, other, first._replace(doi="10.1/b")) == [0, 1, 2]


def test_a_sparse_record_does_not_chain_two_works():
    talk = record(venue="Congress Abstracts", volume="3", pages="S45", year=2014)
    assert grouped(record(), record({}, title=TITLE), talk) == [0, 0, 2]


@pytest.mark.parametrize(
    "metadata",
    [
        {"title": TITLE, "authors": ["Anna Müller"], "year": 2016},
        {"title": "Open Access", "doi": "10.1/a"},
    ],
)
def test_a_pdf_joins_its_record_whichever_comes_first(metadata):
    pair = [record(doi="10.1/a"), full_text(prose(0), **metadata)]
    assert grouped(*pair) == grouped(*reversed(pair)) == [0, 0]


def test_full_texts_are_compared_by_their_words():
    text = prose(0)
    revised, same_template = text[:1950] + prose(1, 50), text[:1200] + prose(2, 800)
    reports = (full_text(words, title="Watching brief") for words in (text, revised, same_template))
    assert grouped(*reports) == [0, 0, 2]


def test_a_copy_is_found_among_many_reports_from_one_template():
    texts = [prose(0)[:1700] + prose(n, 300) for n in range(1, 2 * groups.CROWDED)]
    found = grouped(*(full_text(words, title="Watching brief") for words in texts + texts[-9:]))
    assert found[-9:] == found[-18:-9]


def test_a_newcomer_joins_a_stored_group_and_a_split_stands():
    found = Groups()
    for group in ("kept", "split off"):
        found.restore(Fingerprint.from_json(record().to_json()), group)
    assert found.add(record(), "new") == "kept"


def test_comparisons_grow_in_step_with_the_records(monkeypatch):
    comparisons = []
    monkeypatch.setattr(groups, "evidence", lambda *pair: comparisons.append(pair) or 0)
    grouped(*(record({}, title="Editorial", authors=[f"Editor{n}"]) for n in range(2000)))
    assert len(comparisons) <= groups.CROWDED**2


@given(st.text(), st.lists(st.text(), max_size=3), st.text())
def test_any_citation_survives_storage(title, authors, pages):
    fingerprint = record(title=title, authors=authors, pages=pages, doi="10.1/a")
    stored = Fingerprint.from_json(fingerprint.to_json())
    assert stored == fingerprint
    assert all(-(2**63) <= key < 2**63 for key in stored.keys())  # noqa: SIM118


@pytest.mark.parametrize("name", ["stroke", "haematology", "respiratory", "cytology_screening"])
def test_labelled_duplicates_are_found_and_little_else(corpus, name):
    folder = corpus / "files" / "dedup" / name
    sensitivity, specificity = accuracy(our_groups(folder), folder)
    assert sensitivity >= 0.88
    assert specificity >= 0.998
