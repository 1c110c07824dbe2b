import pytest

from greyling.common.decoding import SAMPLE_BYTES
from tests.ingest.samples import ENDNOTE_XML, WORKS, numbered, ris

POLISH = "Wyniki badań wykopaliskowych na późnośredniowiecznym grodzisku, które leży nad Wisłą"
TITLES = [
    ("cp1250", POLISH),
    ("iso8859-2", POLISH),
    ("cp1250", "Výzkum pohřebiště ze starší doby bronzové a jeho nálezy ve středních Čechách"),
    ("cp1254", "Tunç çağında Anadolu'nun doğusundaki yerleşmeler ve kazı çalışmaları"),
    ("cp1257", "Akmens amžiaus gyvenvietės tyrinėjimai ir jų radiniai Šventosios pajūryje"),
    ("mac-roman", "Fouilles à Béziers : une nécropole de l'âge du fer, près du théâtre"),
    ("cp1252", "Fouilles à Béziers : une nécropole de l'âge du fer, près du théâtre"),
    ("cp1251", "Раскопки поселения бронзового века на берегу реки"),
]


@pytest.mark.parametrize(("encoding", "title"), TITLES, ids=[name for name, _ in TITLES])
def test_a_legacy_set_is_read_and_is_said_to_be_a_guess(read, encoding, title):
    [record] = read(ris([{"title": title}]).encode(encoding))
    assert record.metadata.title == title
    assert "not in Unicode" in record.warnings[0]


@pytest.mark.parametrize("name", ["Forlì", "Peña", "Ørsted", "São Paulo"])
def test_a_windows_1252_file_with_a_single_accent_keeps_it(read, name):
    [record] = read(ris([{"title": f"Finds from {name}"}]).encode("cp1252"))
    assert record.metadata.title == f"Finds from {name}"


def test_an_accent_late_in_a_long_file_decides_its_encoding(read):
    records = read(ris([*numbered(3000), WORKS[0]]).encode("cp1252"))
    assert records[-1].metadata.title == WORKS[0]["title"]


@pytest.mark.parametrize("shift", range(2))
def test_utf_8_is_known_though_the_sample_ends_inside_a_character(read, shift):
    records = read(ENDNOTE_XML.replace("Cereal", "a" * shift + "é" * SAMPLE_BYTES))
    assert (records[0].metadata.title, records[0].warnings) == (WORKS[0]["title"], [])


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("iso-8859-2", POLISH), ("euc-jp", "遺跡の発掘調査報告書"), ("iso-8859-1", "Età")],
)
def test_a_web_page_is_read_in_the_set_that_it_declares(read, encoding, text):
    page = f'<html><head><meta charset="{encoding}"></head><body><p>{text}</p></body></html>'
    assert read(page.encode(encoding))[0].text == text


def test_a_page_that_declares_latin_1_keeps_its_windows_dashes(read):
    page = '<html><meta charset="iso-8859-1"><body><p>Dug in 1990–95.</p></body></html>'
    assert read(page.encode("cp1252"))[0].text == "Dug in 1990–95."


@pytest.mark.parametrize("form", ["{}", "<html><body><p>{}</p></body></html>"])
def test_a_document_in_a_legacy_set_is_said_to_be_a_guess_too(read, form):
    [guessed], [certain] = (read(form.format(POLISH).encode(name)) for name in ("cp1250", "utf-8"))
    assert (guessed.text, "not in Unicode" in guessed.warnings[0]) == (POLISH, True)
    assert (certain.text, certain.warnings) == (POLISH, [])
