"""Reading documents back from the index file."""

import json
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from greyling_proto.v1 import search_pb2 as pb

from ..analysis import Analysis
from ..snippets import Text
from .column import Integers


class Stored(NamedTuple):
    number: int
    citation: pb.Hit
    text: Text
    mentions: Integers  # rows of start, end, entity number, start year, end year


def read(tx: sqlite3.Connection, numbers: Integers) -> Iterator[Stored]:
    """In the order given. A document that has since been removed is left out."""
    rows = tx.execute(
        """SELECT number, citation, text, sentences, words, stems, coalesce(mentions, x'')
           FROM json_each(?) CROSS JOIN documents ON number = value
           JOIN texts USING (number) LEFT JOIN mentions USING (number)""",
        (json.dumps(numbers.tolist()),),
    )
    for number, stored, content, sentences, words, stems, mentions in rows.fetchall():
        citation = pb.Hit.FromString(stored)
        spans = np.frombuffer(sentences, np.int32).reshape(-1, 4).tolist()
        text = Text(citation.title, citation.language, content, spans, Analysis(words, stems))
        yield Stored(number, citation, text, np.frombuffer(mentions, np.int32).reshape(-1, 5))
