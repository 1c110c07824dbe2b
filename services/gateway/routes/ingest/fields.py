"""The values that ingest's routes take."""

import datetime
import re
from typing import Annotated, Literal

from fastapi import Query
from pydantic import BaseModel, BeforeValidator, Field, StringConstraints

from greyling_proto.v1 import ingest_pb2 as pb

PageToken = Annotated[str, Query(max_length=20, description="The last reply's `next_page`.")]
Id = Annotated[str, StringConstraints(max_length=100, pattern=r"^[\w-]*$")]


def _text(length: int, pattern: str = r"^[^\x00]*$") -> StringConstraints:
    return StringConstraints(strip_whitespace=True, max_length=length, pattern=pattern)


def _bare_doi(value: object) -> object:
    """People paste a DOI as a link."""
    if isinstance(value, str):
        return re.sub(r"(?i)^\s*(?:(?:https?://)?(?:dx\.)?doi\.org/|doi:\s*)", "", value)
    return value


Line = Annotated[str, _text(2000)]


class Metadata(BaseModel):
    """What is left out stays as it is. An empty string, or a null year, clears a value."""

    title: Line | None = None
    authors: Annotated[list[Line], Field(max_length=10_000)] | None = None
    year: Annotated[int, Field(ge=1, le=9999)] | None = None
    doi: (
        Annotated[str, _text(500, r"^(10\.\d+/[^\s\x00]+)?$"), BeforeValidator(_bare_doi)] | None
    ) = None
    abstract: Annotated[str, _text(500_000)] | None = None
    language: Annotated[str, _text(2, r"^([a-z]{2})?$")] | None = None
    venue: Line | None = None
    url: Annotated[str, _text(4000, r"^(https?://[^\s\x00]+)?$")] | None = None
    date: datetime.date | Literal[""] | None = None

    def message(self) -> pb.Metadata:
        given = self.model_dump(mode="json", exclude_none=True, include=set(Metadata.model_fields))
        if self.authors is not None:
            given["authors"] = pb.Authors(names=filter(None, self.authors))
        return pb.Metadata(**given)
