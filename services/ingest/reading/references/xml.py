"""PubMed XML and EndNote XML."""

import re
from collections.abc import Iterator
from typing import TextIO
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers.expat import ErrorString

from ..extracted import Failure
from .chunks import split_before
from .entry import Entry, gather

_PUBMED_RECORD = re.compile(r"<(PubmedArticle|PubmedBookArticle)[\s>]")
_ENDNOTE_RECORD = re.compile(r"<(record)[\s>]")
# XML forbids these, and EndNote writes them all the same.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*[1-8bcef]|x1[0-9a-f]);", re.IGNORECASE)
_MARKUP = {"i", "b", "u", "sub", "sup", "style"}
# Elements that are one value, whatever is nested in them.
_RUNNING_TEXT = {"ArticleTitle", "BookTitle", "VernacularTitle", "AbstractText", "Citation"}
_PARTS = {"PubDate", "PubMedPubDate", "ArticleDate", "DateRevised", "DateCompleted"}
# Elements whose name means something else than elsewhere, by parent.
_NAMES = {
    ("Journal", "Title"): "JournalTitle",
    ("Abstract", "AbstractText"): "Abstract",
    ("OtherAbstract", "AbstractText"): "OtherAbstract",
    ("CommentsCorrections", "PMID"): "CommentPMID",
    ("Reference", "Citation"): "Reference",
    ("secondary-authors", "author"): "secondary-author",
    ("tertiary-authors", "author"): "tertiary-author",
    ("subsidiary-authors", "author"): "subsidiary-author",
    ("translated-authors", "author"): "translated-author",
    ("pdf-urls", "url"): "pdf-url",
}


def read_pubmed(file: TextIO) -> Iterator[Entry | Failure]:
    return _read(file, _PUBMED_RECORD)


def read_endnote(file: TextIO) -> Iterator[Entry | Failure]:
    return _read(file, _ENDNOTE_RECORD)


def _read(file: TextIO, opening: re.Pattern[str]) -> Iterator[Entry | Failure]:
    # A record is parsed without the file's DOCTYPE, so no entity can be declared or fetched.
    for number, (line, chunk) in enumerate(split_before(file, opening), 1):
        place = f"record {number}, line {line}"
        closing = f"</{opening.findall(chunk[:40])[0]}>"
        body, closed, _ = chunk.partition(closing)
        try:
            fields = gather(_values(fromstring(_CONTROL.sub(" ", body + closed))))
        except ParseError as error:
            cause = ErrorString(error.code) if closed else f"it breaks off before {closing}"
            yield Failure(place, f"The record is not well-formed XML: {cause}.")
        except RecursionError:
            yield Failure(place, "The record's elements are nested too deeply.")
        else:
            yield Entry(place, fields)


def _values(parent: Element) -> Iterator[tuple[str, str]]:
    """Every element that holds text, under its own name."""
    for element in parent:
        name = _name(parent, element)
        if element.tag in ("Author", "Investigator"):
            yield name, _person(element)
            for affiliation in element.iter("Affiliation"):
                yield "Affiliation", _text(affiliation)
            for identifier in element.findall("Identifier"):
                yield "AuthorIdentifier", _text(identifier)
        elif element.tag in _PARTS:
            yield name, " ".join(map(_text, element))
        elif element.tag in _RUNNING_TEXT or all(child.tag in _MARKUP for child in element):
            yield name, _value(element)
        elif parent.tag == "Reference":  # a cited work's DOI is not this work's
            yield "ReferenceIds", " ".join(map(_text, element))
        else:
            yield from _values(element)


def _name(parent: Element, element: Element) -> str:
    kind = element.get("IdType") or element.get("EIdType")
    return kind or _NAMES.get((parent.tag, element.tag), element.tag)


def _value(element: Element) -> str:
    if element.tag == "ref-type":
        return element.get("name") or _text(element)
    heading = element.get("Label", "UNLABELLED")
    return _text(element) if heading == "UNLABELLED" else f"{heading}: {_text(element)}"


def _person(element: Element) -> str:
    parts = (element.find(part) for part in ("LastName", "ForeName", "Suffix", "CollectiveName"))
    return ", ".join(_text(part) for part in parts if part is not None)


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())
