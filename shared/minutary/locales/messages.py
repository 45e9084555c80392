"""A message for a user: an English sentence that keeps its id and parameters for translation."""

from collections.abc import Mapping
from typing import Any, Self

Params = Mapping[str, Any]
"""JSON values. A message inside another is a map of its `message`, `id` and `params`."""

WHERE, THEN = "where", "then"
"""The parameters that hold the places before a message, and the sentences after it."""


class Message(str):
    """English text that can be shown in another language by `translation.translate`.

    It is a `str`, so it goes wherever text does. An f-string or a `+` makes plain text of it:
    pass it as a parameter instead, or use `located` and `followed_by`.
    """

    id: str | None
    params: Params

    def __new__(
        cls, english: str, message_id: str | None = None, params: Params | None = None
    ) -> Self:
        created = super().__new__(cls, english)
        created.id, created.params = message_id, params or {}
        return created

    def __str__(self) -> Self:
        """Keeps the data of a message that comes back as `str(error)`."""
        return self


def message(message_id: str, template: str, /, **params: object) -> Message:
    """Fills `template`. The id and the template must be literals, for extraction to find them.

    A parameter may be text, a number, another message, or a list of those.
    """
    data = {name: _as_data(value) for name, value in params.items()}
    english = template.format_map({name: _in_english(value) for name, value in data.items()})
    return Message(english, message_id, data)


def plural(message_id: str, one: str, many: str, /, count: int, **params: object) -> Message:
    """Like `message`, for a sentence whose form depends on `count`."""
    return message(message_id, one if count == 1 else many, count=count, **params)


def located(where: str, text: str) -> Message:
    """`where: text`, with the id of `text`: the place doesn't change what the problem is."""
    inner = _as_message(text)
    places = [_as_data(where), *inner.params.get(WHERE, ())]
    return Message(f"{where}: {text}", inner.id, {**inner.params, WHERE: places})


def without_place(text: str, place_id: str) -> str:
    """Undoes the last `located`, if the place that it added is the message with this id."""
    whole = _as_message(text)
    place, *others = whole.params.get(WHERE) or [None]
    if not isinstance(place, dict) or place["id"] != place_id:
        return text
    return Message(text[len(f"{place['message']}: ") :], whole.id, {**whole.params, WHERE: others})


def without_places(text: str) -> str:
    """Undoes every `located`, for a message that is shown at its place."""
    whole = _as_message(text)
    places = "".join(f"{_in_english(place)}: " for place in whole.params.get(WHERE, ()))
    return Message(text.removeprefix(places), whole.id, {**whole.params, WHERE: []})


def followed_by(text: str, *sentences: str | None) -> Message:
    """`text` and then each sentence that isn't empty, with the id of `text`."""
    first, more = _as_message(text), [sentence for sentence in sentences if sentence]
    if not more:
        return first
    after = [*first.params.get(THEN, ()), *map(_as_data, more)]
    return Message(" ".join([text, *more]), first.id, {**first.params, THEN: after})


def capitalized(text: str) -> Message:
    """A clause that is to stand as a sentence."""
    clause = _as_message(text)
    return Message(text[:1].upper() + text[1:], clause.id, clause.params)


def _as_message(text: str) -> Message:
    return text if isinstance(text, Message) else Message(text)


def _as_data(value: object) -> Any:
    if isinstance(value, Message) and value.id:
        return {"message": str.__str__(value), "id": value.id, "params": value.params}
    if isinstance(value, list | tuple):
        return [_as_data(item) for item in value]
    return value if type(value) in (int, float) else str.__str__(str(value))


def _in_english(value: Any) -> Any:
    if isinstance(value, list):
        return ", ".join(str(_in_english(item)) for item in value)
    return value["message"] if isinstance(value, dict) else value
