"""Keys of an uploaded meeting that have no control, such as a misspelt one. They can be removed."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from minutary.errors import Problem
from minutary.meeting.field_errors import FieldPath, path_of
from minutary.meeting.plain_data import Document
from minutary.meeting.readers.canonical import VOTES_FILE


def stray_values(document: Document, problems: Iterable[Problem]) -> dict[str, str]:
    """The text of each such key's value, by its path."""
    return {
        path: value
        if isinstance(value := holder[key], str)
        else json.dumps(value, ensure_ascii=False)
        for path, holder, key in _strays(document, problems)
    }


def remove_strays(
    document: Document, problems: Iterable[Problem], fields: Mapping[str, str]
) -> None:
    for path, holder, key in _strays(document, problems):
        if fields.get(f"{path}:stray:remove"):
            del holder[key]


def _strays(document: Document, problems: Iterable[Problem]) -> list[tuple[str, Document, str]]:
    paths = {each.path for each in problems if each.id == "key.unknown" or each.path == VOTES_FILE}
    return [found for found in _keys(document, ()) if found[0] in paths] if paths else []


def _keys(value: Any, place: FieldPath) -> Iterator[tuple[str, Document, str]]:
    if isinstance(value, list):
        for at, item in enumerate(value):
            yield from _keys(item, (*place, at))
    elif isinstance(value, dict) and place[-1:] != ("votes",):
        for key, item in value.items():
            yield path_of((*place, key)) or "", value, key
            yield from _keys(item, (*place, key))
