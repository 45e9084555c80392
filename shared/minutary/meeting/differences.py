"""Lists what an edit changes in a meeting: for its history, and to say so beforehand."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any, Literal

from pydantic import JsonValue

from minutary.meeting.field_errors import FieldPath, path_of
from minutary.meeting.merging import Contents, subject_of
from minutary.meeting.plain_data import (
    Document,
    by_identity,
    has_parts,
    keeps_motions,
    numbers_of,
    plain,
)
from minutary.serialization.base_model import Model


class Difference(Model):
    """One thing that a revision changed."""

    path: str
    """Such as `questions[2].votes.belov`, or `files.drafts/loan.docx`. A removed entry has its
    old position."""
    action: Literal["added", "removed", "changed", "moved"]
    question: str | None = None
    """The number of its question."""
    title: str | None = None
    """The question's title, or the member's name."""
    before: JsonValue = None
    """The old value: for a file its hash, and for a move the position, from 1. Left out for a
    whole question or member."""
    after: JsonValue = None

    @property
    def destructive(self) -> bool:
        """Whether it removes or replaces something."""
        return self.action in ("removed", "changed")


def differences(before: Contents, after: Contents) -> Iterator[Difference]:
    old, new = before.document, after.document
    for key in {**new, **old}:
        if key in ("questions", "members"):
            yield from _of_entries(key, old, new)
        else:
            yield from _of_value((key,), old.get(key), new.get(key), {})
    yield from _of_value(("files",), before.files, after.files, {})


def _of_entries(key: str, before: Document, after: Document) -> Iterator[Difference]:
    old, new = by_identity(key, before[key]), by_identity(key, after[key])
    was_at = {identity: index for index, identity in enumerate(old)}
    runs = SequenceMatcher(None, list(old), list(new), autojunk=False).get_matching_blocks()
    in_place = {index for _, start, size in runs for index in range(start, start + size)}
    old_numbers, new_numbers = numbers_of(before), numbers_of(after)

    def subject(entry: Document, numbers: list[str], index: int) -> dict[str, Any]:
        return subject_of(key, entry, numbers[index] if key == "questions" else None)

    for index, (identity, entry) in enumerate(new.items()):
        path, about = f"{key}[{index}]", subject(entry, new_numbers, index)
        if identity not in old:
            yield Difference(path=path, action="added", **about)
            continue
        if index not in in_place:
            places = {"before": was_at[identity] + 1, "after": index + 1}
            yield Difference(path=path, action="moved", **about | places)
        yield from _of_value((key, index), old[identity], entry, about)
    for identity, index in was_at.items():
        if identity not in new:
            about = subject(old[identity], old_numbers, index)
            yield Difference(path=f"{key}[{index}]", action="removed", **about)


def _of_value(place: FieldPath, old: Any, new: Any, about: dict[str, Any]) -> Iterator[Difference]:
    if old == new or (_is_empty(old) and _is_empty(new)):
        return
    if has_parts(place) and isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in {**new, **old}:
            yield from _of_value((*place, key), old.get(key), new.get(key), about)
    elif place[-1] == "motions" and keeps_motions(old, new) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _of_value((*place, index), pair[0], pair[1], about)
    else:
        grown = isinstance(old, list) and isinstance(new, list) and new[: len(old)] == old
        yield Difference(
            path=path_of(place) or "",
            action="added"
            if grown or _is_empty(old)
            else "removed"
            if _is_empty(new)
            else "changed",
            before=plain(old),
            after=plain(new),
            **about,
        )


def _is_empty(value: Any) -> bool:
    return value in (None, "", [], {})
