"""Finds an election's candidates by their names, whole or short, as members are found."""

import re

from minutary.locales.messages import message
from minutary.meeting.ballots import Ballot, Election
from minutary.meeting.field_errors import quoted
from minutary.meeting.model import Member
from minutary.meeting.roster import Roster

GIVEN_TWICE = message("candidate.given_votes_twice", "a candidate is in it twice. Keep one.")


class Candidates:
    def __init__(self, election: Election, *, by_short_name: bool = True) -> None:
        listed = [Member(name=candidate.name) for candidate in election.candidates]
        self._roster = Roster(listed, by_short_name=by_short_name)

    def matches(self, typed: str) -> list[str]:
        return [candidate.name for candidate in self._roster.matches(typed)]

    def name_of(self, typed: str) -> str:
        """The candidate's name, or the text itself if it fits none. Raises if it fits several."""
        found = self.matches(typed)
        if len(found) > 1:
            raise ValueError(
                message(
                    "candidate.ambiguous",
                    "{name} fits several candidates: {candidates}. Give the full name.",
                    name=quoted(typed),
                    candidates=found[:5],
                )
            )
        return found[0] if found else typed

    def names_in(self, typed: str) -> list[str]:
        """One candidate, or several with commas or semicolons between them."""
        for separator in (r"[;\n]", r"[,;\n]"):
            parts = [*filter(None, map(str.strip, re.split(separator, typed)))]
            if typed not in self.matches(typed) and all(map(self.matches, parts)):
                return list(map(self.name_of, parts))
        return [self.name_of(typed)]

    def with_full_names(self, ballot: Ballot) -> Ballot:
        """Raises `ValueError` for a name that fits several, or a candidate given votes twice."""
        if isinstance(ballot, tuple):
            return tuple(name for typed in ballot for name in self.names_in(typed))
        named = {self.name_of(typed): votes for typed, votes in ballot.items()}
        if len(named) < len(ballot):
            raise ValueError(GIVEN_TWICE)
        return named
