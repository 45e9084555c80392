"""Converts parsed values to a model, collecting every error instead of stopping at the first."""

import datetime as dt
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from minutary.limits import Limits
from minutary.locales.messages import Message, followed_by, message
from minutary.meeting.field_errors import (
    MAX_FIELD_ERRORS,
    FieldError,
    FieldPath,
    quoted,
    suggestion,
)
from minutary.meeting.readers.model_shapes import (
    Choice,
    Keys,
    ListOf,
    ListOrMap,
    MapOf,
    Shape,
    Single,
    keys_of,
    main_key,
)
from minutary.meeting.readers.values import PARSERS, clean_text, free_value, typed_text
from minutary.meeting.sizes import size_of, too_many_values
from minutary.meeting.synonyms import choose

M = TypeVar("M", bound=BaseModel)
_STAND_INS: dict[Any, Any] = {str: "?", PurePath: "?", dt.date: dt.date.min}


class _TooManyErrors(Exception):
    pass


class Validator:
    """Builds a model. A bad value gets a stand-in, so that the rest can still be checked."""

    def __init__(
        self,
        *,
        ignore_unknown_keys: bool = False,
        also: tuple[str, ...] = (),
        limits: Limits | None = None,
    ) -> None:
        """`also` names top-level keys that are not the model's, and that the caller reads.

        With `limits`, reading stops at a meeting's limit on values.
        """
        self.errors: list[FieldError] = []
        self._ignore_unknown_keys = ignore_unknown_keys
        self._also = also
        self._limits, self._values = limits, 0

    def validate(self, model: type[M], given: dict[str, Any]) -> M | None:
        try:
            return self._model(model, given, ())
        except _TooManyErrors:
            return None

    def _model(self, model: type[M], given: dict[str, Any], place: FieldPath) -> M | None:
        keys, errors_before = keys_of(model), len(self.errors)
        fields, attempted = {}, set()
        for alias, typed, value in self._known(model, given, place):
            if not _blank(value):
                attempted.add(alias)
                self._count(1, (*place, typed))
                if (read := self._value(keys[alias].shape, value, (*place, typed))) is not None:
                    fields[alias] = read
        for alias, key in keys.items():
            if key.required and fields.get(alias, "") == "":
                if alias not in attempted or alias in fields:
                    self._add_error(
                        FieldError(
                            (*place, alias), message("key.required", "this is required. Add it.")
                        )
                    )
                fields[alias] = _stand_in(key.shape)
        return self._build(model, fields, place, quietly=len(self.errors) > errors_before)

    def _known(
        self, model: type[BaseModel], given: dict[str, Any], place: FieldPath
    ) -> Iterator[tuple[str, str, Any]]:
        keys, also = keys_of(model), () if place else self._also
        for typed, value in given.items():
            if typed in keys:
                yield typed, typed, value
            elif not self._ignore_unknown_keys and typed not in (*also, "$schema"):
                self._add_error(
                    FieldError((*place, typed), _unknown_key([*keys, *also], typed, value))
                )

    def _build(
        self, model: type[M], fields: dict[str, Any], place: FieldPath, quietly: bool
    ) -> M | None:
        try:
            return model.model_validate(fields)
        except ValidationError as error:
            details = error.errors(include_url=False)
        for detail in details:
            if not quietly or (detail["loc"] and detail["input"] is not None):
                self.errors.append(FieldError((*place, *detail["loc"]), _explain(detail)))
        return None

    def _value(self, shape: Shape, value: Any, place: FieldPath) -> Any:
        try:
            match shape:
                case Single(kind):
                    return (
                        PARSERS[kind](typed_text(value)) if kind in PARSERS else free_value(value)
                    )
                case Choice(values):
                    text = typed_text(value)
                    return values[text if text in values else choose(text, tuple(values))]
                case Keys():
                    return self._keys(shape, value, place)
                case ListOf(item):
                    return self._list(item, value if isinstance(value, list) else [value], place)
                case MapOf(inner):
                    return self._map(inner, value, place)
                case ListOrMap(listed, mapped):
                    return self._value(mapped if isinstance(value, dict) else listed, value, place)
        except ValueError as error:
            self._add_error(FieldError(place, str(error)))
            return None

    def _add_error(self, error: FieldError) -> None:
        if len(self.errors) >= MAX_FIELD_ERRORS:
            raise _TooManyErrors
        self.errors.append(error)

    def _count(self, values: int, place: FieldPath) -> None:
        self._values += values
        if self._limits and self._values > self._limits.max_meeting_values:
            self.errors.append(too_many_values(place, self._limits))
            raise _TooManyErrors

    def _keys(self, shape: Keys, value: Any, place: FieldPath) -> Any:
        if isinstance(value, dict):
            return self._model(shape.model, value, place)
        if shape.or_text:
            return clean_text(typed_text(value))
        if isinstance(value, str) and (key := main_key(shape.model)):
            return self._model(shape.model, {key: value}, place)
        expected = list(keys_of(shape.model))
        raise ValueError(
            message(
                "value.keys_expected",
                "keys are expected here ({keys}), not {value}.",
                keys=expected,
                value=quoted(value),
            )
        )

    def _list(self, shape: Shape, items: list[Any], place: FieldPath) -> list[Any]:
        self._count(len(items), place)
        read = []
        for index, item in enumerate(items):
            if _blank(item):
                self._add_error(
                    FieldError(
                        (*place, index),
                        message("value.empty", "it is empty. Fill it in or remove it."),
                    )
                )
            value = None if _blank(item) else self._value(shape, item, (*place, index))
            read.append(_stand_in(shape) if value is None else value)
        return read

    def _map(self, shape: Shape, given: Any, place: FieldPath) -> dict[str, Any]:
        if given == []:
            return {}
        if not isinstance(given, dict):
            raise ValueError(
                message(
                    "value.pairs_expected",
                    'pairs such as "name: value" are expected, not {value}.',
                    value=quoted(given),
                )
            )
        if isinstance(shape, Single) and shape.kind not in PARSERS:
            self._count(size_of(given).values, place)
            return dict(free_value(given))
        # Votes are most of a large meeting, and most are spelled exactly.
        exact = shape.values if isinstance(shape, Choice) else {}
        read = {
            key: exact[value]
            if isinstance(value, str) and value in exact
            else self._value(shape, value, (*place, key))
            for key, value in given.items()
            if not _blank(value)
        }
        return {key: value for key, value in read.items() if value is not None}


def _blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _stand_in(shape: Shape) -> Any:
    match shape:
        case Keys(model):
            return Validator().validate(model, {})
        case Single(kind):
            return _STAND_INS.get(kind)
    return [] if isinstance(shape, ListOf) else None


def _explain(detail: ErrorDetails) -> str:
    match detail.get("ctx"):
        case {"error": ValueError(args=[Message() as text])}:
            return text
        case {"gt": bound}:
            return message("value.too_small", "this should be greater than {bound}.", bound=bound)
    reason = detail["msg"].removeprefix("Value error, ").replace("Input", "this", 1)
    return f"{reason.rstrip('.')}."


def _unknown_key(keys: list[str], typed: str, value: Any) -> str:
    if ":" in typed:
        advice: str = message("key.space_after_colon", "Put a space after the colon.")
    elif value is None:
        advice = suggestion(typed, keys) or message(
            "key.cut_by_comma", "If this is text cut off by a comma, put the text in quotes."
        )
    else:
        advice = suggestion(typed, keys) or message(
            "key.known", "The keys here are {keys}.", keys=keys
        )
    return followed_by(message("key.unknown", "there is no such key."), advice)
