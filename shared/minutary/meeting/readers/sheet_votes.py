"""What was read from a vote sheet."""

from dataclasses import dataclass, field

from minutary.errors import Problem
from minutary.meeting.ballots import Ballot
from minutary.meeting.model import Member, Vote


@dataclass
class SheetVotes:
    file: str | None = None
    votes: dict[int, dict[str, Vote]] = field(default_factory=dict)
    """By member id, under the question's index."""
    motions: dict[tuple[int, int], dict[str, Vote]] = field(default_factory=dict)
    """By member id, under the indexes of the question and of its motion."""
    ballots: dict[int, dict[str, Ballot]] = field(default_factory=dict)
    """By member id, under the index of the election's question."""
    members: tuple[Member, ...] | None = None
    """The meeting's members, if the sheet lists them or tells more of them."""
    lines: dict[int, int] = field(default_factory=dict)
    """The row of each member whom the sheet lists, by the member's index."""
    voters: set[str] = field(default_factory=set)
    """The ids of the members whom the table names."""
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    @property
    def count(self) -> int:
        tables = (self.votes, self.motions, self.ballots)
        return sum(len(given) for table in tables for given in table.values())
