"""A meeting as plain data with the meeting file's keys: the form in which it is edited and merged.

Such a *document* can hold what the model can't: a meeting with no date, or with a misspelt vote.
"""

import datetime as dt
import secrets
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any

from minutary.meeting.model import Meeting
from minutary.meeting.packed_votes import PackedVotes, with_votes

Document = dict[str, Any]

REF = "ref"
"""The key of a question's identity, which outlasts its number and title, and is never printed."""
_ATTENDANCE = ("joinedAt", "leftAfter")
STAND_INS = ("?", dt.date.min)
"""What the model of an unfinished meeting has for a text or a date that is missing."""


def as_document(meeting: Meeting) -> Document:
    """The meeting's document. Packed votes stay packed, until `plain` copies them."""
    without_votes = with_votes(meeting, [{}] * len(meeting.questions))
    document = without_votes.model_dump(mode="json", exclude_none=True)
    in_order = all(q.number == str(place) for place, q in enumerate(meeting.questions, 1))
    for entry, question in zip(document["questions"], meeting.questions, strict=True):
        votes = question.votes
        entry["votes"] = votes if isinstance(votes, PackedVotes) else plain(votes)
        if in_order:
            del entry["number"]
    if meeting.time and not meeting.time.second:
        document["time"] = f"{meeting.time:%H:%M}"
    return document


def plain(value: Any) -> Any:
    """A deep copy made of dicts, lists and JSON's single values."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value


def numbers_of(document: Document) -> list[str]:
    questions = enumerate(document["questions"], 1)
    return [str(question.get("number") or place) for place, question in questions]


def with_refs(document: Document, refs: Sequence[str]) -> Document:
    pairs = zip(document["questions"], refs, strict=True)
    return document | {"questions": [question | {REF: ref} for question, ref in pairs]}


def without_refs(document: Document) -> tuple[Document, list[str | None]]:
    """Takes the refs out of a document that may be malformed, and returns them by position."""
    questions = document.get("questions")
    if not isinstance(questions, list):
        return document, []
    refs = [each.get(REF) if isinstance(each, dict) else None for each in questions]
    rest = [
        {key: value for key, value in each.items() if key != REF} if ref else each
        for each, ref in zip(questions, refs, strict=True)
    ]
    return document | {"questions": rest}, [str(ref) if ref else None for ref in refs]


def published(document: Document) -> Document:
    """The document for another system: with every question's number, and without refs."""
    pairs = zip(numbers_of(document), without_refs(document)[0]["questions"], strict=True)
    return document | {"questions": [{"number": number} | question for number, question in pairs]}


def assign_refs(
    document: Document, given: Sequence[str | None], earlier: Document | None
) -> tuple[str, ...]:
    """Gives each question a ref: its own, that of the `earlier` question that it is, or a new one.

    Only a document with no refs at all, such as a file, is matched with the earlier one.
    """
    refs: dict[str, int] = {}
    if any(given):
        refs = {ref: index for index, ref in reversed(list(enumerate(given))) if ref}
    elif earlier:
        refs = dict(_recognised(earlier, document))
    by_index = {index: ref for ref, index in refs.items()}
    count = len(document["questions"])
    return tuple(by_index.get(index) or secrets.token_hex(6) for index in range(count))


def with_attendance_following(members: list[Document], old: Document, new: Document) -> list[Any]:
    """Renumbers where members came and left, from the agenda of `old` to that of `new`."""
    now = {q[REF]: number for q, number in zip(new["questions"], numbers_of(new), strict=True)}
    numbers, refs = numbers_of(old), [question[REF] for question in old["questions"]]

    def followed(key: str, number: Any) -> Any:
        if key not in _ATTENDANCE or number not in numbers:
            return number
        # If that question is gone, the nearest one for which the member was in the room stands in.
        in_room = refs[numbers.index(number) :: 1 if key == "joinedAt" else -1]
        return next((now[ref] for ref in in_room if ref in now), number)

    return [{key: followed(key, value) for key, value in member.items()} for member in members]


