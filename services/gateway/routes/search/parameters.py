"""The query parameters that every search route shares."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, model_validator

from greyling_proto.v1 import search_pb2 as pb

from ....common.errors import InvalidInput
from ...accounts.callers import Caller
from ...context import Gateway
from .scope import scope_of

Name = Annotated[str, Field(max_length=1000)]
Names = Annotated[list[Name], Field(max_length=100)]
Year = Annotated[int, Field(gt=-(2**31), lt=2**31)]
Offset = Annotated[int, Field(ge=0, lt=2**31, description="The last reply's `next_page`.")]
Order = Literal["relevance", "newest", "oldest"]


class Filters(BaseModel):
    q: str = Field("", description='Words, "phrases", prefix*, AND, OR, NOT and brackets.')
    collection: Names = Field([], description="By default, all that you can read.")
    entity: Names = Field([], description="Ids or names of entities. All must be mentioned.")
    entity_type: Names = []
    author: Names = []
    year: list[Year] = Field([], max_length=500, description="Years of publication.")
    language: Names = []
    decision: list[Literal["relevant", "irrelevant", "maybe", "conflict"]] = Field([], max_length=4)
    review: Names = Field([], description="The reviews whose decisions count; by default, all.")
    bbox: Name = Field("", description="`west,south,east,north`: a place mentioned must lie in it.")
    from_year: Year | None = Field(None, description="Of a time mentioned. 2200 BC is -2200.")
    to_year: Year | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        """A form sends its empty fields too."""
        return {
            name: [each for each in value if each != ""] if isinstance(value, list) else value
            for name, value in given.items()
            if value != ""
        }

    def selection(self, gateway: Gateway, caller: Caller) -> pb.Selection:
        if self.from_year and self.to_year and self.from_year > self.to_year:
            raise InvalidInput("The first year is after the last. Years BC are negative.")
        return pb.Selection(
            scope=scope_of(gateway, caller, self.collection, self.review),
            query=self.q,
            entity_ids=self.entity,
            entity_types=self.entity_type,
            authors=self.author,
            years=self.year,
            languages=self.language,
            decisions=self.decision,
            box=box_of(self.bbox) if self.bbox else None,
            from_year=self.from_year,
            to_year=self.to_year,
        )


def box_of(text: str) -> pb.Box:
    problem = InvalidInput(
        f"{text!r} is no area. Give west,south,east,north in degrees: 5,44,16,48."
    )
    try:
        west, south, east, north = map(float, text.split(","))
    except ValueError:
        raise problem from None
    if not (abs(west) <= 180 and abs(east) <= 180 and -90 <= south <= north <= 90):
        raise problem
    return pb.Box(west=west, south=south, east=east, north=north)
