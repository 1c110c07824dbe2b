"""The values that the entity routes take."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from greyling_proto.v1 import ner_pb2 as pb

from ....common.enums import number_of
from ...accounts.members import Access

_NO_NUL = r"^[^\x00]*$"

Id = Annotated[str, StringConstraints(max_length=200, pattern=r"^[\w:-]*$")]
Offset = Annotated[int, Field(ge=0, lt=2**31)]
Words = Annotated[str, StringConstraints(max_length=1000, pattern=_NO_NUL)]
TypeName = Annotated[str, StringConstraints(strip_whitespace=True, max_length=50, pattern=_NO_NUL)]
Condition = Literal["random_non_expert", "margin_non_expert", "margin_expert", "expert_choice"]


def person(access: Access) -> pb.Person:
    return pb.Person(id=access.user_id, expert=access.expert)


def condition_of(word: Condition | None) -> pb.Condition.ValueType:
    return pb.Condition.ValueType(number_of(pb.Condition, word or ""))
