"""Keeps what refers to a member, a candidate or a section right when it changes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from minutary.locales.messages import plural
from minutary.meeting.plain_data import Document
from minutary_gateway.rejection import not_found

Changed = Sequence[tuple[Document, Document | None]]
"""Entries before and after a change. One that was removed has no after."""
Renames = Mapping[Any, str | None]


def entries(holder: Document, key: str) -> list[Document]:
    """The entries of a list, each of which may be changed in place."""
    listed = holder.get(key)
    listed = listed if isinstance(listed, list) else []
    return [entry if isinstance(entry, dict) else {} for entry in listed]


def part(holder: Document, key: str) -> Document:
    """The keys under `key`, or none where an unfinished meeting has something else."""
    return value if isinstance(value := holder.get(key), dict) else {}


def question_at(document: Document, position: int) -> Document:
    require_position(document, position)
    question: Document = document["questions"][position - 1]
    return question


def require_position(document: Document, *positions: int) -> None:
    total = len(document["questions"])
    if outside := [position for position in positions if not 0 < position <= total]:
        raise not_found(
            plural(
                "api.position_not_found",
                "This meeting has {count} question, not {position}.",
                "This meeting has {count} questions, not {position}.",
                total,
                position=outside[0],
            )
        )


def member_names(document: Document) -> dict[str, str]:
    members = entries(document, "members")
    return {_id_of(member): str(member.get("name", _id_of(member))) for member in members}


def named_files(value: Any) -> Iterator[str]:
    """Yields a file's id for each field that names it."""
    if isinstance(value, list):
        for item in value:
            yield from named_files(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if isinstance(item, str) and key.endswith(("fileId", "FileId")):
                yield item
            elif key != "votes":
                yield from named_files(item)


def follow_members(document: Document, before: Sequence[Document], changed: Changed) -> None:
    """Moves votes, ballots and dissents to a member's new id, or removes them with the member."""
    moved = {_id_of(old): _id_of(new) if new else None for old, new in changed}
    names = {_id_of(old): old.get("name") for old, _ in changed}
    # Of two with one id, the one who keeps it keeps the votes.
    kept = Counter(map(_id_of, before))
    kept -= Counter(_id_of(old) for old, new in changed if not new or _id_of(new) != _id_of(old))
    if not (ids := {old: new for old, new in moved.items() if old != new and old not in kept}):
        return
    # One who is no longer a member still holds a proxy, and is known by name.
    holders = {old: new or names[old] for old, new in ids.items()}
    for member in entries(document, "members"):
        _repoint(member, "proxy", holders)
    for question in entries(document, "questions"):
        for voted in (question, *entries(question, "motions")):
            _rekey(voted, "votes", ids)
        _rekey(part(question, "election"), "ballots", ids)
        _repoint(question, "chair", ids)
        if dissents := entries(question, "dissents"):
            question["dissents"] = [d for d in dissents if ids.get(d.get("member", ""), True)]
            for dissent in dissents:
                _repoint(dissent, "member", ids)


def follow_candidates(question: Document, changed: Changed) -> None:
    names = {old.get("name"): new.get("name") if new else None for old, new in changed}
    ballots = part(part(question, "election"), "ballots")
    for voter, ballot in ballots.items():
        if isinstance(ballot, list):
            ballots[voter] = [new for name in ballot if (new := names.get(name, name))]
        else:
            _rekey(ballots, voter, names)


def with_added(questions: list[Document], added: list[Document]) -> list[Document]:
    """Where questions have numbers of their own, new ones go on from the last: 3 follows 2a."""
    last = re.match(r"[0-9]{1,9}", str(questions[-1].get("number") or "")) if questions else None
    if last:
        numbers = [str(int(last[0]) + step) for step in range(1, len(added) + 1)]
        if {str(each.get("number")) for each in questions}.isdisjoint(numbers):
            added = [each | {"number": n} for each, n in zip(added, numbers, strict=True)]
    return questions + added


def take_out(questions: list[Document], index: int) -> Document:
    """Takes a question off the agenda. Its section's heading passes to the next one there."""
    question = questions.pop(index)
    if index < len(questions) and not questions[index].get("section"):
        questions[index]["section"] = question.pop("section", None)
    return question


def move(questions: list[Document], index: int, to: int) -> None:
    """A question that goes above the first of a section begins that section."""
    if to != index:
        question = take_out(questions, index)
        if to < index and not question.get("section"):
            question["section"] = questions[to].pop("section", None)
        questions.insert(to, question)


def _id_of(member: Document) -> str:
    return str(member.get("id", member.get("name", "")))


def _repoint(holder: Document, key: str, renames: Renames) -> None:
    """A reference to someone who was removed stays, to be reported."""
    if isinstance(old := holder.get(key), str):
        holder[key] = renames.get(old) or old


def _rekey(holder: Document, key: str, renames: Renames) -> None:
    if pairs := part(holder, key).items():
        holder[key] = {new: value for old, value in pairs if (new := renames.get(old, old))}
