"""The models of votes that are not a roll call: bare counts, and elections."""

from decimal import Decimal
from typing import Literal

from pydantic import Field, PositiveInt

from minutary.meeting.weights import Amount
from minutary.serialization.base_model import Model

Ballot = tuple[str, ...] | dict[str, Amount]
"""The candidates chosen; in a cumulative election, the votes given to each."""


class Counts(Model):
    """A vote's totals, without names. In a weighted committee they are sums of weights."""

    for_: Amount = Field(default=Decimal(0), alias="for")
    """Votes for."""
    against: Amount = Decimal(0)
    """Votes against."""
    abstain: Amount = Decimal(0)
    """Abstentions."""
    not_voting: Amount = Decimal(0)
    """Present, and cast no vote. So is anyone in the room whom the counts leave over."""
    invalid: Amount = Decimal(0)
    """Spoilt ballots."""


class Candidate(Model):
    """A candidate, or an option. A name alone may stand for the whole entry."""

    name: str
    """The name, as it is printed."""
    votes: Amount | None = None
    """The votes received, where the ballots are not listed."""
    against: Amount | None = None
    """The votes against this candidate."""
    withheld: Amount | None = None
    """The votes withheld from this candidate."""


class Election(Model):
    """An election, or a choice among options."""

    seats: PositiveInt = 1
    """How many are to be elected."""
    method: Literal["plurality", "cumulative"] = "plurality"
    """`plurality`: each name gets the voter's weight. `cumulative`: weight × seats is spread."""
    candidates: tuple[Candidate, ...]
    """Names; or, with no ballots, each with the votes received."""
    ballots: dict[str, Ballot] = Field(default_factory=dict)
    """By member: a list of names, or for `cumulative` the votes given to each name."""

    @property
    def was_held(self) -> bool:
        return bool(self.ballots) or any(each.votes is not None for each in self.candidates)
