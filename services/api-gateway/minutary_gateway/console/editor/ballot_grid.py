"""The grid of an election's ballots: a row for each member, and a column for each candidate."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from minutary.meeting import Meeting
from minutary.meeting.plain_data import Document
from minutary_gateway.console.editor.document_parts import entries, part, question_at
from minutary_gateway.console.editor.member_pages import MemberPage
from minutary_gateway.console.editor.submission import Submission

CHOSEN = "true"


@dataclass(frozen=True)
class BallotGrid:
    """Names in the ballots that are no member's or no candidate's are shown too, to be cleared."""

    meeting: Meeting
    document: Document
    position: int
    members: MemberPage

    @cached_property
    def election(self) -> Document:
        return part(question_at(self.document, self.position), "election")

    @property
    def cumulative(self) -> bool:
        return self.election.get("method") == "cumulative"

    @cached_property
    def rows(self) -> list[tuple[str, str, str]]:
        """What stands for each row in its cells' names, with the voter's id and name."""
        return list(self._rows())

    @cached_property
    def columns(self) -> list[str]:
        named = (str(each.get("name", "")) for each in entries(self.election, "candidates"))
        written = (name for _, voter, _ in self.rows for name in self.ballot(voter))
        return list(dict.fromkeys((*named, *written)))

    def ballot(self, voter: str) -> dict[str, str]:
        """The cells of a voter's ballot that are filled in, by candidate."""
        ballot = part(self.election, "ballots").get(voter, [])
        if isinstance(ballot, dict):
            return {name: str(votes) for name, votes in ballot.items()}
        return dict.fromkeys(map(str, ballot if isinstance(ballot, list) else [ballot]), CHOSEN)

    def is_blank(self, voter: str) -> bool:
        return voter in part(self.election, "ballots") and not self.ballot(voter)

    def apply(self, sent: Submission) -> None:
        ballots = dict(part(self.election, "ballots"))
        for seat, voter, _ in self.rows:
            shown, was_blank = self.ballot(voter), CHOSEN if self.is_blank(voter) else ""
            typed = {
                name: sent.fields.get(f"ballot-{seat}-{at}", shown.get(name, "")).strip()
                for at, name in enumerate(self.columns, 1)
            }
            filled = {name: text for name, text in typed.items() if text}
            blank = sent.fields.get(f"blank-{seat}", was_blank)
            if (filled, blank) == (shown, was_blank):
                continue
            ballots.pop(voter, None)
            if filled or blank:
                ballots[voter] = filled if self.cumulative else list(filled)
        self.election["ballots"] = ballots

    def _rows(self) -> Iterator[tuple[str, str, str]]:
        members, ballots = self.meeting.members, part(self.election, "ballots")
        known = {member.id for member in members}
        for at, voter in enumerate(voter for voter in ballots if voter not in known):
            yield f"x{at + 1}", voter, voter
        question = self.meeting.questions[self.position - 1] if self.election else None
        able = set[str]()
        if question:
            there = self.meeting.in_room(question)
            able = {member.id for member in there if member.voting and question.admits(member)}
        for at in self.members.indexes:
            if (member := members[at]).id in able or member.id in ballots:
                yield str(at + 1), member.id, member.name
