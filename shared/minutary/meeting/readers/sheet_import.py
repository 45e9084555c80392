"""Imports members or votes from a spreadsheet into a meeting that is being edited."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from minutary.errors import ErrorCode, Problem, Problems
from minutary.limits import Limits
from minutary.meeting.field_errors import problem_in
from minutary.meeting.model import Meeting, Member, Question, Vote
from minutary.meeting.readers.resolver import Resolver
from minutary.meeting.readers.sheet_votes import SheetVotes
from minutary.meeting.readers.sheets import read_sheet
from minutary.meeting.readers.sheets.agenda_index import AgendaIndex
from minutary.meeting.readers.sheets.formats import read_grids
from minutary.meeting.readers.sheets.member_rows import MemberRows
from minutary.meeting.readers.sheets.member_table import find_member_table
from minutary.meeting.readers.sheets.register import NO_MEMBERS
from minutary.meeting.readers.sheets.weight_column import warn_of_unread_numbers
from minutary.meeting.readers.vote_shorthand import ALL
from minutary.meeting.roster import Roster
from minutary.meeting.sizes import count_errors, roll_errors

T = TypeVar("T")


class Imported(NamedTuple, Generic[T]):
    value: T
    """With any problem, what was there before."""
    problems: list[Problem]
    warnings: list[Problem]


def import_members(
    content: bytes, file: str, limits: Limits, listed: Sequence[Member] = ()
) -> Imported[tuple[Member, ...]]:
    """The `listed` members with what the sheet tells of them, and then the sheet's new ones."""
    before, agenda = tuple(listed), AgendaIndex(())
    try:
        grids, warnings = read_grids(content, file, limits)
    except Problems as refusal:
        return Imported(before, list(refusal.problems), [])
    visible = (grid.without_column_numbers() for grid in grids if not grid.hidden)
    tables = (find_member_table(grid, Roster(before), agenda, None) for grid in visible)
    result, members = SheetVotes(file, warnings=warnings), before
    if table := next(filter(None, tables), None):
        rows = MemberRows(table, before, agenda, result, adds=True, overwrites=True)
        rows.read()
        members = tuple(rows.members.values())
        if not any(member.weight for member in members):
            warn_of_unread_numbers(table, rows, agenda)
    if not (table and (rows.rows or result.problems)):
        result.problems.append(problem_in(file, None, NO_MEMBERS, ErrorCode.CONTRACT_MISMATCH))
    members_alone: dict[str, Any] = {"members": members, "questions": ()}
    resolver = Resolver(Meeting.model_construct(**members_alone), typed=True)
    errors = [*count_errors(0, len(members), limits), *resolver.errors]
    problems = result.problems + [error.problem() for error in errors]
    return Imported(before if problems else resolver.members, problems, result.warnings)


def import_votes(content: bytes, file: str, meeting: Meeting, limits: Limits) -> Imported[Meeting]:
    """The meeting with the sheet's votes, ballots, weights and proxies in place of its own.

    Whatever the sheet leaves empty stays as it was.
    """
    sheet = read_sheet(content, file, meeting, limits, {}, overwrites=True)
    questions = (_without(sheet, *each) for each in enumerate(meeting.questions))
    members = meeting.members if sheet.members is None else sheet.members
    cleared = meeting.model_copy(update={"members": members, "questions": tuple(questions)})
    if excess := [error.problem() for error in roll_errors(cleared, limits)]:
        return Imported(meeting, sheet.problems + excess, sheet.warnings)
    resolver = Resolver(cleared, typed=True)
    imported, numbers = resolver.meeting(sheet), [each.number for each in meeting.questions]
    problems = sheet.problems + [error.problem(numbers) for error in resolver.errors]
    return Imported(meeting if problems else imported, problems, sheet.warnings)


def _without(sheet: SheetVotes, index: int, question: Question) -> Question:
    """The question without the votes and ballots that the sheet replaces."""
    given = sheet.votes.get(index, {}) | sheet.ballots.get(index, {})
    motions = tuple(
        motion.model_copy(update={"votes": _kept(motion.votes, sheet.motions.get((index, i), {}))})
        for i, motion in enumerate(question.motions)
    )
    election = question.election and question.election.model_copy(
        update={"ballots": _kept(question.election.ballots, given)}
    )
    kept = {"votes": _kept(question.votes, given), "motions": motions, "election": election}
    return question.model_copy(update=kept)


def _kept(own: Mapping[str, T], given: Mapping[str, object]) -> dict[str, T]:
    """A sheet's "everyone else" leaves only the recusals and absences."""
    return {
        voter: vote
        for voter, vote in own.items()
        if voter not in given and (ALL not in given or vote in (Vote.RECUSED, Vote.ABSENT))
    }
