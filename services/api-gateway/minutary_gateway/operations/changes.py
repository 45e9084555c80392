"""Compares two versions of a meeting, or a version and an upload."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from minutary.documents.snapshot import Snapshot
from minutary.locales.messages import message
from minutary.meeting import Meeting, NarrativeFile, Question, Vote
from minutary.store.uploads import Revision
from minutary_gateway.access import Caller
from minutary_gateway.operations.protocols import Protocols
from minutary_gateway.rejection import invalid

State = Revision | Snapshot
# Identities show in no document, and the questions are compared one by one.
_UNSEEN = ("id", "questions")
_FILE_FIELDS = ("source_file_id", "prkk_extract_file_id")


@dataclass(frozen=True)
class VoteChange:
    member: str
    before: Vote | None
    after: Vote | None


@dataclass(frozen=True)
class QuestionChange:
    number: str
    title: str
    before: Question | None
    """None for a question that was added."""
    after: Question | None
    """None for one that was removed."""
    fields: tuple[str, ...] = ()
    """The fields of `Question` that differ. A file counts by its content, not by its name."""
    votes: tuple[VoteChange, ...] = ()


@dataclass(frozen=True)
class Changes:
    questions: tuple[QuestionChange, ...]
    particulars: frozenset[str]
    """The fields of `Meeting` that differ, and `order` if questions have changed places."""
    templates: bool = False

    def __bool__(self) -> bool:
        return bool(self.questions or self.particulars or self.templates)


@dataclass(frozen=True)
class Comparing:
    protocols: Protocols

    async def versions(self, caller: Caller, earlier_id: UUID, later_id: UUID) -> Changes:
        earlier = await self.protocols.stored(caller, earlier_id)
        later = await self.protocols.stored(caller, later_id)
        if earlier.agenda_id != later.agenda_id:
            raise invalid(
                message("api.different_meetings", "These are protocols of two different meetings.")
            )
        before, after = await self.protocols.snapshot(earlier), await self.protocols.snapshot(later)
        changes = await asyncio.to_thread(compare, before, after)
        return replace(changes, templates=before.kit.sha256 != after.kit.sha256)

    async def since(self, caller: Caller, protocol_id: UUID, revision: Revision) -> Changes:
        """Compares a version with an uploaded revision, leaving the templates out."""
        snapshot = await self.protocols.snapshot(await self.protocols.stored(caller, protocol_id))
        # A snapshot has the committee type's rules filled in.
        meeting = revision.meeting.with_default_rules(snapshot.meeting.committee.rules)
        comparable = revision.model_copy(update={"meeting": meeting})
        return await asyncio.to_thread(compare, snapshot, comparable)


def compare(before: State, after: State) -> Changes:
    old = {question.key: question for question in before.meeting.questions}
    new = {question.key: question for question in after.meeting.questions}
    present = (_change(before, old.get(key), after, question) for key, question in new.items())
    removed = (QuestionChange(q.number, q.title, q, None) for k, q in old.items() if k not in new)
    particulars = set(_differing(before, before.meeting, after, after.meeting))
    if [key for key in old if key in new] != [key for key in new if key in old]:
        particulars.add("order")
    return Changes((*filter(None, present), *removed), frozenset(particulars))


def _change(
    before: State, old: Question | None, after: State, new: Question
) -> QuestionChange | None:
    if old is None:
        return QuestionChange(new.number, new.title, None, new)
    if not (fields := tuple(_differing(before, old, after, new))):
        return None
    names = {
        member.id: member.name for state in (before, after) for member in state.meeting.members
    }
    votes = tuple(
        VoteChange(names.get(voter, voter), old.votes.get(voter), new.votes.get(voter))
        for voter in {**old.votes, **new.votes}
        if old.votes.get(voter) != new.votes.get(voter)
    )
    return QuestionChange(new.number, new.title, old, new, fields, votes)


def _differing(
    before: State, old: Meeting | Question, after: State, new: Meeting | Question
) -> Iterator[str]:
    for field in type(new).model_fields:
        if field not in _UNSEEN and _content(before, old, field) != _content(after, new, field):
            yield field


def _content(state: State, owner: Meeting | Question, field: str) -> Any:
    value = getattr(owner, field)
    if isinstance(value, NarrativeFile):
        value = value.file_id
    elif field not in _FILE_FIELDS:
        return value
    return state.files[value].sha256 if value in state.files else value
