"""From the service's own shape to Minutary's, by the rules of a mapping file."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from minutary.agendas.mapping import Fields, Rule
from minutary.errors import Problems
from minutary.locales.messages import followed_by, message
from minutary.meeting.field_errors import FieldError, FieldPath, quoted
from minutary.meeting.readers.values import typed_text
from minutary.outbound.paths import find


class Translator:
    """Notes each fault and goes on, so that the caller decides when they may be told."""

    def __init__(self, time_zone: ZoneInfo | None) -> None:
        self.faults: list[FieldError] = []
        self._time_zone = time_zone

    def entry(self, fields: Fields | None, given: Any, place: FieldPath = ()) -> dict[str, Any]:
        """With no `fields`, the entry already has Minutary's shape."""
        if not isinstance(given, dict):
            text = message(
                "mapping.not_an_object", "an object is expected, not {value}.", value=quoted(given)
            )
            self.faults.append(FieldError(place, text))
            return {}
        if fields is None:
            return dict(given)
        found = {name: self._field(rule, given, (*place, name)) for name, rule in fields.items()}
        return {name: value for name, value in found.items() if value is not None}

    def raise_faults(self, question_numbers: list[str]) -> None:
        if self.faults:
            raise Problems([fault.problem(question_numbers) for fault in self.faults])

    def _field(self, rule: Rule, given: dict[str, Any], place: FieldPath) -> Any:
        try:
            value = find(rule.path, given) if rule.path else given if rule.fields else None
            return rule.default if value in (None, "") else self._converted(rule, value, place)
        except ValueError as error:
            origin = message("mapping.read_from", "(read from {path})", path=rule.path)
            self.faults.append(FieldError(place, followed_by(str(error), origin)))
            return None

    def _converted(self, rule: Rule, value: Any, place: FieldPath) -> Any:
        if rule.fields and isinstance(value, list):
            return [self.entry(rule.fields, item, (*place, i)) for i, item in enumerate(value)]
        if rule.fields:
            return self.entry(rule.fields, value, place) or None
        if rule.part:
            moment = self._moment(typed_text(value))
            return f"{moment:%Y-%m-%d}" if rule.part == "date" else f"{moment:%H:%M}"
        return value if rule.values is None else _looked_up(rule, typed_text(value))

    def _moment(self, text: str) -> datetime:
        try:
            moment = datetime.fromisoformat(text)
            in_zone = moment.tzinfo and self._time_zone
            return moment.astimezone(self._time_zone) if in_zone else moment
        except (ValueError, OverflowError):
            reason = message(
                "mapping.not_a_timestamp",
                "{value} is not a date and time in ISO 8601.",
                value=quoted(text),
            )
            raise ValueError(reason) from None


def _looked_up(rule: Rule, text: str) -> str | None:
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
