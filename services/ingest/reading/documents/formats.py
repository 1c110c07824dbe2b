"""Telling a document's format from its content."""

import os
import re
import struct
from enum import StrEnum
from io import BytesIO
from typing import BinaryIO

from ....common.errors import InvalidInput
from ..archives import zip_names


class Format(StrEnum):
    PDF = "pdf"
    IMAGE = "image"
    DOCX = "docx"
    DOC = "doc"
    ODT = "odt"
    RTF = "rtf"
    HTML = "html"
    MHTML = "mhtml"


_IMAGE = (b"\x89PNG\r\n", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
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
    if data.startswith(OLE_SIGNATURE):
        is_word = ole_streams(BytesIO(data)) & {"worddocument", "encryptedpackage"}
        return Format.DOC if is_word else None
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
    names = zip_names(BytesIO(data))
    if any(name.startswith("word/document") for name in names):
        return Format.DOCX
    # The standard has this entry come first, uncompressed.
    return Format.ODT if b"application/vnd.oasis.opendocument.text" in data[:200] else None


def ole_streams(file: BinaryIO) -> set[str]:
    """The names, in lower case, of what an old Office file holds."""
    import olefile

    try:
        # olefile believes the header, and would try to read sectors of any size and number.
        sector_shift, sectors = struct.unpack("<30xH12xI", file.read(48))
        if sector_shift not in (9, 12) or sectors << sector_shift > file.seek(0, os.SEEK_END):
            raise ValueError("the header is damaged")
        file.seek(0)
        with olefile.OleFileIO(file) as container:
            return {names[0].lower() for names in container.listdir()}
    except (OSError, ValueError, struct.error) as error:
        raise InvalidInput(
            "The Office file is damaged or truncated. Save or copy it again."
        ) from error
