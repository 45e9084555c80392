"""Reads a mapping file, and reports every mistake in it with its line."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ValidationError

from minutary.agendas.mapping import AgendaMapping, Fields
from minutary.agendas.votes import CastVote
from minutary.errors import ErrorCode, Problems, Refusal
from minutary.limits import MB
from minutary.locales.messages import followed_by, message
from minutary.locales.os_errors import os_reason
from minutary.meeting import Meeting, Question
from minutary.meeting.field_errors import FieldError, FieldPath, problem_in, suggestion
from minutary.meeting.readers.model_shapes import Keys, ListOf, keys_of
from minutary.meeting.readers.parsing import parse


def read_mapping(path: Path) -> AgendaMapping:
    try:
        source = parse(path.read_bytes(), path.name, MB, max_items={})
    except OSError as error:
        text = message(
            "mapping.unreadable",
            "MINUTARY_AGENDA_MAPPING names {file}, which can't be read: {reason}.",
            file=path,
            reason=os_reason(error),
        )
        raise Refusal(ErrorCode.SOURCE_NOT_FOUND, text) from None
    try:
        mapping = AgendaMapping.model_validate(source.data or {})
        errors = list(_all_unknown_fields(mapping))
    except ValidationError as error:
        errors = [
            _field_error(found["loc"], found["type"], found["msg"]) for found in error.errors()
        ]
    problems = source.problems + [
        problem_in(path.name, source.line(each.place), each.problem().message, each.code)
        for each in errors
    ]
    if problems:
        raise Problems(problems)
    return mapping


def _field_error(place: FieldPath, kind: str, reason: str) -> FieldError:
    """`kind` and `reason` are pydantic's."""
    if kind == "extra_forbidden":
        return FieldError(place, message("mapping.unknown_key", "there is no such key."))
    return FieldError(place, f"{reason.removeprefix('Value error, ').replace('Input', 'this', 1)}.")


def _all_unknown_fields(mapping: AgendaMapping) -> Iterator[FieldError]:
    yield from _unknown_fields(Meeting, mapping.agenda.fields, ("agenda",))
    yield from _unknown_fields(Question, mapping.questions.fields, ("questions",))
    yield from _unknown_fields(
        CastVote, mapping.votes.fields if mapping.votes else None, ("votes",)
    )


def _unknown_fields(
    model: type[BaseModel], fields: Fields | None, place: FieldPath
) -> Iterator[FieldError]:
    """Reports the fields that `model` lacks: a misspelt one would be dropped in silence."""
    keys = keys_of(model)
    for name, rule in (fields or {}).items():
        here = (*place, "fields", name)
        if name not in keys:
            text = message("mapping.unknown_field", "Minutary has no such field.")
            known = message("mapping.known_fields", "Its fields here are {fields}.", fields=[*keys])
            yield FieldError(here, followed_by(text, suggestion(name, keys) or known))
            continue
        match keys[name].shape:
            case Keys(inner) | ListOf(Keys(inner)):
                yield from _unknown_fields(inner, rule.fields, here)
