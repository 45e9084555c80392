"""Parses JSON, allowing the comments and trailing commas that people leave in it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from minutary.locales.messages import message
from minutary.meeting.field_errors import FieldPath, quoted
from minutary.meeting.readers.parsed_file import (
    MAX_DEPTH,
    ParsedFile,
    Unquoted,
    repeated_key,
    too_deep,
    too_large,
    unreadable,
)

_BYTES_PER_VALUE = 5
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)|\xa0", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])", re.DOTALL)
_TOKEN = re.compile(rf'{_STRING}|[\n\[\]{{}},]|[^\s\[\]{{}},:"]+')


def parse_json(text: str, file: str, max_size: int) -> ParsedFile:
    # A value takes far more memory than its text.
    most = max_size // _BYTES_PER_VALUE
    if _values_in(text) > most and _values_in(re.sub(_STRING, "", text)) > most:
        raise too_large(
            file, None, message("value.too_many_in_file", "the file has too many values.")
        )
    try:
        return _parse(text, file)
    except json.JSONDecodeError:
        tidied = _TRAILING_COMMA.sub(_blanked, _COMMENT.sub(_blanked, text))
    try:
        return _parse(tidied, file) if tidied.strip() else ParsedFile(file, None, dict)
    except json.JSONDecodeError as error:
        near = quoted(text[max(error.pos - 30, 0) : error.pos + 30])
        if "escape" in error.msg:
            explanation = message(
                "json.bad_escape",
                "this can't be read as JSON near {near}. Write paths with /.",
                near=near,
            )
        else:
            explanation = message(
                "json.unreadable",
                "this can't be read as JSON near {near}. Check commas and quotes.",
                near=near,
            )
        raise unreadable(file, error.lineno, explanation) from None


def _values_in(text: str) -> int:
    return sum(map(text.count, ",[{"))


def _parse(text: str, file: str) -> ParsedFile:
    repeats = False

    def keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal repeats
        mapping = dict(pairs)
        repeats = repeats or len(mapping) < len(pairs)
        return mapping

    numbers: dict[str, Any] = dict.fromkeys(
        ["parse_int", "parse_float", "parse_constant"], Unquoted
    )
    try:
        data = json.loads(text, object_pairs_hook=keys, strict=False, **numbers)
    except RecursionError:
        raise too_large(file, None, too_deep()) from None
    source = ParsedFile(file, data, lambda: dict(_places(text)))
    if repeats:
        _report_repeats(text, source)
    return source


def _report_repeats(text: str, source: ParsedFile) -> None:
    seen: dict[FieldPath, int] = {}
    repeated: FieldPath | None = None
    for place, line in _places(text):
        if place in seen and place[: len(repeated or ())] != repeated:
            source.problems.append(repeated_key(source.file, str(place[-1]), line, seen[place]))
            repeated = place
        seen[place] = line


def _places(text: str) -> Iterator[tuple[FieldPath, int]]:
    """Each key and list item of valid JSON, with its line."""
    place: list[str | int] = []
    line, entry_is_next = 1, False
    for found in _TOKEN.finditer(text):
        token = found[0]
        if entry_is_next and token not in "\n]}":
            last = place[-1]
            place[-1] = last + 1 if isinstance(last, int) else json.loads(token, strict=False)
            entry_is_next = False
            if len(place) <= MAX_DEPTH:
                yield tuple(place), line
        line += token.count("\n")
        if token in ("[", "{"):
            place.append(-1 if token == "[" else "")
        elif token in ("]", "}"):
            place.pop()
        if token != "\n":
            entry_is_next = token in ("[", "{", ",")


def _blanked(found: re.Match[str]) -> str:
    return found[1] or re.sub(r"[^\n]", " ", found[0])
