import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greyling.ner.lexicon import Entity, Lexicon, Name


def found(text, language="en", lexicon=None):
    return [(text[m.start : m.end], m.type) for m in (lexicon or Lexicon()).find(text, language)]


def linked(text, name, entity_type, lexicon=None):
    """The link of one marked name, beside whatever else the lexicon finds."""
    lexicon, start = lexicon or Lexicon(), text.index(name)
    others = [m[:3] for m in lexicon.find(text) if m.end <= start or m.start >= start + len(name)]
    span = (start, start + len(name), entity_type)
    spans = sorted([*others, span])
    return lexicon.link(text, spans)[spans.index(span)]


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("Bronze Age", "en"),
        ("BRONZE\nAGE", "en"),
        ("età del Bronzo", "it"),
        (unicodedata.normalize("NFD", "Età del bronzo"), "it"),
        ("bronzezeitlichen", "de"),
        ("âge du Bronze", "fr"),
        ("bronstijd", "nl"),
    ],
)
def test_a_period_is_one_entity_in_every_language_and_spelling(name, language):
    (match,) = Lexicon().find(f"({name})", language)
    assert (match.start, match.end, match.entity.id) == (1, len(name) + 1, "period:bronze-age")
    assert "Bronzezeit" in match.entity.aliases


@pytest.mark.parametrize(
    ("text", "language", "mentions"),
    [
        ("flint axes", "en", [("flint", "material"), ("axes", "artefact")]),
        ("punte di freccia", "it", [("punte di freccia", "artefact")]),
        ("graves at Remedello", "en", [("Remedello", "site")]),
        ("Remedello daggers", "en", [("Remedello", "culture"), ("daggers", "artefact")]),
        ("der Horgener Kultur", "de", [("Horgener Kultur", "culture")]),
        ("the late Gravettian12,13", "en", [("late Gravettian", "culture")]),
        ("nella Grotta del Cavallino", "it", [("Grotta del Cavallino", "site")]),
        ("the cemetery of Welzelach", "en", [("Welzelach", "site")]),
        ("as shown (Bolzano et al. 2010)", "en", [("Bolzano et al. 2010", "citation")]),
        ("bronze, age and sex", "en", [("bronze", "material")]),
        ("the gold standard, in March (May 2020)", "en", []),
        ("Sie wollen einen Roman lesen", "de", []),
        ("in Parkinson disease, in Benin, in Cu", "en", []),
        ("at https://example.org/Europe/aurignacian", "en", []),
        ("roast turkey on china", "en", []),
    ],
)
def test_names_are_read_in_their_context(text, language, mentions):
    assert found(text, language) == mentions


def test_an_abbreviation_that_the_text_defines_stands_for_its_name():
    matches = Lexicon().find("The Protoaurignacian (PA) is old. PA sites are few.", "en")
    assert [match.entity.id for match in matches] == ["culture:protoaurignacian"] * 3


def test_a_cave_is_known_by_its_name_in_another_language():
    assert linked("Cavallo Cave", "Cavallo Cave", "site").name == "Grotta del Cavallo"


@pytest.mark.parametrize(("other", "latitude"), [("Nebra", 51), ("Brussels", 50)])
def test_namesake_towns_are_told_apart_by_the_other_places(other, latitude):
    town = linked(f"We met in {other} and, some days later, saw Halle.", "Halle", "place")
    assert int(town.lat) == latitude


def test_a_namesake_with_nothing_to_go_by_stays_unlinked():
    assert linked("We saw San Martino.", "San Martino", "place") is None


def test_a_department_is_not_taken_for_a_foreign_city():
    text = "Far from the Danube lies Les Cottés (Vienne, France)."
    assert linked(text, "Vienne", "place") is None


def test_a_common_noun_that_was_taken_for_a_site_is_not_made_a_village():
    assert linked("Klingen aus Bilzingsleben", "Klingen", "site") is None


def test_a_municipality_is_not_the_cave_that_is_named_after_it():
    cave, village = Lexicon().find("Finds from Fumane belong to the Municipality of Fumane.", "en")
    assert (cave.entity.name, village.entity.name) == ("Grotta di Fumane", "Fumane")


def test_a_town_is_one_entity_under_both_its_names():
    texts = ("Val Venosta, presso Sluderno", "Vinschgau, bei Schluderns")
    (_, italian), (_, german) = (Lexicon().find(text) for text in texts)
    assert italian.entity == german.entity == Lexicon().get(german.entity.id)


def test_a_site_named_for_parish_and_field_lies_at_the_parish():
    site = linked("Wiesing-Buchberg lies east of Innsbruck.", "Wiesing-Buchberg", "site")
    assert (site.name, round(site.lat, 1), round(site.lon, 1)) == ("Wiesing-Buchberg", 47.4, 11.8)


def test_namesake_sites_of_a_gazetteer_are_told_apart_too():
    north, south = (
        Entity(f"site:{lat}", "site", "Castello", lat=lat, lon=11.3) for lat in (46.6, 43.7)
    )
    lexicon = Lexicon([north, south])
    assert linked("Castello, by Bolzano", "Castello", "site", lexicon) == north
    assert linked("Castello, by Florence", "Castello", "site", lexicon) == south
    assert linked("Castello", "Castello", "site", lexicon) is None


def test_a_collections_own_entry_overrules_the_starter():
    own = Entity("mine", "period", "Bronze Age", start_year=-1800, end_year=-500)
    assert [match.entity for match in Lexicon([own]).find("the Bronze Age")] == [own]


def test_a_bare_word_list_does_not_hide_the_starters_years():
    (match,) = Lexicon([Entity("mine", "period", "Aurignacian")]).find("the Aurignacian")
    assert match.entity.start_year == -41000


def test_names_that_are_also_ordinary_words_or_numbers_are_passed_over():
    places = [Entity(name, "place", name) for name in ("This", "12", "A", "Stone", "Ur")]
    lexicon = Lexicon([*places, Entity("human", "period", "Human")], starter=False)
    text = "This is A 12. Stone walls of stone hid human bones in Ur and at Stone."
    assert found(text, lexicon=lexicon) == [("Ur", "place"), ("Stone", "place")]


def test_another_field_finds_only_its_own_words():
    genes = [Entity(name, "gene", name, (Name(name),)) for name in ("WAS", "BRCA", "p53")]
    lexicon = Lexicon(genes, starter=False)
    text = "WAS was seen with P53 and BRCA1 in Rome in 200 BC"
    assert found(text, lexicon=lexicon) == [("WAS", "gene"), ("P53", "gene")]


WORDS = "Bronze Age Grotta di Fumane at in ( ) , et al. 2010 BC late İ ß é PA - \n"


@settings(deadline=None)
@given(st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=3), max_size=20).map(" ".join))
def test_matches_lie_within_the_text_in_order_and_apart(text):
    matches = Lexicon().find(text)
    assert all(0 <= match.start < match.end <= len(text) for match in matches)
    assert all(one.end <= other.start for one, other in pairwise(matches))
