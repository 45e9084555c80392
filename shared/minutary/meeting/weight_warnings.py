"""Finds weights and proxies that can be counted, but are probably a mistake."""

from collections.abc import Iterator

from minutary.locales.messages import message
from minutary.meeting.attendance import able_to_vote, all_votes, one_vote_each, weight_of
from minutary.meeting.field_errors import FieldError, FieldPath, listed, quoted
from minutary.meeting.model import CHOICES, Meeting, Member, Question, Vote
from minutary.meeting.tallies import Figures
from minutary.meeting.weights import Figure, exact_sum, written


def weight_warnings(meeting: Meeting) -> Iterator[FieldError]:
    committee, voters = meeting.committee, [member for member in meeting.members if member.voting]
    unweighed = [member.name for member in voters if not member.weight]
    falls_short = committee.total_weight and weight_of(voters) < all_votes(meeting)
    if unweighed and (falls_short or 2 * len(unweighed) < len(voters)):
        text = message(
            "weight.missing",
            'have no "weight", and so count as 1: {names}.',
            names=listed(unweighed),
        )
        yield FieldError(("members",), text, "WEIGHT_MISSING")
    if not (committee.total_weight or one_vote_each(meeting)) and meeting.seats > len(voters):
        text = message(
            "weight.vacant_seats",
            "the vacant seats have no weight, so all the votes are taken to be {total}. If there "
            'are more, give "totalWeight".',
            total=written(all_votes(meeting)),
        )
        yield FieldError(("committee", "seats"), text, "WEIGHT_MISSING")
    if committee.unit and not meeting.weighted:
        text = message("weight.unit_unused", "nobody has a weight, so votes are counted by heads.")
        yield FieldError(("committee", "unit"), text, "WEIGHT_MISSING")


def proxy_warnings(meeting: Meeting) -> Iterator[FieldError]:
    proxies = meeting.proxies
    for index, member in enumerate(meeting.members):
        is_one_word = isinstance(member.proxy, str) and " " not in member.proxy
        if is_one_word and not isinstance(proxies[member.id], Member):
            text = message(
                "proxy.outsider",
                "{name} is no member's id, and is printed as the name of someone from outside.",
                name=quoted(member.proxy),
            )
            yield FieldError(("members", index, "proxy"), text, "PROXY_DOUBTFUL")


def vote_weight_warnings(meeting: Meeting, put: Question, at: FieldPath) -> Iterator[FieldError]:
    for voter, holder in meeting.proxies.items():
        recused = isinstance(holder, Member) and put.votes.get(holder.id) is Vote.RECUSED
        if recused and put.votes.get(voter) in CHOICES:
            text = message(
                "proxy.holder_recused",
                "this vote is counted, though it was cast by {holder}, who is recused.",
                holder=holder.name,
            )
            yield FieldError((*at, "votes", voter), text, "PROXY_DOUBTFUL")
    if one_vote_each(meeting) or not meeting.lists_voters:
        return
    if put.counts is not None:
        yield from _check_totals(meeting, put, Figures.of(put.counts).present, (*at, "counts"))
    elif (election := put.election) and election.was_held and not election.ballots:
        stated = exact_sum(candidate.votes or 0 for candidate in election.candidates)
        yield from _check_totals(meeting, put, stated, (*at, "election", "candidates"))


def _check_totals(
    meeting: Meeting, put: Question, stated: Figure, at: FieldPath
) -> Iterator[FieldError]:
    """Warns of totals that are so small that they may be heads."""
    room, seats = able_to_vote(meeting, put), put.election.seats if put.election else 1
    if stated <= (room.heads or 0) * seats and stated < room.present:
        text = message(
            "counts.look_like_heads",
            "they are taken as weights, and add up to only {stated} of the {present} in the room. "
            "If they are heads, give the weights instead.",
            stated=written(stated),
            present=written(room.present),
        )
        yield FieldError(at, text, "WEIGHT_MISSING")
