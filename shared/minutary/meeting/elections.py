"""Counts an election's ballots and works out who was elected."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from minutary.meeting.attendance import Attendance, weight_of
from minutary.meeting.ballots import Ballot, Candidate, Election
from minutary.meeting.model import Member
from minutary.meeting.rules import Majority
from minutary.meeting.weights import Figure, as_figure, exact_sum


@dataclass(frozen=True)
class Standing:
    """How one candidate fared."""

    name: str
    votes: Figure
    against: Figure | None
    withheld: Figure | None
    elected: bool
    base: Figure | None = None
    """What the question's own majority is a share of, for this candidate."""


@dataclass(frozen=True)
class ElectionResult:
    standings: tuple[Standing, ...]
    """The most votes first; equals in the order listed."""
    elected: tuple[str, ...]
    """In the order listed."""
    tied: tuple[str, ...]
    """Those who tied across the last seat. None of them is elected."""
    vacant: int
    """Seats that were not filled, for whatever reason."""
    short: tuple[str, ...]
    """Those who came high enough, but missed the question's own majority."""
    invalid: tuple[Member, ...]
    """Those whose ballots spent more than they had."""
    not_voting: tuple[Member, ...]
    """Those who were present and gave no ballot, as far as that is known."""


def count_election(
    election: Election,
    voters: Sequence[Member],
    present: Attendance,
    majority: Majority | None,
    silent: Sequence[Member],
) -> ElectionResult:
    """Counts an election among `voters`, who are those in the room and not recused.

    The `silent` among them are known to have cast no vote.
    """
    given = {voter: election.ballots[voter.id] for voter in voters if voter.id in election.ballots}
    valid = {voter: ballot for voter, ballot in given.items() if _is_valid(ballot, voter, election)}
    votes = _votes(election, valid)
    ahead, tied = _leaders(votes, election.seats) if present.quorum else ([], [])
    short, bases = [], {}
    if majority:
        bases = _bases(election, valid, present, majority)
        short = [name for name in ahead + tied if not majority.reached(votes[name], bases[name])]
    elected = tuple(name for name in ahead if name not in short)
    standings = (
        Standing(
            c.name,
            votes[c.name],
            _figure(c.against),
            _figure(c.withheld),
            c.name in elected,
            bases.get(c.name),
        )
        for c in election.candidates
    )
    return ElectionResult(
        standings=tuple(sorted(standings, key=lambda standing: -standing.votes)),
        elected=elected,
        tied=() if set(tied) <= set(short) else tuple(tied),
        vacant=election.seats - len(elected),
        short=tuple(short),
        invalid=tuple(voter for voter in given if voter not in valid),
        not_voting=tuple((v for v in voters if v not in given) if election.ballots else silent),
    )


def base_from_totals(election: Election, candidate: Candidate, of: str) -> Figure | None:
    """The votes `cast` or `voted` that a candidate is measured by, if the totals tell them."""
    counted = [candidate.against, candidate.withheld] if of == "voted" else [candidate.against]
    if any(amount is not None for amount in counted):
        return exact_sum(amount or 0 for amount in (candidate.votes, *counted))
    if election.seats == 1:
        return exact_sum(each.votes or 0 for each in election.candidates)
    return None


def _is_valid(ballot: Ballot, voter: Member, election: Election) -> bool:
    if isinstance(ballot, tuple):
        return len(ballot) <= election.seats
    return exact_sum(ballot.values()) <= voter.voting_weight * election.seats


def _votes(election: Election, ballots: Mapping[Member, Ballot]) -> dict[str, Figure]:
    received: dict[str, list[Decimal | int]] = {c.name: [c.votes or 0] for c in election.candidates}
    for voter, ballot in ballots.items():
        for name in received.keys() & ballot:
            received[name].append(ballot[name] if isinstance(ballot, dict) else voter.weight or 1)
    return {name: exact_sum(amounts) for name, amounts in received.items()}


def _leaders(votes: Mapping[str, Figure], seats: int) -> tuple[list[str], list[str]]:
    """Those with the most votes who all fit in the seats, and those who tie across the last."""
    ranked = sorted(filter(None, votes.values()), reverse=True)
    first_out = ranked[seats] if len(ranked) > seats else 0
    ahead = [name for name, count in votes.items() if count > first_out]
    contested = first_out and len(ahead) < seats
    return ahead, [name for name, count in votes.items() if contested and count == first_out]


def _bases(
    election: Election, valid: Mapping[Member, Ballot], present: Attendance, majority: Majority
) -> dict[str, Figure]:
    """What each candidate's majority is a share of. A blank ballot is an abstention."""
    if majority.of in ("cast", "voted") and not election.ballots:
        return {
            each.name: base_from_totals(election, each, majority.of) or present.present
            for each in election.candidates
        }
    figures = {
        "cast": weight_of(voter for voter, ballot in valid.items() if not _is_blank(ballot)),
        "voted": weight_of(valid),
        "present": present.present,
        "seats": present.seats,
    }
    return {each.name: figures[majority.of] for each in election.candidates}


def _is_blank(ballot: Ballot) -> bool:
    return not any(ballot.values() if isinstance(ballot, dict) else ballot)


def _figure(amount: Decimal | None) -> Figure | None:
    return None if amount is None else as_figure(amount)
