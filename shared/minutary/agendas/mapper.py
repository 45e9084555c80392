"""Converts an agenda service's JSON to Minutary's fields, by the rules of a mapping file."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from minutary.agendas.mapping import FieldRule, Fields
from minutary.agendas.votes import scalar_text
from minutary.errors import Problems
from minutary.locales.messages import followed_by, message
from minutary.meeting.field_errors import FieldError, FieldPath, quoted
from minutary.meeting.readers.values import typed_text
from minutary.outbound.paths import find


class Mapper:
    """Collects errors instead of raising them: they may be shown only after the access check."""

    def __init__(self, time_zone: ZoneInfo | None) -> None:
        self.errors: list[FieldError] = []
        self._time_zone = time_zone

    def entry(self, fields: Fields | None, given: Any, place: FieldPath = ()) -> dict[str, Any]:
        """Maps one JSON object. With no `fields`, it already has Minutary's shape."""
        if not isinstance(given, dict):
            text = message(
                "mapping.not_an_object", "an object is expected, not {value}.", value=quoted(given)
            )
            self.errors.append(FieldError(place, text))
            return {}
        if fields is None:
            return dict(given)
        found = {name: self._field(rule, given, (*place, name)) for name, rule in fields.items()}
        return {name: value for name, value in found.items() if value is not None}

    def raise_errors(self, question_numbers: list[str]) -> None:
        if self.errors:
            raise Problems([error.problem(question_numbers) for error in self.errors])

    def _field(self, rule: FieldRule, given: dict[str, Any], place: FieldPath) -> Any:
        try:
            value = find(rule.path, given) if rule.path else given if rule.fields else None
            return rule.default if value in (None, "") else self._converted(rule, value, place)
        except ValueError as error:
            origin = message("mapping.read_from", "(read from {path})", path=rule.path)
            self.errors.append(FieldError(place, followed_by(str(error), origin)))
            return None

    def _converted(self, rule: FieldRule, value: Any, place: FieldPath) -> Any:
        if rule.key and rule.value:
            return self._pairs(rule.key, rule.value, value, place)
        if rule.fields and isinstance(value, list):
            return [self.entry(rule.fields, item, (*place, i)) for i, item in enumerate(value)]
        if rule.fields:
            return self.entry(rule.fields, value, place) or None
        if rule.part:
            timestamp = self._timestamp(typed_text(value))
            return f"{timestamp:%Y-%m-%d}" if rule.part == "date" else f"{timestamp:%H:%M}"
        return value if rule.values is None else _looked_up(rule, typed_text(value))

    def _pairs(self, key: str, rule: FieldRule, items: Any, place: FieldPath) -> dict[str, Any]:
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise ValueError(message("mapping.not_objects", "a list of objects is expected."))
        pairs = {}
        for item in items:
            name = scalar_text(find(key, item))
            if not name or name in pairs:
                raise ValueError(
                    message(
                        "mapping.key_missing_or_repeated",
                        "each entry needs a `{key}` of its own.",
                        key=key,
                    )
                )
            pairs[name] = self._field(rule, item, (*place, name))
        return pairs

    def _timestamp(self, text: str) -> datetime:
        try:
            timestamp = datetime.fromisoformat(text)
            in_zone = timestamp.tzinfo and self._time_zone
            return timestamp.astimezone(self._time_zone) if in_zone else timestamp
        except (ValueError, OverflowError):
            reason = message(
                "mapping.not_a_timestamp",
                "{value} is not a date and time in ISO 8601.",
                value=quoted(text),
            )
            raise ValueError(reason) from None


def _looked_up(rule: FieldRule, text: str) -> str | None:
    values = rule.values or {}
    if text in values or "otherwise" in rule.model_fields_set:
        return values.get(text, rule.otherwise)
    raise ValueError(
        message(
            "mapping.unknown_value",
            "{value} is not in the mapping's table of values.",
            value=quoted(text),
        )
    )
