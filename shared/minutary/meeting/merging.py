"""Merges two edits of one meeting, field by field. It reads and stores nothing.

Questions and members are matched by identity, so an edit follows its question when that is moved.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import JsonValue

from minutary.meeting.field_errors import FieldPath, path_of
from minutary.meeting.plain_data import (
    Document,
    by_identity,
    has_parts,
    keeps_motions,
    numbers_of,
    plain,
    with_attendance_following,
)
from minutary.serialization.base_model import Model


class Contents(NamedTuple):
    """All that can be edited in a meeting."""

    document: Document
    """With a ref on each question."""
    files: Mapping[str, str]
    """Each file's hash, by its path in the meeting's folder."""


class Conflict(Model):
    """One thing that two people changed in different ways. A side that lacks it has null."""

    path: str
    """Where it is in the edited meeting, such as `questions[2].votes.belov` or `files.a.docx`."""
    question: str | None = None
    """The number of its question."""
    title: str | None = None
    """The question's title, or the member's name."""
    base: JsonValue = None
    theirs: JsonValue = None
    mine: JsonValue = None


def merge(
    base: Contents, theirs: Contents, mine: Contents, *, concede: bool = False
) -> tuple[Contents, list[Conflict]]:
    """Applies to `theirs` what `mine` changed in `base`.

    Where they conflict, `mine` is taken; or `theirs`, with `concede`.
    """
    merger = _Merger(concede)
    documents = [base.document, *(_marked(side, base) for side in (theirs, mine))]
    agenda = {"questions": merger.entries("questions", documents)}
    attendance = [
        {"members": with_attendance_following(side["members"], side, agenda)} for side in documents
    ]
    lists = agenda | {"members": merger.entries("members", attendance)}
    rest = ({key: side[key] for key in side if key not in lists} for side in documents)
    document = _unmarked(merger.value((), *rest) | lists)
    files = merger.value(("files",), base.files, theirs.files, mine.files)
    return Contents(document, files), merger.conflicts


@dataclass(frozen=True)
class _Replaced:
    """Stands for the id of a file with new content, so that its field counts as changed."""

    file_id: str
    sha256: str


def _marked(side: Contents, base: Contents) -> Any:
    replaced = {
        path: _Replaced(path, sha256)
        for path, sha256 in side.files.items()
        if base.files.get(path, sha256) != sha256
    }

    def mark(key: str, value: Any) -> Any:
        names_a_file = isinstance(value, str) and key.endswith(("fileId", "FileId"))
        return replaced.get(value, value) if names_a_file else value

    return _with_values(side.document, mark) if replaced else side.document


def _unmarked(value: Any) -> Any:
    return _with_values(value, lambda _, leaf: leaf.file_id if type(leaf) is _Replaced else leaf)


def _with_values(value: Any, convert: Callable[[str, Any], Any], key: str = "") -> Any:
    """A copy with each single value converted. Votes are many, and are left as they are."""
    if isinstance(value, list):
        return [_with_values(item, convert, key) for item in value]
    if isinstance(value, dict) and key != "votes":
        return {name: _with_values(item, convert, name) for name, item in value.items()}
    return convert(key, value)


@dataclass
class _Merger:
    concede: bool
    conflicts: list[Conflict] = field(default_factory=list)
    _subject: dict[str, str | None] = field(default_factory=dict)

    def value(self, place: FieldPath, *sides: Any) -> Any:
        base, theirs, mine = sides
        if mine in (base, theirs):
            return theirs
        if theirs == base:
            return mine
        if has_parts(place) and all(isinstance(s, Mapping) for s in (base or {}, theirs, mine)):
            merged = {
                key: self.value((*place, key), *((side or {}).get(key) for side in sides))
                for key in {**theirs, **mine}
            }
            return {key: value for key, value in merged.items() if value is not None}
        if place[-1] == "motions" and keeps_motions(base, theirs) and keeps_motions(base, mine):
            added = [side[len(base) :] for side in (theirs, mine)]
            # If both added some, only they can say in which order those were taken.
            if not all(added):
                rows = enumerate(zip(*sides, strict=False))
                return [self.value((*place, at), *row) for at, row in rows] + added[0] + added[1]
        self._conflict(place, *sides)
        return theirs if self.concede else mine

    def entries(self, key: str, documents: Sequence[Document]) -> list[Document]:
        """Merges the questions or the members."""
        base, theirs, mine = sides = [by_identity(key, side[key]) for side in documents]
        # An entry is named as the author last saw it: in her own list, or else in the base.
        subjects = {
            identity: subject
            for side in (1, 0, 2)
            for identity, subject in zip(sides[side], _subjects(key, documents[side]), strict=True)
        }
        merged = {}
        for identity, (index, subject) in subjects.items():
            self._subject = subject
            merged[identity] = self.value((key, index), *(side.get(identity) for side in sides))
        self._subject = {}
        common = base.keys() & theirs.keys() & mine.keys()
        old, first, second = ([each for each in side if each in common] for side in sides)
        if old != first != second != old:
            names = {identity: subject["title"] for identity, (_, subject) in subjects.items()}
            self._conflict((key,), *([names[each] for each in row] for row in (old, first, second)))
        theirs_leads = second == old or (self.concede and first != old)
        leading, other = (theirs, mine) if theirs_leads else (mine, theirs)
        order = _interleaved(list(leading), list(other))
        return [merged[identity] for identity in order if merged[identity] is not None]

    def _conflict(self, place: FieldPath, *sides: Any) -> None:
        base, theirs, mine = (plain(_unmarked(side)) for side in sides)
        if theirs == mine:  # Only a file's content differs, which is a conflict of its own.
            return
        values = {"base": base, "theirs": theirs, "mine": mine}
        self.conflicts.append(Conflict(path=path_of(place) or "", **self._subject, **values))


def subject_of(key: str, entry: Document, number: str | None) -> dict[str, str | None]:
    """The fields that tell a reader which question or member is meant."""
    title = entry.get("title" if key == "questions" else "name")
    return {"question": number, "title": str(title) if title else None}


def _subjects(key: str, document: Document) -> list[tuple[int, dict[str, str | None]]]:
    entries = document[key]
    numbers = numbers_of(document) if key == "questions" else [None] * len(entries)
    pairs = zip(entries, numbers, strict=True)
    return list(enumerate(subject_of(key, entry, number) for entry, number in pairs))


def _interleaved(leading: list[Hashable], other: list[Hashable]) -> list[Hashable]:
    """`leading`, with each entry that only `other` has put before the one that follows it there."""
    known = set(leading)
    waiting: list[Hashable] = []
    before: dict[Hashable, list[Hashable]] = {}
    for identity in other:
        if identity in known:
            before[identity], waiting = waiting, []
        else:
            waiting.append(identity)
    return [each for last in leading for each in (*before.get(last, ()), last)] + waiting
