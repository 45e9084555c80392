"""The base class of the models that are sent or stored as JSON."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel


class Model(BaseModel):
    """Immutable, camelCase on the wire, and deaf to fields that a later release adds."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        frozen=True,
        extra="ignore",
        defer_build=True,
    )


def optional(default: Any = None, *, alias: str | None = None) -> Any:
    """A field that is left out of JSON while it has its default."""
    return Field(default=default, alias=alias, exclude_if=lambda value: value == default)
