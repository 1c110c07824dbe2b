"""Telling a document's format from its content."""

import re
import zipfile
from enum import StrEnum
from io import BytesIO


class Format(StrEnum):
    PDF = "pdf"
    IMAGE = "image"
    DOCX = "docx"
    DOC = "doc"
    ODT = "odt"
    RTF = "rtf"
    HTML = "html"
    MHTML = "mhtml"
    TEXT = "text"  # plain or Markdown


_IMAGE = (b"\x89PNG\r\n", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
# Some servers and mail programs leave a few bytes before the signature.
_PDF = re.compile(rb"^%PDF-|%PDF-\d\.\d *[\r\n]")
_HTML = re.compile(
    rb"""(?: \s | <!--.*?--> | <\?xml[^>]*> )*+
    <(?: !doctype\s+html | (?:html|head|body|meta|title|script|link|style|div|p|h1)[\s>] )""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_MHTML = re.compile(
    rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", re.IGNORECASE
)
_HEAD_LENGTH = 16_384


def recognise(data: bytes) -> Format | None:
    """The format that the content announces. Plain text announces none."""
    if data.startswith(b"PK\x03\x04"):
        return _packaged_format(data)
    if data.startswith(_OLE):
        return Format.DOC if _has_word_stream(data) else None
    if data.startswith(_IMAGE):
        return Format.IMAGE
    if _PDF.search(data, 0, 1024):
        return Format.PDF
    # The signatures of the rest are ASCII, which UTF-16 only pads with zeros.
    head = data[:_HEAD_LENGTH].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if head.startswith(b"{\\rtf"):
        return Format.RTF
    if _HTML.match(head):
        return Format.HTML
    return Format.MHTML if _MHTML.match(head) else None


def _packaged_format(data: bytes) -> Format | None:
    try:
        with zipfile.ZipFile(BytesIO(data)) as package:
            names = package.namelist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        # A truncated file has lost its list of parts, but each part still starts with its name.
        names = ["word/document.xml"] if b"word/document.xml" in data else []
    if any(name.startswith("word/document") for name in names):
        return Format.DOCX
    # The standard has this entry come first, uncompressed.
    return Format.ODT if b"application/vnd.oasis.opendocument.text" in data[:200] else None


def _has_word_stream(data: bytes) -> bool:
    import olefile

    try:
        with olefile.OleFileIO(BytesIO(data)) as container:
            return bool(container.exists("WordDocument") or container.exists("EncryptedPackage"))
    except (OSError, ValueError):
        return b"\xec\xa5" in data[512:514]  # truncated, but it starts as Word's stream does
