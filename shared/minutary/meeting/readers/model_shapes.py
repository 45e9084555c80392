"""Classifies each Pydantic field as a nested model, list, map, choice or single value."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache
from pathlib import PurePath
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel


@dataclass(frozen=True)
class Keys:
    """A nested model. With `or_text`, plain text is accepted in its place."""

    model: type[BaseModel]
    or_text: bool = False


@dataclass(frozen=True)
class ListOf:
    item: "Shape"


@dataclass(frozen=True)
class MapOf:
    value: "Shape"


@dataclass(frozen=True)
class ListOrMap:
    listed: ListOf
    mapped: MapOf


@dataclass(frozen=True)
class Choice:
    values: dict[str, Any]


@dataclass(frozen=True)
class Single:
    """One value of the type `kind`."""

    kind: Any


Shape = Keys | ListOf | MapOf | ListOrMap | Choice | Single


@dataclass(frozen=True)
class Key:
    name: str
    shape: Shape
    required: bool


@cache
def keys_of(model: type[BaseModel]) -> dict[str, Key]:
    return {
        field.alias or name: Key(
            name,
            Single(PurePath) if name.endswith("file_id") else _shape(field.annotation),
            field.is_required(),
        )
        for name, field in model.model_fields.items()
    }


def main_key(model: type[BaseModel]) -> str | None:
    """The key that plain text stands for, as a name does for a person."""
    required = [alias for alias, key in keys_of(model).items() if key.required]
    return required[0] if len(required) == 1 else None


def _shape(annotation: Any) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape(arguments[0])
    if origin in (Union, UnionType):
        return _either([_shape(option) for option in arguments if option is not NoneType])
    if origin in (tuple, list) and arguments:
        return ListOf(_shape(arguments[0]))
    if origin in (dict, Mapping):
        return MapOf(_shape(arguments[1]))
    if origin is Literal:
        return Choice({str(value): value for value in arguments})
    if annotation is bool:
        return Choice({"true": True, "false": False})
    if origin is None and isinstance(annotation, type):
        if issubclass(annotation, Enum):
            return Choice({str(choice.value): choice for choice in annotation})
        if issubclass(annotation, BaseModel):
            return Keys(annotation)
    return Single(annotation)


def _either(options: list[Shape]) -> Shape:
    match options:
        case [Choice(first), Choice(second)]:
            return Choice(first | second)
        case [Single(kind), Keys(model)] if kind is str:
            return Keys(model, or_text=True)
        case [Single(), ListOf() as several]:
            return several
        case [ListOf() as listed, MapOf() as mapped]:
            return ListOrMap(listed, mapped)
        case [Single(first), Single(second)] if second is str:
            return Single(first | str)
    return options[0]
