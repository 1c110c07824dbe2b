"""The values that people type about themselves."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from ...accounts.callers import MAX_NAME_LENGTH
from ...accounts.members import Role

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH)
]
Secret = Annotated[str, Field(max_length=1000)]
NewPassword = Annotated[str, Field(min_length=10, max_length=1000)]

RoleWord = Literal["viewer", "contributor", "owner"]
StoredRole = Annotated[
    RoleWord, BeforeValidator(lambda role: Role(role).word if isinstance(role, int) else role)
]


ROLES: dict[str, Role] = {role.word: role for role in Role}
