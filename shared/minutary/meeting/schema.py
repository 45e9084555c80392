"""Builds the JSON Schema for editors. It describes the file as typed, not as stored."""

import datetime as dt
import inspect
import json
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any
from uuid import UUID

from pydantic import BaseModel

from minutary.locales import BUILT_IN
from minutary.meeting.language_codes import CODE, NAMES
from minutary.meeting.model import Meeting, Motion, Question
from minutary.meeting.readers.model_shapes import (
    Choice,
    Keys,
    ListOf,
    ListOrMap,
    MapOf,
    Shape,
    keys_of,
    main_key,
)
from minutary.meeting.readers.vote_shorthand import COUNTS, VOTES
from minutary.meeting.synonyms import ALL_FOR, spellings
from minutary.serialization.field_docs import field_docstrings

Schema = dict[str, Any]

# An editor's parser takes 14, 3.10 and `no` for a number or a truth value; Minutary, for text.
_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_EMPTY: Schema = {"type": "null"}
_SINGLES: dict[Any, Schema] = {
    int: {"type": ["integer", "string"], "minimum": 0, "pattern": r"^\s*\d+\s*$"},
    Fraction: {"type": ["string", "number"], "examples": ["1/2", "2/3", "75%"]},
    Decimal: {"type": ["string", "number"], "minimum": 0, "examples": [100, 62.5]},
    UUID: {"type": "string", "pattern": "^[{]?[0-9A-Fa-f-]{32,36}[}]?$"},
    dt.date: {"type": ["string", "integer"], "examples": ["2026-04-18", "18.04.2026"]},
    dt.datetime: {"type": ["string", "integer"], "examples": ["2026-04-18", "2026-04-18 18:00"]},
    dt.time: {"type": ["string", "number"], "examples": ["10:00"]},
}


def meeting_schema() -> Schema:
    """Returns the schema in draft 7, which every YAML and JSON editor knows."""
    definitions: dict[str, Schema] = {"Vote": _choice({vote: vote for vote in VOTES})}
    meeting = _keys(Meeting, definitions)
    names = [name for spelled in NAMES.values() for name in spelled]
    meeting["properties"]["language"]["anyOf"] = [
        {"enum": list(BUILT_IN)},
        {"type": "string", "pattern": f"^{CODE}$|{_pattern(names)}"},
        _EMPTY,
    ]
    meeting["required"].remove("members")
    meeting["anyOf"] = [{"required": [key]} for key in ("members", "represented", "votesFile")]
    counts = definitions["Counts"]
    counts["properties"]["secret"] = definitions["Question"]["properties"]["secret"]
    counts["patternProperties"] = {_pattern(w for key in COUNTS for w in spellings(key)): _TEXT}
    meeting["properties"] |= {
        "votesFile": {
            "description": "A spreadsheet of votes, weights or members: .xlsx, .xls, .ods or .csv.",
            "type": ["string", "null"],
        },
        "$schema": {"description": "Where an editor finds this schema.", "type": "string"},
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Minutary meeting",
        **meeting,
        "definitions": dict(sorted(definitions.items())),
    }


def _keys(model: type[BaseModel], definitions: dict[str, Schema]) -> Schema:
    keys, described, properties = keys_of(model), field_docstrings(model), {}
    for alias, key in keys.items():
        is_votes = model in (Question, Motion) and alias == "votes"
        options = _votes() if is_votes else _options(key.shape, definitions)
        value = _any_of(options if key.required else [*options, _EMPTY])
        properties[alias] = {"description": described[key.name], **value}
    required = [alias for alias, key in keys.items() if key.required]
    return {
        "description": inspect.getdoc(model),
        "type": "object",
        "properties": properties,
        **({"required": required} if required else {}),
        "additionalProperties": False,
    }


def _options(shape: Shape, definitions: dict[str, Schema]) -> list[Schema]:
    match shape:
        case Keys(model, or_text):
            definitions[model.__name__] = _keys(model, definitions)
            reference = {"$ref": f"#/definitions/{model.__name__}"}
            return [reference, _TEXT] if or_text or main_key(model) else [reference]
        case ListOf(item):
            options = _options(item, definitions)
            return [{"type": "array", "items": _any_of(options)}, *options]
        case MapOf() | ListOrMap():
            return [{"type": "object"}]
        case Choice(values):
            return list(_choice(values)["anyOf"])
    return [_SINGLES.get(shape.kind, _TEXT)]


def _votes() -> list[Schema]:
    by_vote = {"anyOf": [{"type": "array", "items": _TEXT}, _TEXT, _EMPTY]}
    by_member = {"anyOf": [{"$ref": "#/definitions/Vote"}, _EMPTY]}
    words = (word for vote in VOTES for word in spellings(vote))
    return [
        {
            "type": "object",
            "patternProperties": {_pattern(words): by_vote},
            "additionalProperties": by_member,
        },
        {"type": "string", "pattern": _pattern(ALL_FOR), "examples": ["unanimous"]},
        {"type": "array", "maxItems": 0},
    ]


def _choice(values: dict[str, Any]) -> Schema:
    """The usual spellings are offered for completion; the pattern admits the others."""
    usual = [value if isinstance(value, bool) else name for name, value in values.items()]
    words = [word for name in values for word in spellings(name)]
    options: list[Schema] = [{"enum": usual}, {"type": "string", "pattern": _pattern(words)}]
    if "true" in words:
        options.append({"type": "boolean"})
    if "1" in words:
        options.append({"type": "integer", "minimum": 0, "maximum": 1})
    return {"anyOf": options}


def _pattern(words: Iterable[str]) -> str:
    """A pattern for these words in any case. A schema's patterns have no flag for that."""

    def either_case(letter: str) -> str:
        if letter in "её":
            return "[еёЕЁ]"
        return f"[{letter}{letter.upper()}]" if letter.isalpha() else re.escape(letter)

    spelled = (
        "[ _-]+".join("".join(map(either_case, part)) for part in re.split("[ _-]", word.lower()))
        for word in words
    )
    return rf"^\s*({'|'.join(spelled)})\.?\s*$"


def _any_of(options: list[Schema]) -> Schema:
    # In draft 7, whatever stands beside a $ref is ignored, a description too.
    return options[0] if len(options) == 1 and "$ref" not in options[0] else {"anyOf": options}


if __name__ == "__main__":
    print(json.dumps(meeting_schema(), ensure_ascii=False, indent=2))