def with_attendance_kept(document: Document, earlier: Document | None) -> Document:
    """Keeps members' arrivals and departures at their questions when an edit renumbers those."""
    lists = [document.get(key) for key in ("members", "questions")]
    if not earlier or not all(_are_entries(entries) for entries in lists):
        return document
    members, questions = document["members"], document["questions"]
    if not any(REF in question for question in questions):
        return document
    agenda = {"questions": [{REF: None} | question for question in questions]}
    old = earlier["members"]
    moves = {
        (str(before.get("id")), key, str(before[key])): after[key]
        for before, after in zip(old, with_attendance_following(old, earlier, agenda), strict=True)
        for key in _ATTENDANCE
        if key in before
    }
    followed = [
        {k: moves.get((str(member.get("id")), k, str(v)), v) for k, v in member.items()}
        for member in members
    ]
    return document | {"members": followed}


def _are_entries(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(entry, dict) for entry in value)


def _recognised(earlier: Document, document: Document) -> Iterator[tuple[str, int]]:
    """Yields an earlier question's ref with its new position.

    A number alone identifies nothing: a removed question's goes to the next one.
    """
    marks: tuple[Callable[[str, Document], Hashable], ...] = (
        lambda _, question: _text(question, "id"),
        lambda number, question: (number, _text(question, "title"), _draft(question)),
        lambda _, question: (title := _text(question, "title")) and (title, _draft(question)),
        lambda number, question: (title := _text(question, "title")) and (number, title),
        lambda _, question: _text(question, "title"),
        lambda _, question: _draft(question),
    )
    old = dict(enumerate(zip(numbers_of(earlier), earlier["questions"], strict=True)))
    new = dict(enumerate(zip(numbers_of(document), document["questions"], strict=True)))
    for mark in marks:
        before, after = _by_unique_mark(old, mark), _by_unique_mark(new, mark)
        for shared in before.keys() & after.keys():
            del new[after[shared]]
            yield old.pop(before[shared])[1][REF], after[shared]


def _by_unique_mark(
    questions: dict[int, tuple[str, Document]], mark: Callable[[str, Document], Hashable]
) -> dict[Hashable, int]:
    marked: dict[Hashable, list[int]] = {}
    for index, (number, question) in questions.items():
        marked.setdefault(mark(number, question), []).append(index)
    return {value: found[0] for value, found in marked.items() if value and len(found) == 1}


def _draft(question: Document) -> str:
    keys = ("sourceFileId", "prkkExtractFileId", "decision")
    return next(filter(None, (_text(question, key) for key in keys)), "")


def _text(question: Document, key: str) -> str:
    return str(question.get(key) or "")


def by_identity(key: str, entries: Sequence[Document]) -> dict[Hashable, Document]:
    """The entries of `questions` or `members`, by ref or by id. A repeated id is counted."""
    found: dict[Hashable, Document] = {}
    seen: dict[str, int] = {}
    for entry in entries:
        name = _text(entry, REF if key == "questions" else "id")
        seen[name] = seen.get(name, 0) + 1
        found[name, seen[name]] = entry
    return found


def has_parts(place: Sequence[str | int]) -> bool:
    """Whether the value at `place` is made of parts that are edited apart from one another.

    A majority, a count or a correction is not: half of one and half of another is nobody's.
    """
    match place:
        case [] | ["files"] | ["committee"] | ["committee", "rules"]:
            return True
        case [*_, int() | "votes" | "election" | "ballots" | "extra"]:
            return True
    return False


def keeps_motions(old: Any, new: Any) -> bool:
    """Whether `new` begins with the motions of `old` in their order, so that position tells them.

    A motion is known by its heading or by its text, if no other has the same.
    """
    if not (_are_entries(old) and _are_entries(new)) or len(new) < len(old):
        return False
    marks: tuple[Callable[[str, Document], Hashable], ...] = (
        lambda _, motion: (_text(motion, "kind"), _text(motion, "title")),
        lambda _, motion: _draft(motion),
    )
    kept: set[int] = set()
    for mark in marks:
        before, after = (
            _by_unique_mark({at: ("", each) for at, each in enumerate(side)}, mark)
            for side in (old, new)
        )
        kept.update(at for value, at in before.items() if after.get(value) == at)
    return len(kept) == len(old)
