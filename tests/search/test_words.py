import pytest
from hypothesis import given
from hypothesis import strategies as st

from greyling.search.words import locate_words, split_words, stem_words


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Città", "citta"),
        ("O\u0308tzi", "ÖTZI"),
        ("Straße", "STRASSE"),
        ("Łódź", "lodz"),
        ("Tromsø", "tromso"),
        ("archæology", "archaeology"),
        ("Diyarbakır", "DİYARBAKIR"),
        ("ﬁbula", "fibula"),
        ("exca\u00advation", "excavation"),
        ("ʿAin Ghazal", "ain ghazal"),
        ("Κνωσός", "ΚΝΩΣΟΣ"),
        ("الْآثَار", "الاثار"),
        ("ｶﾞﾗｽ", "ガラス"),
        ("¹⁴C", "14c"),
    ],
)
def test_case_accents_and_typography_are_ignored(written, typed):
    assert split_words(written) == split_words(typed)


@pytest.mark.parametrize(("one", "other"), [("किला", "कुल"), ("ガス", "カス"), ("мой", "мои")])
def test_marks_that_make_another_letter_are_kept(one, other):
    assert split_words(one) != split_words(other)


def test_each_character_of_an_unspaced_script_is_a_word():
    assert split_words("DNA分析、2019年") == ["dna", "分", "析", "2019", "年"]


def test_a_language_without_a_stemmer_keeps_its_words():
    assert stem_words(["najdbe"], "sl") == stem_words(["najdbe"], "żż") == ["najdbe"]


@given(st.text() | st.text(st.characters(max_codepoint=127)))
def test_located_words_are_the_indexed_words(text):
    words = split_words(text)
    assert [word for word, _ in locate_words(text)] == words
    assert all(word.split() == [word] and '"' not in word for word in words)
