"""Protobuf messages as JSON, so that a result is described once: in its service's contract.

Enums become lower-case words, timestamps ISO 8601, and what is unset null.
"""

from datetime import UTC, datetime
from functools import cache
from typing import Any, Literal

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp
from pydantic import BaseModel, create_model

from ..common.enums import words

_SCALARS: dict[int, type] = {
    FieldDescriptor.CPPTYPE_STRING: str,
    FieldDescriptor.CPPTYPE_BOOL: bool,
    FieldDescriptor.CPPTYPE_FLOAT: float,
    FieldDescriptor.CPPTYPE_DOUBLE: float,
}


def as_dict(message: Message) -> dict[str, Any]:
    fields: Any = message.DESCRIPTOR.fields
    return {field.name: _field_value(message, field) for field in fields}


def _field_value(message: Message, field: FieldDescriptor) -> Any:
    value = getattr(message, field.name)
    if entry := _map_value(field):
        return {key: _value(entry, item) for key, item in value.items()}
    if field.is_repeated:
        return [_value(field, item) for item in value]
    if field.has_presence and not message.HasField(field.name):
        return None
    return _value(field, value)


def _value(field: FieldDescriptor, value: Any) -> Any:
    if field.message_type:
        return value.ToDatetime(UTC) if isinstance(value, Timestamp) else as_dict(value)
    return words(field.enum_type).get(value) if field.enum_type else value


@cache
def model_of(descriptor: Descriptor) -> type[BaseModel]:
    """The shape of `as_dict`'s result, for OpenAPI."""
    fields: dict[str, Any] = {field.name: (_field_type(field), ...) for field in descriptor.fields}
    return create_model(descriptor.name, __module__=descriptor.file.package, **fields)


def _field_type(field: FieldDescriptor) -> Any:
    if entry := _map_value(field):
        return dict[str | int, _type(entry)]  # type: ignore[misc]
    if field.is_repeated:
        return list[_type(field)]  # type: ignore[misc]
    return _type(field) | None if field.has_presence else _type(field)


def _type(field: FieldDescriptor) -> Any:
    if field.message_type:
        return datetime if field.message_type.name == "Timestamp" else model_of(field.message_type)
    if field.enum_type:
        return Literal[*words(field.enum_type).values()] | None
    return _SCALARS.get(field.cpp_type, int)


def _map_value(field: FieldDescriptor) -> FieldDescriptor | None:
    if field.message_type and field.message_type.GetOptions().map_entry:
        return field.message_type.fields_by_name["value"]
    return None
