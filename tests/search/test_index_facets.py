"""What any engine must do with entities, places, times and decisions."""

import pytest

from greyling.common.errors import NotFound
from greyling.search.index import Decision, Mention, Tagging
from greyling_proto.v1 import search_pb2 as pb
from tests.search.shelf import BRONZE_AGE, LAPITA, LEDRO, NEOLITHIC, facet, marked

ALPS = pb.Box(west=5, south=44, east=16, north=48)
EVERY = [BRONZE_AGE, NEOLITHIC, LEDRO, LAPITA]


@pytest.fixture
def stocked(shelf):
    text = "Piles stood here. Ledro is a lake. It is of the Bronze Age."
    shelf.add("lake", text, EVERY, authors=["Rossi", "Huber"], year=1999)
    text = "Piles at Ledro, in the Neolithic."
    shelf.add("early", text, EVERY, authors=["Rossi"], year=2005, language="de")
    shelf.add("island", "Bourewa in the Bronzezeit.", EVERY, authors=["Nunn"], year=2005)
    return shelf


def test_an_empty_index_answers_everything_with_nothing(shelf):
    results = shelf.find("urn", entity_ids=["x"], box=ALPS, from_year=1, decisions=["maybe"])
    assert (results.total, results.has_places, list(results.timeline)) == (0, False, [])
    assert shelf.entities(prefix="le", within=ALPS, type="site") == {}
    assert shelf.similar("a-none") == []


def test_facets_count_the_hits(stocked):
    results = stocked.find("piles")
    assert facet(results, "author") == {"Rossi": 2, "Huber": 1}
    assert facet(results, "year") == {"1999": 1, "2005": 1}
    assert facet(results, "language") == {"en": 1, "de": 1}
    assert facet(results, "entity_type") == {"site": 2, "period": 2}
    counts = {each.name: each.documents for each in results.entities}
    assert counts == {"Ledro": 2, "Bronze Age": 1, "Neolithic": 1}


def test_a_facet_offers_alternatives_to_its_own_choice_and_narrows_the_others(stocked):
    results = stocked.find(authors=["Huber", "Nunn"])
    assert facet(results, "author") == {"Rossi": 2, "Huber": 1, "Nunn": 1}
    assert facet(results, "language") == {"en": 2}


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"entity_ids": [LEDRO.id, BRONZE_AGE.id]}, {"lake"}),
        ({"entity_ids": ["site:unknown"]}, set()),
        ({"entity_ids": ["Età del bronzo"]}, {"lake", "island"}),
        ({"years": [2005], "languages": ["en"]}, {"island"}),
        ({"box": ALPS}, {"lake", "early"}),
        ({"box": pb.Box(west=170, south=-30, east=-170, north=0)}, {"island"}),
        ({"from_year": -2200}, {"lake", "island"}),
        ({"to_year": -2201}, {"early"}),
        ({"from_year": -1500, "to_year": -1400}, {"lake", "island"}),
        ({"from_year": -799}, set()),
        ({"query": "piles", "box": ALPS, "from_year": -2000, "authors": ["Rossi"]}, {"lake"}),
    ],
)
def test_filters_combine(stocked, filters, expected):
    assert stocked.found(**filters) == expected


@pytest.mark.parametrize(
    ("filters", "sentence", "shown"),
    [
        ({"entity_ids": [LEDRO.id]}, 1, "Ledro"),
        ({"box": ALPS}, 1, "Ledro"),
        ({"from_year": -1000}, 2, "Bronze Age"),
    ],
)
def test_a_filter_lands_on_the_mention_that_met_it(stocked, filters, sentence, shown):
    (hit,) = stocked.find(years=[1999], **filters).items
    assert (hit.snippet.sentence, marked(hit.snippet)) == (sentence, [shown])


def test_each_bar_of_the_timeline_counts_what_choosing_it_finds(stocked):
    timeline = stocked.find(from_year=1).timeline
    assert {era.documents for era in timeline} == {0, 1, 2, 3}
    for era in timeline:
        assert stocked.find(from_year=era.from_year, to_year=era.to_year).total == era.documents


def test_suggestions_match_the_start_of_any_word_of_any_name(stocked):
    assert stocked.entities(prefix="del bron") == {"Bronze Age": 2}
    assert stocked.entities(prefix="ETA") == {"Bronze Age": 2}
    assert stocked.entities(prefix="ronze") == {}
    assert stocked.entities(within=ALPS) == {"Ledro": 2}


