"""What the review routes share: limits on what people type, and the names of who decided."""

from collections.abc import Iterable
from typing import Annotated, Literal

from fastapi import Query
from pydantic import Field, StringConstraints

from greyling_proto.v1.learner_pb2 import Decision, Reviewer

from ...accounts import users
from ...context import Gateway

DecisionWord = Literal["relevant", "irrelevant", "maybe"]
OutcomeWord = Literal["relevant", "irrelevant", "maybe", "conflict"]


def _text(shortest: int, longest: int) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=shortest, max_length=longest)


Phrase = Annotated[str, _text(1, 200)]
Question = Annotated[str, _text(1, 2000)]
Prose = Annotated[str, _text(0, 10_000)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Start = Annotated[int, Query(ge=0, lt=2**31, description="The last reply's `next_page`.")]


def add_names(gateway: Gateway, messages: Iterable[Decision | Reviewer]) -> None:
    by_people = [message for message in messages if message.user_id]
    if by_people:
        with gateway.database.read() as tx:
            names = users.names(tx, (message.user_id for message in by_people))
        for message in by_people:
            message.user_name = names.get(message.user_id, "")
