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

Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=10_000)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Start = Annotated[int, Query(ge=0, lt=2**31, description="The last reply's `next_page`.")]


def add_names(gateway: Gateway, messages: Iterable[Decision | Reviewer]) -> None:
    by_people = [message for message in messages if message.user_id]
    if by_people:
        with gateway.database.read() as tx:
            names = users.names(tx, (message.user_id for message in by_people))
        for message in by_people:
            message.user_name = names.get(message.user_id, "")
