import pytest
from hypothesis import given
from hypothesis import strategies as st

from greyling.ner.lexicon import Lexicon

DATES = Lexicon(starter=False, types=["date"])


def dates_in(text):
    return [
        (text[m.start : m.end], m.entity and (m.entity.start_year, m.entity.end_year))
        for m in DATES.find(text)
    ]


@pytest.mark.parametrize(
    ("written", "start", "end"),
    [
        ("2200–1600 BC", -2200, -1600),
        ("2200 - 1600 B.C.", -2200, -1600),
        ("3370-3100 cal BCE", -3370, -3100),
        ("3500 ± 50 cal BC", -3550, -3450),
        ("AD 43", 43, 43),
        ("AD 1348–50", 1348, 1350),
        ("323/2 BC", -323, -322),
        ("800–15 BC", -800, -15),
        ("50 BC to AD 120", -50, 120),
        ("cal AD 420–560", 420, 560),
        ("5300 cal BP", -3351, -3351),
        ("5300 BP", -3351, -3351),
        ("1950 cal BP", -1, -1),
        ("1949 cal BP", 1, 1),
        ("5,300–5,050 cal. yr BP", -3351, -3101),
        ("41.2–39.9 ka cal BP", -39251, -37951),
        ("2.5 million years ago", -2498051, -2498051),
        ("late 2nd century AD", 168, 200),
        ("mid-third millennium BC", -2667, -2334),
        ("first half of the 5th century BC", -500, -451),
        ("1st century BC to the 2nd century AD", -100, 200),
        ("6th and 5th centuries BC", -600, -401),
        ("3rd c. BC", -300, -201),
        ("twelfth century", 1101, 1200),
        ("fifth millennium", -5000, -4001),
        ("III millennio a.C.", -3000, -2001),
        ("II-I sec. a.C.", -200, -1),
        ("fine dell'VIII secolo a.C.", -733, -701),
        ("seconda metà del IV sec. d.C.", 351, 400),
        ("secolo XIV", 1301, 1400),
        ("13.000 anni fa", -11051, -11051),
        ("3.500 v. Chr.", -3500, -3500),
        ("3'500 v.Chr.", -3500, -3500),
        ("2. Hälfte des 3. Jh. n. Chr.", 251, 300),
        ("6.–5. Jahrhundert v. Chr.", -600, -401),
        ("4. Jt. v. Chr.", -4000, -3001),
        ("vor 5000 Jahren", -3051, -3051),
        ("IIe s. av. J.-C.", -200, -101),
        ("3 500 avant notre ère", -3500, -3500),
        ("début du Ier siècle ap. J.-C.", 1, 33),
        ("12e eeuw", 1101, 1200),
        ("eerste helft van de 2e eeuw na Chr.", 101, 150),
        ("800 voor Christus", -800, -800),
    ],
)
def test_a_date_is_read_whole(written, start, end):
    assert dates_in(f"Dated: {written} (see below)") == [(written, (start, end))]


@pytest.mark.parametrize(
    "written",
    ["4550 ± 40 BP", "4550+/-40 B.P.", "4550 uncal BP", "4550 14C yr BP", "35.2 ± 0.3 ka BP"],
)
def test_a_radiocarbon_age_is_named_as_one_and_has_no_years(written):
    (match,) = DATES.find(f"It gave {written}, twice.")
    assert match.entity.name.endswith("(radiocarbon age)")
    assert (match.entity.start_year, match.entity.end_year) == (None, None)


def test_a_radiocarbon_age_and_its_calibration_are_two_dates():
    assert dates_in("4550 ± 40 BP - 3370-3100 cal BC") == [
        ("4550 ± 40 BP", (None, None)),
        ("3370-3100 cal BC", (-3370, -3100)),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "excavated in 1991",
        "a 450 bp fragment",
        "25 AD patients and 120 BC survivors",
        "ten years ago, or 30 years ago",
        "for 3 centuries",
        "see Sec. IV",
        "directive AD 2018-23-51",
        "a 20 kg stone",
    ],
)
def test_other_numbers_are_not_dates(text):
    assert dates_in(text) == []


def test_a_superscript_reference_may_follow_a_date():
    assert [written for written, _ in dates_in("42,000 years ago3,4")] == ["42,000 years ago"]


def test_a_layer_number_does_not_open_a_range():
    assert dates_in("This dates layer 4 to 2200 BC.") == [("2200 BC", (-2200, -2200))]


@pytest.mark.parametrize(
    ("others", "years"),
    [("", (201, 300)), ("350 BC", (-300, -201)), ("350 BC; AD 350", None), ("5000 BC", (201, 300))],
)
def test_a_century_without_an_era_follows_the_other_dates(others, years):
    assert dates_in(f"In the 3rd century. {others}")[0] == ("3rd century", years)


def test_a_bare_year_that_a_person_marked_as_a_date_is_read():
    (date,) = DATES.link("1914–1918", [(0, 9, "date")])
    assert (date.start_year, date.end_year) == (1914, 1918)


@given(st.integers(200, 60_000))
def test_no_age_falls_in_the_year_zero(age):
    ((_, (year, _)),) = dates_in(f"{age} cal BP")
    assert year == (1950 - age if age < 1950 else 1949 - age)


PIECES = "0 1 12 3.500 4,5 999999999 1st II IIe - / ± to BC AD BP cal ka Ma"
PIECES += " century millennio late ago years"


@given(st.lists(st.sampled_from(PIECES.split()), max_size=8), st.sampled_from([" ", ""]))
def test_whatever_is_read_is_a_range_of_real_years(pieces, space):
    for _, years in dates_in(space.join(pieces)):
        if years and years[0] is not None:
            assert -(2**31) < years[0] <= years[1] <= 2100
            assert 0 not in years
