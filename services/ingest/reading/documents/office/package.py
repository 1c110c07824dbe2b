"""The ZIP of XML parts that both DOCX and ODT are."""

import zipfile
from io import BytesIO
from typing import Any

from lxml import etree

from .....common.errors import InvalidInput
from ...archives import ZIP_FAULTS
from ..limits import check_unpacked
from . import DAMAGED

type Element = Any  # lxml ships no types


class Package:
    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(BytesIO(data))
        except ZIP_FAULTS as error:
            raise InvalidInput(DAMAGED) from error
        self.names = self._zip.namelist()
        self._unpacked = 0

    def part(self, name: str) -> Element:
        """The root of a part; an empty element if the package has no such part."""
        if name not in self.names:
            return etree.Element("absent")
        # zipfile never unpacks more than the stated size, so that can be trusted.
        self._unpacked += self._zip.getinfo(name).file_size
        check_unpacked(self._unpacked)
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            xml = self._zip.read(name)
        except ZIP_FAULTS as error:
            raise InvalidInput(DAMAGED) from error
        try:
            return etree.fromstring(xml, parser)
        except etree.XMLSyntaxError as error:
            raise InvalidInput(DAMAGED) from error


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, name: str) -> str:
    """An attribute in whichever namespace, since Strict and Transitional DOCX differ in that."""
    items = () if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), "")
