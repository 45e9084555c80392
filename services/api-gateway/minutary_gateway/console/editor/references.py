"""Keeps what refers to a member or a candidate right when one is changed or removed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from minutary.meeting.plain_data import Document
from minutary_gateway.console.editor.document_parts import entries, member_id, part

Changed = Sequence[tuple[Document, Document | None]]
"""Entries before and after a change. One that was removed has no after."""
Renames = Mapping[Any, str | None]


def follow_members(document: Document, before: Sequence[Document], changed: Changed) -> None:
    """Moves votes, ballots and dissents to a member's new id, or removes them with the member."""
    moved = {member_id(old): member_id(new) if new else None for old, new in changed}
    names = {member_id(old): old.get("name") for old, _ in changed}
    # Of two with one id, the one who keeps it keeps the votes.
    kept = Counter(map(member_id, before))
    kept -= Counter(
        member_id(old) for old, new in changed if not new or member_id(new) != member_id(old)
    )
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


def _repoint(holder: Document, key: str, renames: Renames) -> None:
    """A reference to someone who was removed stays, to be reported."""
    if isinstance(old := holder.get(key), str):
        holder[key] = renames.get(old) or old


def _rekey(holder: Document, key: str, renames: Renames) -> None:
    if pairs := part(holder, key).items():
        holder[key] = {new: value for old, value in pairs if (new := renames.get(old, old))}
