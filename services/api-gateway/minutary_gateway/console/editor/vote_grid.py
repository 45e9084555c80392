"""The grid of votes: a row for each question and motion, and a column for each member."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from minutary.locales.messages import message
from minutary.meeting import Kind, Meeting, Member, Question, Vote
from minutary.meeting.model import STANDING_ASIDE
from minutary.meeting.plain_data import Document
from minutary_gateway.console.editor.document_parts import entries, part, question_at
from minutary_gateway.console.editor.layouts import STATED_OUTCOMES
from minutary_gateway.console.editor.member_pages import MemberPage
from minutary_gateway.console.remarks import Remark, Remarks
from minutary_gateway.rejection import invalid

MAX_ROWS = 50
MAX_COLUMNS = 60
MAX_CELLS = 1200  # Each is a <select>, and browsers slow down with thousands of them.


@dataclass(frozen=True)
class Column:
    seat: str
    """What stands for it in its cells' names."""
    voter: str
    member: Member | None
    """None for votes under a name that is no member's. They can only be cleared."""


@dataclass(frozen=True)
class Row:
    key: str
    """What stands for it in its cells' names: `3`, or `3m1` for that question's first motion."""
    path: str
    position: int
    question: Question
    entry: Document
    """The question or the motion, in the meeting's document."""
    in_room: frozenset[str]
    inherited: Mapping[str, Vote] | None = None
    """For a motion: who stood aside from its whole question."""

    @property
    def is_motion(self) -> bool:
        return self.inherited is not None

    @cached_property
    def offered(self) -> list[str]:
        if self.question.kind is Kind.PRKK:
            return []
        by_totals = any(self.entry.get(key) for key in ("counts", "secret", "election"))
        return [vote.value for vote in Vote if vote in STANDING_ASIDE or not by_totals]

    def remarks(self, remarks: Remarks) -> list[Remark]:
        """Those about this row's votes. That it has none yet is plain to see."""
        found = (each for each in remarks.at(self.position) if each.is_about_votes)
        found = (each for each in found if not each.is_unvoted)
        if self.is_motion:
            return [each for each in found if each.is_under(self.path)]
        motions = f"{self.path}.motions"
        return [each for each in found if not each.is_under(motions)]

    def given(self, column: Column) -> str:
        return str(part(self.entry, "votes").get(column.voter, ""))

    def why_none(self, member: Member) -> str | None:
        """Why the member has no vote to give here, as the key of a label."""
        if member.id not in self.in_room:
            return "out" if member.attended else "absent"
        return (self.inherited or {}).get(member.id) or (None if member.voting else "no_vote")

    def choices(self, column: Column) -> list[str]:
        """What the cell may hold. A vote that should not be there stays until it is cleared."""
        offered = self.offered if column.member and not self.why_none(column.member) else []
        given = self.given(column)
        return [*offered, given] if given and given not in offered else offered


@dataclass(frozen=True)
class VoteGrid:
    meeting: Meeting
    document: Document
    position: int
    """The position of a question on the page to show."""
    members: MemberPage

    @cached_property
    def pages(self) -> list[range]:
        """The positions of each page's questions."""
        columns = min(max(len(self.meeting.members), 1), MAX_COLUMNS)
        rows = min(MAX_CELLS // columns, MAX_ROWS)
        positions = range(1, len(self.meeting.questions) + 1)
        return [positions[start : start + rows] for start in range(0, len(positions), rows)]

    @cached_property
    def rows(self) -> list[Row]:
        page = next((page for page in self.pages if self.position in page), [self.position])
        return [row for position in page for row in self._rows_of(position)] if self.pages else []

    @cached_property
    def columns(self) -> list[Column]:
        members, known = self.meeting.members, {member.id for member in self.meeting.members}
        voters = dict.fromkeys(voter for row in self.rows for voter in part(row.entry, "votes"))
        strangers = [voter for voter in voters if voter not in known][:MAX_COLUMNS]
        return [
            *(Column(f"x{at}", voter, None) for at, voter in enumerate(strangers, 1)),
            *(Column(str(at + 1), members[at].id, members[at]) for at in self.members.indexes),
        ]

    def apply(self, fields: Mapping[str, str]) -> int:
        """Writes the cells that were changed into the document, and counts their questions."""
        return len({row.position for row in self.rows if self._apply(row, fields)})

    def _apply(self, row: Row, fields: Mapping[str, str]) -> bool:
        def chosen(name: str, shown: str, choices: list[str]) -> str:
            if (value := fields.get(name, shown)) not in ("", shown, *choices):
                raise invalid(
                    message(
                        "console.votes.unknown_value",
                        "Question {number}: no such vote or outcome.",
                        number=row.question.number,
                    )
                )
            return value

        before = part(row.entry, "votes"), str(row.entry.get("outcome", ""))
        votes = dict(before[0])
        for column in self.columns:
            shown = row.given(column)
            if (
                vote := chosen(f"vote-{row.key}-{column.seat}", shown, row.choices(column))
            ) != shown:
                votes[column.voter] = vote
        if rest := chosen(f"rest-{row.key}", "", row.offered):
            able = (member.id for member in self.meeting.members if not row.why_none(member))
            votes |= {voter: rest for voter in able if not votes.get(voter)}
        votes = {voter: vote for voter, vote in votes.items() if vote}
        outcome = chosen(f"outcome-{row.key}", before[1], list(STATED_OUTCOMES))
        if changed := (votes, outcome) != before:
            row.entry.update(votes=votes, outcome=outcome or None)
        return changed

    def _rows_of(self, position: int) -> Iterator[Row]:
        entry, question = question_at(self.document, position), self.meeting.questions[position - 1]
        # Someone who is marked absent in the grid itself still has a cell.
        there = self.meeting.in_room(question.model_copy(update={"votes": {}}))
        in_room, path = frozenset(member.id for member in there), f"questions[{position - 1}]"
        yield Row(str(position), path, position, question, entry, in_room)
        for at, motion in enumerate(entries(entry, "motions")):
            aside = {
                voter: vote for voter, vote in question.votes.items() if vote in STANDING_ASIDE
            }
            key = f"{position}m{at + 1}"
            yield Row(key, f"{path}.motions[{at}]", position, question, motion, in_room, aside)
