import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greyling.common.errors import InvalidInput
from greyling.ner.lexicon import ARCHAEOLOGY_TYPES, Lexicon, read_gazetteer

SITES = """name,alt_names,lat,lon
Hochbühel,Colle Alto|Hohbühl,46.67,11.15
Großer Burgstall,,46.28,11.43
"""


def read(text, filename="list.csv", entity_type="", encoding="utf-8"):
    return read_gazetteer(text.encode(encoding), filename, ARCHAEOLOGY_TYPES, entity_type)


def test_a_table_gives_entities_with_names_and_coordinates():
    first, second = read(SITES).entities
    assert (first.type, first.name, first.point) == ("site", "Hochbühel", (46.67, 11.15))
    assert (first.aliases, second.aliases) == (["Colle Alto", "Hohbühl"], [])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SITES, "utf-8-sig"),
        (SITES, "cp1252"),
        (SITES.replace(",", "\t"), "utf-16"),
        (SITES.replace(",", ";").replace(".", ","), "utf-8"),
        (SITES.replace("\n", "\r"), "utf-8"),
        (SITES.replace("\n", "\r\n,,,\r\n"), "utf-8"),
        ("Sites of the survey\n\n" + SITES, "utf-8"),
        (
            SITES.replace("name,alt_names,lat,lon", "Site Name, Aliases, LATITUDE, Longitude"),
            "utf-8",
        ),
        (SITES.replace("46.67", "46°40'12\"N").replace("11.15", "11.15 E"), "utf-8"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text, encoding):
    assert read(text, encoding=encoding) == read(SITES)


def test_rows_with_one_address_are_one_entity_in_several_languages():
    rows = (
        "uri\tlabel\tlang\tkind\nhttp://x/1\tLadle\ten\tobject\nhttp://x/1\tmestolo\tit\tobject\n"
    )
    (ladle,) = read(rows).entities
    (match,) = Lexicon([ladle]).find("due mestoli", "it")
    assert (match.type, match.entity.id) == ("artefact", "http://x/1")


@pytest.mark.parametrize("years", ["-2200;-1600", "2200 BC;1600 a.C.", "−2.200;-1600.0"])
def test_years_are_signed_numbers_or_dates(years):
    (period,) = read(f"name;from;to\nPhase One;{years}\n").entities
    assert (period.type, period.start_year, period.end_year) == ("period", -2200, -1600)


def test_geojson_shapes_lie_at_their_middle():
    square = [[[11, 46], [13, 46], [13, 48], [11, 48], [11, 46]]]
    shapes = [{"type": "Point", "coordinates": [11.5, 46.5, 900]}, {"coordinates": square}, None]
    features = [
        {"geometry": shape, "properties": {"Name": f"Fort {n}"}} for n, shape in enumerate(shapes)
    ]
    entities = read(json.dumps({"type": "FeatureCollection", "features": features})).entities
    assert [entity.point for entity in entities] == [(46.5, 11.5), (47, 12), None]


def test_a_word_list_has_a_name_on_each_line():
    words = read("# my finds\nladle\n\nsite\nmace head, perforated\n", entity_type="artefact")
    assert [entity.name for entity in words.entities] == ["ladle", "site", "mace head, perforated"]


def test_a_bad_cell_is_reported_by_line_and_the_name_is_kept():
    gazetteer = read("name,lat,lon\nGood,46,11\nProjected,5170000,680000\n,46,11\n")
    assert [entity.point for entity in gazetteer.entities] == [(46, 11), None]
    assert [warning.split(":")[0] for warning in gazetteer.warnings] == [
        "list.csv, line 3",
        "list.csv, line 4",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no names"),
        ("name,lat,lon\n", "holds no names"),
        ("ladle\n", "what kind of thing is “ladle”"),
        ("a;b\nHochbühel;46\n", "no column of names"),
        ('{"type": "FeatureCollection"', "could not be read"),
        ('{"rows": []}', "not a GeoJSON"),
        ("PK\x03\x04\0\0\x08\0", "not text"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(text)


CELLS = st.sampled_from(
    ["name", "lat", "lon", "from", "to", ",", "\t", "\n", '"', "1", "x", "[", "nan"]
)


@given(st.lists(CELLS, max_size=20).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        entities = read(text, entity_type="site").entities
    except InvalidInput:
        return
    assert all(entity.name for entity in entities)


def test_published_gazetteers_import(corpus):
    for path in (corpus / "gazetteers").glob("*.tsv"):
        gazetteer = read_gazetteer(path.read_bytes(), path.name, ARCHAEOLOGY_TYPES)
        assert len(gazetteer.entities) > 1000
        assert len(gazetteer.warnings) < len(gazetteer.entities) / 40
