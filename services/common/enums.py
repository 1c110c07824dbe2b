"""Protobuf enums as the plain words of tables and JSON: `KIND_FULL_TEXT` is "full_text"."""

import re
from functools import cache
from typing import Any

from google.protobuf.descriptor import EnumDescriptor


@cache
def words(enum: EnumDescriptor) -> dict[int, str]:
    """Each value's word. The zero value, named `…_UNSPECIFIED`, has none."""
    prefix = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", enum.name).upper()
    return {
        value.number: value.name.removeprefix(f"{prefix}_").lower()
        for value in enum.values
        if not value.name.endswith("UNSPECIFIED")
    }


def word_of(enum: Any, number: int) -> str:
    return words(enum.DESCRIPTOR).get(number, "")


def number_of(enum: Any, word: str) -> Any:
    """The value that a word names; 0 for no word."""
    return {name: number for number, name in words(enum.DESCRIPTOR).items()}[word] if word else 0
