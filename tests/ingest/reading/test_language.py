import pytest

from greyling.ingest.reading.language import detect_language

ENGLISH = "The excavation uncovered a village of the Bronze Age, with huts and a palisade. "
ITALIAN = "Lo scavo ha messo in luce un villaggio dell'età del Bronzo, con capanne e palizzata. "


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (ENGLISH, "en"),
        (ITALIAN, "it"),
        ("De opgraving bracht een dorp uit de bronstijd aan het licht.", "nl"),
        ("Die Grabung legte ein Dorf der Bronzezeit frei.", "de"),
        ("발굴 조사에서 청동기 시대의 마을이 확인되었다.", "ko"),
        ("", ""),
        ("12 34 56", ""),
    ],
)
def test_the_language_is_named_or_left_empty(text, language):
    assert detect_language(text) == language


def test_an_english_abstract_does_not_make_an_italian_paper_english():
    assert detect_language(ENGLISH * 15 + ITALIAN * 200) == "it"