def test_an_entity_is_counted_once_across_collections(stocked):
    stocked.add("more", "Ledro again.", EVERY, collection="b")
    assert stocked.entities(collections="ab", type="site") == {"Ledro": 3, "Bourewa": 1}
    assert stocked.entity(LEDRO.id, collections="ab").documents == 3


def test_a_changed_entity_takes_its_new_name_and_place(stocked):
    moved = pb.Entity(id=LEDRO.id, name="Molina", type="site", lat=0, lon=0)
    assert stocked.found(box=ALPS)
    stocked.tag(*(Tagging(each, "1", [Mention(9, 14, moved)]) for each in ("a-lake", "a-early")))
    assert stocked.found("Molina") == {"lake", "early"}
    assert (stocked.found(box=ALPS), stocked.entities(prefix="led")) == (set(), {})


def test_mentions_of_another_revision_or_an_unknown_document_are_ignored(shelf):
    shelf.add("one", "Ledro.", revision="2")
    mentions = [Mention(0, 5, LEDRO)]
    shelf.tag(Tagging("a-one", "1", mentions), Tagging("a-gone", "1", mentions))
    assert shelf.entities() == {}


def test_only_the_given_deciders_decisions_are_seen(stocked):
    own, partners = Decision("blind", "first", "relevant"), Decision("blind", "second", "maybe")
    stocked.decide({"a-lake": [own], "a-early": [partners]})
    mine = [("blind", "first"), ("blind", "")]
    results = stocked.find(deciders=mine)
    assert facet(results, "decision") == {"relevant": 1}
    assert [(hit.id, *hit.decisions) for hit in results.items if hit.decisions] == [
        ("a-lake", "relevant")
    ]
    assert stocked.found(deciders=mine, decisions=["relevant", "maybe"]) == {"lake"}
    assert stocked.found(decisions=["relevant"]) == set()
    stocked.decide({"a-lake": []})
    assert facet(stocked.find(deciders=mine), "decision") == {}


def test_no_collections_means_nothing(stocked):
    assert stocked.found("NOT urn", collections=[]) == stocked.found(collections=[]) == set()
    assert stocked.entities(collections=[]) == {}


def test_a_hidden_collection_changes_no_answer(stocked):
    secret = pb.Entity(id="site:secret", name="Hoardfield", type="hoard", lat=46, lon=11)
    renamed = pb.Entity(id=LEDRO.id, name="Codename", type="site", lat=1, lon=1)

    def answers():
        queries = ["", "piles OR Bourewa", "NOT piles", "Codename", "Hoardfield"]
        return [
            [stocked.find(query) for query in queries],
            stocked.find(entity_ids=[secret.id, LEDRO.id]),
            stocked.find(box=pb.Box(west=0, south=0, east=2, north=2)),
            [stocked.entities(prefix=prefix) for prefix in ("", "code", "hoard")],
            stocked.entity(LEDRO.id),
            stocked.similar("a-lake"),
            stocked.similar("b-0"),
        ]

    before = answers()
    for number in range(6):
        text = "Bourewa piles stood at Hoardfield, or Codename, in the Neolithic."
        entities = [secret, renamed, NEOLITHIC]
        stocked.add(number, text, entities, collection="b", authors=["Hidden"], year=1900)
    assert answers() == before
    assert stocked.find("Codename", collections="ab").total == 8
    with pytest.raises(NotFound):
        stocked.entity(secret.id)


def test_a_new_text_replaces_the_old(shelf):
    shelf.add("one", "Amber from Ledro.", [LEDRO], authors=["Rossi"])
    assert shelf.found("amber") == {"one"}
    shelf.add("one", "Flint.", revision="2", authors=["Huber"], language="de")
    assert shelf.found('amber OR "amber" OR Ledro') == set()
    assert facet(shelf.find("flint"), "author") == {"Huber": 1}


def test_a_removed_document_is_in_no_answer(stocked):
    stocked.remove("a-island", "a-unknown")
    stocked.tag(Tagging("a-island", "1", [Mention(0, 7, LAPITA)]))
    stocked.index.purge()
    assert stocked.found() == {"lake", "early"}
    assert stocked.entities(type="site") == {"Ledro": 2}
    assert sorted(stocked.index.document_ids("a")) == ["a-early", "a-lake"]
    assert stocked.index.collection_ids() == ["a"]
