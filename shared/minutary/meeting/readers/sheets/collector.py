"""Reads a vote sheet's cells as members' votes, and reports bad or doubtful cells."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from minutary.locales.messages import followed_by, located, message
from minutary.meeting.field_errors import path_of, quoted, suggestion
from minutary.meeting.model import Kind, Meeting, Vote
from minutary.meeting.readers.sheet_votes import SheetVotes
from minutary.meeting.readers.sheets import marks
from minutary.meeting.readers.sheets.agenda_index import AgendaIndex
from minutary.meeting.readers.sheets.grid import UNSAVED, Grid, Position
from minutary.meeting.readers.sheets.names import name_in
from minutary.meeting.readers.sheets.reporter import MAX_PROBLEMS, CellReporter
from minutary.meeting.readers.vote_shorthand import ALL, VOTES
from minutary.meeting.roster import Roster, not_a_member
from minutary.meeting.synonyms import EVERYONE, choose, fold

Labels = Mapping[Position, str]
"""The cells that name one question."""

_AS_TEXT = message(
    "sheet.number_as_text",
    "Check its number: a spreadsheet turns 3.10 into 3.1, or a date, unless the cell is text.",
)


class VoteCollector(CellReporter):
    def __init__(
        self, file: str, grid: Grid, meeting: Meeting, roster: Roster, agenda: AgendaIndex
    ) -> None:
        super().__init__(grid, SheetVotes(file))
        self.agenda = agenda
        self._meeting, self._roster = meeting, roster
        self._sources: dict[tuple[int, str], Position] = {}
        self._expected: dict[int, set[str]] = {}
        self._warned_of: set[object] = set()

    def is_voter(self, cell: str) -> bool:
        return bool(cell) and (bool(self.members_named(cell)) or fold(cell) in EVERYONE)

    def is_bare_name(self, cell: str) -> bool:
        """Like `is_voter`, but with no position or other words beside the name."""
        return self.is_voter(cell) and name_in(cell, self._roster) == cell

    def members_named(self, cell: str) -> set[str]:
        return {member.id for member in self._roster.matches(name_in(cell, self._roster))}

    def is_name(self, cell: str) -> bool:
        """Like `is_voter`, but not for a number, which may be a member's id by chance."""
        return not cell.isdigit() and self.is_voter(cell)

    def voter(self, at: Position, name: str) -> str | None:
        """The id of the member with this name. Reports a name that fits none, or several."""
        if not name:
            self.report(
                at,
                message(
                    "sheet.name_missing", "there are votes but no name. Put the member's name here."
                ),
            )
        elif not self.is_voter(name):
            names = [member.name for member in self._meeting.members]
            near = suggestion(name, names, 0.4) if len(self.result.problems) < 20 else None
            self.report(
                at,
                followed_by(
                    not_a_member(name), near or message("sheet.correct_name", "Correct the name.")
                ),
            )
        else:
            try:
                typed = name_in(name, self._roster)
                voter = ALL if fold(name) in EVERYONE else self._roster.id_of(typed)
            except ValueError as error:
                self.report(at, str(error))
            else:
                self.result.voters.add(voter)
                return voter
        return None

    def question(self, labels: Labels, votes_at: Position | None) -> int | None:
        """The index of the question that `labels` name.

        Naming none is an error only where a vote would be lost, and `votes_at` says where.
        """
        said = [found for cell in labels.values() for found in self.agenda.matches(cell)]
        fitting = set.intersection(*said) if said else set()
        if len(fitting) == 1:
            return fitting.pop()
        words = " ".join(labels.values())
        label = quoted(words)
        if said:
            numbers = [self.agenda.items[index].label for index in sorted(set.union(*said))[:5]]
            text = message(
                "sheet.question_ambiguous",
                "{label} fits questions {numbers}. Give one question's number.",
                label=label,
                numbers=numbers,
            )
            self.report(min(labels), text)
        elif votes_at is None:
            pass
        elif not labels:
            self.report(
                votes_at,
                message(
                    "sheet.question_missing",
                    "these votes have no question. Put its number before them.",
                ),
            )
        elif not any(map(marks.is_side_note, labels.values())):
            unsaved = [at for at, cell in labels.items() if cell == UNSAVED]
            text = message(
                "sheet.question_unknown", "{label} is not a question on the agenda.", label=label
            )
            self.report(min(unsaved or labels), followed_by(text, _AS_TEXT))
        elif marks.is_only_a_vote(self.grid.text(votes_at)) or any(map(str.isdigit, words)):
            self._warn_of_uncounted(labels)
        return None

    def warn_of_ones(self, labels: Labels, cells: Sequence[Position]) -> None:
        """Warns of 1s that belong to no question. They may be totals, so they are no error."""
        if any(marks.is_side_note(cell) or self.agenda.matches(cell) for cell in labels.values()):
            return
        texts = [self.grid.text(at) for at in cells]
        if {text for text in texts if text.isdigit()} - {"0"} != {"1"}:
            return
        if labels:
            self._warn_of_uncounted(labels)
        else:
            text = message(
                "sheet.one_without_question",
                "this 1 has no question, so it was not counted. If it is a tick, put the "
                "question's number before it.",
            )
            self.warn(cells[texts.index("1")], text)

    def _warn_of_uncounted(self, labels: Labels) -> None:
        text = message(
            "sheet.votes_not_counted",
            "{label} names no question, so the votes beside it were not counted. If they "
            "belong to one, give its number.",
            label=quoted(" ".join(labels.values())),
        )
        self.warn(min(labels), text)

    def check_wording(self, index: int, labels: Labels, *, has_rival: bool = False) -> None:
        """Warns of words beside a question's number that its title doesn't have.

        They are an error if they fit another question, or if the question has a line of its own
        as well (`has_rival`).
        """
        number, title = self.number(index), self.agenda.items[index].put.title
        for at, cell in labels.items():
            if (index, cell) in self._warned_of or len(self._warned_of) >= MAX_PROBLEMS:
                continue
            if self.agenda.fits(index, cell) or self.is_voter(cell):
                continue
            self._warned_of.add((index, cell))
            text = message(
                "sheet.title_mismatch",
                "{label} doesn't fit the title of question {number}, {title}.",
                label=quoted(cell),
                number=number,
                title=quoted(title),
            )
            if has_rival or self.agenda.fits_any(cell):
                advice = message(
                    "sheet.correct_number",
                    "Correct its number, or take out votes that were on something else.",
                )
                self.report(at, followed_by(text, advice), number)
            else:
                advice = message(
                    "sheet.check_question",
                    "Its votes were counted for that question: check that they were on it.",
                )
                self._warn_as("SHEET_LABEL_MISMATCH", at, followed_by(text, advice), number)

    def read_word(self, index: int, voter: str, at: Position) -> None:
        """Takes a cell that spells the vote out."""
        cell = self.grid.text(at)
        is_blank = marks.is_dash(cell) or marks.says_no_vote(cell)
        if marks.is_unanimous(cell):
            self._record(index, ALL, Vote.FOR, at)
        elif not (is_blank and self._cannot_have_voted(voter, index)):
            try:
                self._record(index, voter, Vote(choose(cell, VOTES)), at)
            except ValueError as error:
                self._report_misspelt(index, voter, at, str(error))

    def _report_misspelt(self, index: int, voter: str, at: Position, text: str) -> None:
        """Reports a word that is no vote, with all that is needed to show it in the meeting."""
        problems, item = self.result.problems, self.agenda.items[index]
        before = len(problems)
        self._report_vote(self.number(index), at, text)
        if before < len(problems) < MAX_PROBLEMS and item.motion is None and voter != ALL:
            params = problems[-1].params | {"member": voter, "typed": self.grid.text(at)}
            path = path_of(("questions", item.place, "votes", voter))
            problems[-1] = problems[-1].model_copy(update={"params": params, "path": path})

    def read_ticks(self, index: int, voter: str, boxes: Mapping[Position, Vote]) -> None:
        """Takes a member's filled cells on one question, each with the vote that heads it."""
        number, sources = self.number(index), set(map(self.grid.source, boxes))
        if len(sources) == 1 < len(boxes) and not marks.is_tick(self.grid.text(min(sources))):
            return self.read_word(index, voter, min(sources))
        ticked: dict[Vote, Position] = {}
        crossed_out = []
        for at, heading in boxes.items():
            cell = self.grid.text(at)
            word = marks.vote_of(cell)
            if marks.is_cross(cell) and self._has_check_marks:
                crossed_out.append(at)
            elif marks.is_tick(cell):
                ticked[heading] = at
            elif marks.is_empty_box(cell) or (
                marks.says_no_vote(cell) and self._cannot_have_voted(voter, index)
            ):
                continue
            elif marks.is_dash(cell) or fold(cell) in ("no", "n", "нет"):
                crossed_out.append(at)
            elif word and word in (heading, Vote.ABSENT, Vote.RECUSED, Vote.NOT_VOTING):
                ticked[word] = at
            elif marks.is_unanimous(cell) and heading is Vote.FOR:
                self._record(index, ALL, Vote.FOR, at)
            elif not (marks.is_unanimous(cell) and at in self.grid.merged):
                text = message(
                    "sheet.not_a_tick",
                    '{value} under "{vote}" is not a tick. Put + or x there, or leave it empty.',
                    value=quoted(cell),
                    vote=heading,
                )
                return self._report_vote(number, at, text)
        if len(ticked) > 1:
            text = message(
                "sheet.several_ticks",
                "more than one vote is ticked ({votes}). Keep one.",
                votes=list(ticked),
            )
            return self._report_vote(number, max(ticked.values(), key=self.grid.is_hidden), text)
        if ticked:
            return self._record(index, voter, *ticked.popitem())
        if len(boxes) == len(crossed_out) == 1 and not self._cannot_have_voted(voter, index):
            cell = quoted(self.grid.text(crossed_out[0]))
            text = message(
                "sheet.tick_unclear",
                "{value} may or may not be a tick. Put + under the vote.",
                value=cell,
            )
            self._report_vote(number, crossed_out[0], text)
        return None

    def number(self, index: int) -> str:
        return self.agenda.items[index].put.number

    def report_repeated_question(self, index: int, first: Position, second: Position) -> None:
        number = self.number(index)
        text = message(
            "sheet.question_repeated", "question {number} is in the table twice.", number=number
        )
        if hidden := [at for at in (first, second) if self.grid.is_hidden(at)]:
            self.report(hidden[0], text, number)
        else:
            self.report(second, followed_by(text, _AS_TEXT), number)

    def _report_vote(self, number: str, at: Position, text: str) -> None:
        """Reports a problem with a vote, naming its question."""
        question = message("sheet.question", "question {number}", number=number)
        self.report(at, located(question, text), number)

    @cached_property
    def _has_check_marks(self) -> bool:
        return any(marks.is_check_mark(text) for _, text in self.grid.filled())

    def _record(self, index: int, voter: str, vote: Vote, at: Position) -> None:
        if vote is Vote.NOT_VOTING and self._cannot_have_voted(voter, index):
            return
        votes, number = self.result.votes.setdefault(index, {}), self.number(index)
        first = self._sources.setdefault((index, voter), at)
        if votes.setdefault(voter, vote) is not vote:
            text = message("sheet.two_votes", "this member has two different votes. Keep one.")
            self._report_vote(number, max((at, first), key=self.grid.is_hidden), text)
        else:
            self.warn_if_unseen(at, number)
        if ALL in votes and marks.is_unanimous(self.grid.text(self._sources[index, ALL])):
            others = votes.values() if voter == ALL else [vote]
            if Vote.AGAINST in others or Vote.ABSTAIN in others:
                text = message(
                    "sheet.not_unanimous",
                    "this says that the vote was unanimous, yet a member voted against or "
                    "abstained. Everyone else was counted as voting for.",
                )
                self.warn(self._sources[index, ALL], text, number)

    def _cannot_have_voted(self, member_id: str, index: int) -> bool:
        """Whether no vote is expected. Only then is a dash a blank: elsewhere it may be against."""
        if index not in self._expected:
            put = self.agenda.items[index].put
            uncounted = put.outcome or put.kind is Kind.PRKK or put.counts
            there = () if uncounted else self._meeting.in_room(put)
            self._expected[index] = {m.id for m in there if m.voting}
        return (
            not self._expected[index]
            if member_id == ALL
            else member_id not in self._expected[index]
        )
