"""Elasticsearch passes the embedded engine's contract, and the two agree."""

import random
import secrets
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greyling.common.errors import GreylingError, Unavailable
from greyling.search.elastic.engine import ElasticIndex
from greyling.search.elastic.server import connect
from greyling.search.embedded.engine import EmbeddedIndex
from greyling.search.index import Decision, Document, Mention, Sentence, Tagging
from greyling_proto.v1 import search_pb2 as pb
from tests.cluster.programs import free_port
from tests.portal import Portal, eventually, greyling
from tests.search.finds import stocked as stocked_collection
from tests.search.shelf import BRONZE_AGE, LAPITA, LEDRO, NEOLITHIC, Shelf, facet
from tests.search.test_index_facets import *  # noqa: F403
from tests.search.test_index_words import *  # noqa: F403


@pytest.fixture
def client(search_server):
    with connect(search_server.url) as client:
        yield client


@pytest.fixture
def prefix(client):
    prefix = f"test-{secrets.token_hex(4)}"
    yield prefix
    if made := list(client.indices.get_alias(index=f"{prefix}-*")):
        client.indices.delete(index=made)


@pytest.fixture
def shelf(client, prefix):
    index = ElasticIndex(client, prefix)
    index.begin_rebuild()
    index.finish_rebuild()
    return Shelf(index)


def document(name, text, **citation):
    hit = pb.Hit(id=f"a-{name}", collection_id="a", language="en", **citation)
    return Document(hit, "1", text, [Sentence(0, len(text))])


def test_both_engines_give_the_same_sets_and_counts(shelf, tmp_path):
    words = ["axes", "axe", "Gräber", "grab", "scavi", "pile", "piles", "青铜", "of", "the"]
    words += ["Ledro", "Bourewa", "Neolithic", "Bronzezeit", "età del Bronzo"]
    entities = [BRONZE_AGE, NEOLITHIC, LEDRO, LAPITA]
    terms = st.sampled_from([*words, "pil*", '"the pile"', '"of ax"*', "Bronze Age", "OR", "NOT"])
    filters = st.fixed_dictionaries(
        {"collections": st.sampled_from(["a", "ab"]), "deciders": st.just([("review", "")])},
        optional={
            "entity_ids": st.lists(st.sampled_from([each.id for each in entities]), max_size=1),
            "entity_types": st.just(["site"]),
            "authors": st.just(["Huber", "Rossi"]),
            "years": st.just([2001, 2002]),
            "languages": st.just(["de", "en"]),
            "decisions": st.just(["relevant"]),
            "box": st.just(pb.Box(west=10.76, south=45, east=11, north=45.87)),
            "to_year": st.sampled_from([-2201, -2200, 100]),
        },
    )

    def answer(engine, query, chosen):
        results = engine.find(query, limit=100, **chosen)
        return (
            {hit.id: list(hit.decisions) for hit in results.items},
            {each.name: facet(results, each.name) for each in results.facets},
            {each.id: each for each in (*results.entities, *results.chosen_entities)},
            (results.total, list(results.timeline), results.has_places),
        )

    with closing(EmbeddedIndex(tmp_path / "index.sqlite")) as index:
        engines = [Shelf(index), shelf]
        for engine in engines:
            pick = random.Random(0)
            for number in range(40):
                collection = pick.choice("aab")
                engine.add(
                    number,
                    " ".join(pick.choices(words, k=8)),
                    entities,
                    collection=collection,
                    language=pick.choice(["en", "de", "it", "zh"]),
                    authors=pick.sample(["Huber", "Rossi", "Nunn"], 2),
                    year=pick.choice([None, 2000, 2001, 2002]),
                )
                made = Decision(
                    "review", pick.choice(["", "hidden"]), pick.choice(["relevant", "maybe"])
                )
                engine.decide({f"{collection}-{number}": [made]})

        @given(st.lists(terms, max_size=3).map(" ".join), filters)
        def check(query, chosen):
            embedded, elastic = (answer(engine, query, chosen) for engine in engines)
            assert elastic == embedded

        check()


def test_a_slow_replica_undoes_nothing(shelf):
    shelf.add("kept", "Ledro.")
    shelf.add("gone", "Amber.")
    with shelf.index.updating() as slow:
        shelf.add("kept", "Ledro flint.", [LEDRO])
        shelf.decide({"a-kept": [Decision("review", "", "relevant")]})
        shelf.remove("a-gone")
        slow.put_documents([document("kept", "Amber."), document("gone", "Amber.")])
        slow.put_taggings([Tagging("a-kept", "1", [Mention(0, 5, LAPITA)])])
        slow.put_decisions({"a-kept": []})
    assert (shelf.found("amber"), shelf.entities()) == (set(), {"Ledro": 1})
    assert shelf.found("flint", deciders=[("review", "")], decisions=["relevant"]) == {"kept"}


def test_a_rebuild_is_swapped_in_whole_with_what_was_written_meanwhile(shelf, client, prefix):
    shelf.add("stale", "Amber.")
    shelf.index.begin_rebuild()
    shelf.add("meanwhile", "Amber.")
    assert shelf.found("amber") == {"stale", "meanwhile"}
    shelf.index.finish_rebuild()
    assert shelf.found("amber") == {"meanwhile"}
    assert len(client.indices.get_alias(index=f"{prefix}-documents-*")) == 1


def test_one_refused_item_fails_the_write_and_is_named(shelf):
    shelf.add("fine", "Ledro.")
    shelf.add("odd", "Ledro.")
    nowhere = pb.Entity(id="site:nowhere", name="Nowhere", type="site", lat=91, lon=0)
    taggings = [
        Tagging("a-fine", "1", [Mention(0, 5, LEDRO)]),
        Tagging("a-odd", "1", [Mention(0, 5, nowhere)]),
    ]
    with pytest.raises(GreylingError, match="refused 1 of 2 documents, such as a-odd"):
        shelf.tag(*taggings)


def test_the_servers_default_limits_cut_nothing_short(shelf):
    with shelf.index.updating() as update:
        update.put_documents([document(n, f"Find ab{n}.", year=n + 1) for n in range(10_050)])
    last = shelf.find('"find ab"*', offset=10_049, order=pb.ORDER_OLDEST)
    assert (last.total, [hit.id for hit in last.items]) == (10_050, ["a-10049"])
    assert shelf.found(" OR ".join(f"ab{n}" for n in range(10_049, 10_199))) == {"10049"}


def test_a_server_that_is_down_or_has_no_index_is_unavailable(client, prefix):
    with pytest.raises(Unavailable, match="no search index yet"):
        Shelf(ElasticIndex(client, prefix)).find()
    with pytest.raises(Unavailable, match="does not answer"):
        Shelf(ElasticIndex(connect(f"http://127.0.0.1:{free_port()}"), prefix)).add("one", "Amber.")


def test_reindex_swaps_the_alias_while_searches_go_on(search_server, client, prefix, tmp_path):
    settings = {
        "GREYLING_ELASTICSEARCH_URL": search_server.url,
        "GREYLING_ELASTICSEARCH_INDEX": prefix,
    }
    portal = Portal(tmp_path, **settings)

    def live():
        assert portal.admin.ok("GET", "/search", params={"q": "pig"})["total"] == 2
        return set(client.indices.get_alias(name=f"{prefix}-documents"))

    try:
        stocked_collection(portal.admin)
        eventually(ElasticIndex(client, prefix).is_complete)
        before, token = live(), greyling("token", "--data", portal.data).stdout
        greyling("reindex", "--url", portal.url, "--token", token)
        eventually(lambda: live() != before)
        assert live()
    finally:
        portal.stop()
