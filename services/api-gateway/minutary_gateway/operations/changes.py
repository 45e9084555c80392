"""Compares two versions of a meeting, or a version and an upload."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from minutary.documents.snapshot import Snapshot
from minutary.documents.template_set import template_paths
from minutary.locales.messages import message
from minutary.meeting import Meeting, Question, Vote
from minutary.record import StoredProtocol
from minutary.serialization.base_model import Model
from minutary.store import revisions
from minutary.store.revision import Revision
from minutary.store.uploads import Uploads
from minutary_gateway.access import Caller
from minutary_gateway.operations.protocols import Protocols
from minutary_gateway.rejection import invalid

State = Revision | Snapshot
# Identities show in no document, and the questions are compared one by one.
_UNSEEN = ("id", "questions")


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
    unfinished: bool = False
    """Whether the later one has values that can't be read, and so can't be compared."""

    def __bool__(self) -> bool:
        return bool(self.questions or self.particulars or self.templates or self.unfinished)


@dataclass(frozen=True)
class Comparing:
    protocols: Protocols
    uploads: Uploads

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
        """Compares a version with an uploaded revision, the meeting's own templates included."""
        protocol = await self.protocols.stored(caller, protocol_id)
        snapshot = await self.protocols.snapshot(protocol)
        # A snapshot has the committee type's rules filled in.
        meeting = revision.meeting.with_default_rules(snapshot.meeting.committee.rules)
        if (snapshot.meeting.language, meeting.language) == ("en", "en-US"):
            meeting = meeting.model_copy(update={"language": "en"})  # As release 1.0.0 read it.
        changes = await asyncio.to_thread(compare, snapshot, revision.changed(meeting=meeting))
        if revision.unfinished:
            changes = replace(changes, unfinished=True)
        source = await self._made_from(protocol) or revision
        return replace(changes, templates=_templates(source) != _templates(revision))

    async def _made_from(self, protocol: StoredProtocol) -> Revision | None:
        async with self.uploads.database.read_only() as tx:
            number = await revisions.latest_at(tx, protocol.agenda_id, protocol.created_at)
        return await self.uploads.at(protocol.agenda_id, number) if number else None


def _templates(revision: Revision) -> dict[str, str]:
    meeting = revision.meeting
    used = template_paths(revision.templates, meeting.committee.type, meeting.language)
    return {name: revision.templates[name].sha256 for name in used}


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
        if field in _UNSEEN:
            continue
        if _content(before, field, getattr(old, field)) != _content(
            after, field, getattr(new, field)
        ):
            yield field


def _content(state: State, field: str, value: Any) -> Any:
    """A field's value, with each file's hash in place of its id."""
    if field.endswith("file_id") and value in state.files:
        return state.files[value].sha256
    if isinstance(value, tuple):
        return [_content(state, field, item) for item in value]
    if isinstance(value, Model):
        return {name: _content(state, name, item) for name, item in value}
    return value
