"""What any engine must do with words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greyling_proto.v1 import search_pb2 as pb
from tests.search.shelf import BRONZE_AGE, LEDRO, marked, names, selection


@pytest.mark.parametrize(
    ("language", "text", "query", "shown"),
    [
        ("en", "The mounds were excavated.", "excavations", "excavated"),
        ("it", "Gli scavi dell'abitato in città.", "CITTA", "città"),
        ("it", "Gli scavi dell'abitato in città.", "scavo", "scavi"),
        ("de", "Die Gräber am See.", "Grab", "Gräber"),
        ("fr", "Les sépultures fouillées.", "sepulture", "sépultures"),
        ("ru", "Раскопки курганов.", "раскопка", "Раскопки"),
        ("ar", "تم اكتشاف الفَخَّار في الموقع.", "فخار", "الفَخَّار"),
        ("zh", "遗址出土了青铜器。", "青铜", "青铜"),
        ("ja", "縄文時代のガラス玉。", "ガラス", "ガラス"),
        ("ko", "청동기를 발굴했다.", "청동기", "청동기"),
        ("th", "การขุดค้นแหล่งโบราณคดี", "โบราณคดี", "โบราณคดี"),
        ("en", "𐌰𐌱 mark the excavation.", "excavati*", "excavation"),
    ],
)
def test_a_word_is_found_and_marked_in_any_language(shelf, language, text, query, shown):
    shelf.add("other", "Nothing to see. 铜青。")
    shelf.add("sought", text, language=language)
    (hit,) = shelf.find(query).items
    assert (hit.id, marked(hit.snippet)) == ("a-sought", [shown])


def test_a_phrase_needs_its_exact_words_in_order_within_a_paragraph(shelf):
    shelf.add("exact", "A pile-dwelling by the lake.")
    shelf.add("plural", "Pile dwellings by the lake.")
    shelf.add("reversed", "A dwelling pile.")
    shelf.add("apart", "An oak pile\n\nDwelling places")
    assert shelf.found('"pile dwelling"') == {"exact"}
    assert shelf.found('"pile dwell*"') == {"exact", "plural"}


def test_the_citation_is_searched_too(shelf):
    shelf.add("one", "Text.", title="Hoards", authors=["Müller, K."], doi="10.1000/abc.12")
    assert all(shelf.found(query) for query in ("hoard", "muller", "10.1000/abc.12"))


def test_boolean_queries_agree_with_set_algebra(shelf):
    words = ["axe", "pin", "urn"]
    for bits in range(8):
        shelf.add(bits, " ".join(["finds", *(w for i, w in enumerate(words) if bits >> i & 1)]))
    everything = set(map(str, range(8)))
    leaves = [(w, {str(bits) for bits in range(8) if bits >> i & 1}) for i, w in enumerate(words)]

    def combined(parts):
        return (
            st.builds(lambda a, b: (f"({a[0]} AND {b[0]})", a[1] & b[1]), parts, parts)
            | st.builds(lambda a, b: (f"({a[0]} OR {b[0]})", a[1] | b[1]), parts, parts)
            | st.builds(lambda a: (f"NOT {a[0]}", everything - a[1]), parts)
        )

    @given(st.recursive(st.sampled_from(leaves), combined, max_leaves=6))
    def check(case):
        assert shelf.found(case[0]) == case[1]

    check()


def test_no_query_is_an_error_or_reaches_the_engine_as_syntax(shelf):
    shelf.add("one", "Ledro in the Bronze Age.", [LEDRO, BRONZE_AGE])
    pieces = st.sampled_from([*"\"'()*:^-+{}¶§·\0 ", " AND ", " OR ", " NOT ", "NEAR"])

    @given(st.lists(pieces | st.text(max_size=3), max_size=12).map("".join))
    def check(typed):
        results = shelf.find(typed)
        assert results.total == len(results.items)
        assert set(shelf.entities(prefix=typed)) <= {"Ledro", "Bronze Age"}

    check()


def test_titles_repetition_and_rare_words_rank_higher(shelf):
    shelf.add("once", "A hoard lay near the ford, under a large flat stone.")
    shelf.add("title", "A hoard lay near the ford, under a large flat stone.", title="A hoard")
    shelf.add("twice", "A hoard lay near the hoard, under a large flat stone.")
    shelf.add("rare", "A torc lay near the ford, under a large flat stone.")
    assert shelf.ranked("hoard") == ["title", "twice", "once"]
    assert shelf.ranked("hoard OR torc")[0] == "rare"


@pytest.mark.parametrize("query", ["Bronze Age axe", '"bronze age" ax*', "Bronzezeit axe"])
def test_a_name_finds_its_other_languages(shelf, query):
    shelf.add("en", "An axe of the Bronze Age.", [BRONZE_AGE])
    shelf.add("it", "Un inventario. Una axe dell'età del Bronzo.", [BRONZE_AGE], language="it")
    shelf.add("unrelated", "A Bronze Age pin.", [BRONZE_AGE])
    hits = {hit.id: hit for hit in shelf.find(query).items}
    assert set(hits) == {"a-en", "a-it"}
    assert marked(hits["a-it"].snippet) == ["axe", "età del Bronzo"]


def test_the_snippet_is_the_body_sentence_with_most_of_the_query(shelf):
    text = "Amber beads\n\nBeads were common. Amber was rare. One amber bead lay here. The end."
    shelf.add("one", text, title="Amber beads")
    (hit,) = shelf.find("amber beads").items
    assert (hit.snippet.sentence, marked(hit.snippet)) == (3, ["amber bead"])
    assert list(hit.title_marks) == [pb.Mark(start=0, end=11)]
    assert shelf.find().items[0].snippet.text == "Beads were common."


def test_a_phrase_that_runs_over_a_full_stop_lands_where_it_starts(shelf):
    shelf.add("one", "First. Second. It lay in trench nine. Layer two was burnt.")
    assert shelf.find('"nine layer"').items[0].snippet.sentence == 2


def test_a_document_without_text_is_found_by_its_title(shelf):
    shelf.add("empty", "", title="Hoards")
    assert shelf.found("hoard") == {"empty"}


@pytest.mark.parametrize("query", ["", "urn"])
def test_pages_and_the_export_hold_every_hit_once(shelf, query):
    for number in range(23):
        shelf.add(number, "An urn. " * (1 + number % 3), year=2000 + number % 2)
    pages = [shelf.find(query, offset=offset, limit=10) for offset in (0, 10, 20)]
    paged = [name for page in pages for name in names(page)]
    exported = shelf.index.list_hits(pb.ListHitsRequest(selection=selection(query)))
    assert [(page.total, page.next_page) for page in pages] == [(23, "10"), (23, "20"), (23, "")]
    assert sorted(map(int, paged)) == list(range(23))
    assert [name for batch in exported for name in names(batch)] == paged


def test_undated_documents_come_last_in_either_order_of_years(shelf):
    for name, year in [("undated", None), ("old", 1921), ("new", 2021)]:
        shelf.add(name, "An urn.", year=year)
    assert shelf.ranked() == ["new", "old", "undated"]
    assert shelf.ranked("urn", order=pb.ORDER_OLDEST) == ["old", "new", "undated"]


def test_similar_documents_share_rare_words_or_entities(shelf):
    shelf.add("given", "Oak piles and spindle whorls were found at Ledro.", [LEDRO])
    shelf.add("words", "Spindle whorls were found between oak piles.")
    shelf.add("entity", "La palafitta di Ledro.", [LEDRO], language="it")
    shelf.add("distant", "Coins were found in a field.")
    shelf.add("unlike", "Ice melts.")
    similar = shelf.similar("a-given")
    assert (set(similar[:2]), similar[2:]) == ({"words", "entity"}, ["distant"])
