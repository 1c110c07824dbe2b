"""What a collection's features were made from, in brief."""

import zlib
from collections.abc import Collection
from typing import NamedTuple

from .catalogue import Member

_LARGE_FROM = 1000  # documents; the features of fewer are soon built, unless they are books
# Encoding a large collection takes hours, and each few hundred more vectors change little.
_WORTHWHILE_GROWTH = 1.2


class Stamp(NamedTuple):
    encoder: str = ""
    documents: int = 0
    wording: int = 0  # a checksum that does not depend on their order
    encoded: int = 0

    @classmethod
    def of(cls, encoder: str, members: Collection[Member]) -> Stamp:
        wording = sum(zlib.crc32(f"{m.id} {m.revision} {m.title}".encode()) for m in members)
        return cls(encoder, len(members), wording, sum(bool(m.shard) for m in members))

    @property
    def is_large(self) -> bool:
        return self.documents >= _LARGE_FROM

    def is_like(self, other: Stamp) -> bool:
        """Whether they differ at most in how much has been encoded."""
        return self._replace(encoded=other.encoded) == other

    def will_do_for(self, now: Stamp) -> bool:
        under_way = now.is_large and now.encoded < now.documents
        most = _WORTHWHILE_GROWTH * self.encoded if under_way else self.encoded
        return self.is_like(now) and self.encoded <= now.encoded <= most
