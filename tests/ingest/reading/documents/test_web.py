from email.message import EmailMessage

import pytest

from greyling.ingest.reading.documents import read_document
from tests.ingest.reading.documents.builders import PROSE, sentences_of

TITLE = "Un village de l’âge du Bronze"
ARTICLE = [*PROSE, "La céramique a été trouvée à côté du foyer, près de la fenêtre."]


def page(head="", charset="utf-8"):
    return f"""<!DOCTYPE html><html><head><meta charset="{charset}">{head}
    <title>{TITLE} | Valley News</title></head><body>
    <div id="cookie-notice"><p>We use cookies to improve your visit. Accept all cookies?</p></div>
    <nav><a href="/">Home</a> <a href="/news">News</a></nav>
    <article><h1>{TITLE}</h1>{"".join(f"<p>{text}</p>" for text in ARTICLE)}</article>
    <footer>All rights reserved.</footer></body></html>"""


@pytest.mark.parametrize("charset", ["utf-8", "utf-8-sig", "windows-1252", "utf-16"])
def test_the_article_is_read_without_its_cookie_notice_in_any_character_set(charset):
    document = read_document(page(charset=charset.removesuffix("-sig")).encode(charset))
    assert sentences_of(document) == [TITLE, *ARTICLE]
    assert document.metadata.title == TITLE


def test_a_page_keeps_its_address_and_date():
    head = """<link rel="canonical" href="https://news.example/village">
    <meta property="article:published_time" content="2019-05-04T10:00:00Z">"""
    metadata = read_document(page(head).encode()).metadata
    assert (metadata.url, metadata.date, metadata.year) == (
        "https://news.example/village",
        "2019-05-04",
        2019,
    )


@pytest.mark.parametrize(
    ("address", "kept"),
    [("https://news.example/a", "https://news.example/a"), ("javascript:x", "")],
)
def test_the_address_that_a_browser_noted_is_kept_if_it_is_a_web_address(address, kept):
    assert (
        read_document(f"<!-- saved from url=(0022){address} -->\n{page()}".encode()).metadata.url
        == kept
    )


def test_a_journals_citation_tags_are_believed():
    tags = [
        ("title", "A village"),
        ("author", "Marsh, Ada"),
        ("author", "Reed, Tom"),
        ("doi", "10.1234/vs.7"),
        ("publication_date", "2011/02/03"),
    ]
    head = "".join(f'<meta name="citation_{name}" content="{value}">' for name, value in tags)
    metadata = read_document(page(head).encode()).metadata
    assert (metadata.title, metadata.authors) == ("A village", ["Marsh, Ada", "Reed, Tom"])
    assert (metadata.doi, metadata.year) == ("10.1234/vs.7", 2011)


def test_a_web_archive_reads_as_its_page_does():
    archive = EmailMessage()
    archive["Snapshot-Content-Location"] = "https://news.example/village"
    archive.set_content(page(), subtype="html", cte="quoted-printable")
    archive.add_related(b"\x89PNG", "image", "png")
    document = read_document(archive.as_bytes())
    assert sentences_of(document) == [TITLE, *ARTICLE]
    assert document.metadata.url == "https://news.example/village"


def test_a_page_that_never_closes_its_tags_is_whole_or_says_that_it_is_not():
    def unclosed(tag):
        lines = (f"<{tag}>The pit in trench {n} was dug and filled.<br>" for n in range(300))
        return read_document(f"<html><body>{''.join(lines)}".encode())

    assert "trench 299" in unclosed("font size=2").text
    assert "nested too deeply" in unclosed("span").warnings[0]
