"""Saved web pages: the article without its surroundings, and the address and date to cite."""

import email
import email.policy
import re
import warnings
from collections.abc import Iterator
from typing import Any

from ....common.decoding import encoding_of, warning_about
from ....common.errors import InvalidInput
from ..extracted import Metadata
from .citation.doi import DOI, trimmed
from .citation.year import YEAR
from .cleaning import clean_paragraph
from .draft import Draft, Paragraph, Role, typed_paragraphs

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "SOCKS support")  # for its downloader, which we never use
    import trafilatura

type Element = Any  # lxml ships no types

# What Internet Explorer, Chrome and SingleFile write into a page that they save.
_SAVED_FROM = re.compile(
    r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(\S+)"
)
# The parser stops, without a word, where elements are 256 deep. Old pages get there by never
# closing their <font> tags.
_FONT = re.compile(r"</?font\b[^<>]*>", re.IGNORECASE)
_AT_FULL_DEPTH = "/*" * 255
_TOO_DEEP = "The page's elements are nested too deeply, so its end may be missing."
_CHARSET = re.compile(r"<meta[^<>]*charset|<\?xml[^<>]*encoding", re.IGNORECASE)
_INLINE = frozenset({"hi", "ref", "del", "code", "graphic"})
# A wide search would take any date in the text, or the day of saving, for that of publication.
_DATE_SEARCH = {"original_date": True, "extensive_search": False}


def read_html(data: bytes) -> Draft:
    return _read_page(data, address="")


def read_mhtml(data: bytes) -> Draft:
    message = email.message_from_bytes(data, policy=email.policy.default)
    page = next((part for part in message.walk() if part.get_content_type() == "text/html"), None)
    content = page and page.get_payload(decode=True)
    if page is None or not isinstance(content, bytes):
        raise InvalidInput("The web archive has no page in it. Save the page again.")
    address = message["Snapshot-Content-Location"] or page["Content-Location"] or ""
    return _read_page(content, str(address))


def _read_page(data: bytes, address: str) -> Draft:
    encoding = encoding_of(data)
    html = _FONT.sub("", data.decode(encoding, "replace"))
    # trafilatura takes only what has an <html> tag for a page; browsers don't ask for one.
    tree = trafilatura.load_html(html if "<html" in html[:300].lower() else f"<html>{html}")
    if tree is None:
        raise InvalidInput("No text was found in the web page.")
    saved_from = _SAVED_FROM.search(html, 0, 4096)
    declared = _declared(tree, address or (saved_from[1] if saved_from else ""))
    faults = [_TOO_DEEP] if tree.xpath(_AT_FULL_DEPTH) else []
    if not (html.isascii() or _CHARSET.search(html)) and (guess := warning_about(encoding)):
        faults.append(guess)
    article: Any = trafilatura.bare_extraction(tree, include_comments=False)
    paragraphs = list(_paragraphs(article.body)) if article else []
    if paragraphs and declared.title and all(p.text != declared.title for p in paragraphs[:3]):
        paragraphs.insert(0, Paragraph(declared.title, "title"))
    return Draft(paragraphs, declared=declared, warnings=faults)


def _declared(tree: Element, address: str) -> Metadata:
    """Journals and repositories state a citation in tags made for Google Scholar."""
    tags: dict[str, list[str]] = {}
    for meta in tree.iterfind(".//meta[@name][@content]"):
        tags.setdefault(meta.get("name").lower(), []).append(clean_paragraph(meta.get("content")))

    def first(*names: str) -> str:
        return next((value for name in names for value in tags.get(name, []) if value), "")

    general = trafilatura.extract_metadata(tree, date_config=dict(_DATE_SEARCH))
    year = YEAR.search(first("citation_publication_date", "citation_date") or general.date or "")
    doi = DOI.search(first("citation_doi", "prism.doi", "dc.identifier"))
    address = general.url if general.url and not address.startswith("http") else address
    return Metadata(
        title=first("citation_title") or _headline(tree, clean_paragraph(general.title or "")),
        authors=tags.get("citation_author")
        or (general.author.split("; ") if general.author else []),
        year=int(year[0]) if year else None,
        doi=trimmed(doi[0]) if doi else "",
        abstract=first("citation_abstract", "dcterms.abstract"),
        venue=first("citation_journal_title", "citation_conference_title")
        or general.sitename
        or "",
        url=clean_paragraph(address) if address.startswith(("http://", "https://")) else "",
        date=general.date or "",
    )


def _headline(tree: Element, guess: str) -> str:
    """The heading that the window's title is mostly made of; the rest is the site's name."""
    window = clean_paragraph(tree.findtext(".//title", ""))
    headings = (clean_paragraph(heading.text_content()) for heading in tree.iter("h1", "h2"))
    longest = max((heading for heading in headings if heading in window), key=len, default="")
    return longest if 2 * len(longest) > len(window) else guess


def _paragraphs(element: Element) -> Iterator[Paragraph]:
    role: Role = "heading" if element.tag == "head" else "body"
    pending = [element.text or ""]
    for child in element:
        if child.tag in _INLINE:
            pending += child.itertext()
        else:
            yield from typed_paragraphs("".join(pending).replace("\n", " "), role)
            yield from _paragraphs(child)
            pending = []
        pending.append(child.tail or "")
    yield from typed_paragraphs("".join(pending).replace("\n", " "), role)
