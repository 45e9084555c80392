"""English."""

import datetime as dt
from collections.abc import Mapping, Sequence

from minutary.meeting import Form, Majority, Outcome, Vote

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
PROTOCOL_TITLE = "Minutes No. {}"
EXTRACT_TITLE = "Extract from minutes No. {}"
FORMS: Mapping[Form, str] = {
    Form.IN_PERSON: "in person",
    Form.ABSENTEE: "by absentee ballot",
    Form.MIXED: "in person and by absentee ballot",
}
VOTES: Mapping[Vote, str] = {
    Vote.FOR: "For",
    Vote.AGAINST: "Against",
    Vote.ABSTAIN: "Abstained",
    Vote.ABSENT: "Did not vote",
}
OUTCOMES: Mapping[Outcome, str] = {
    Outcome.ADOPTED: "The resolution was adopted.",
    Outcome.REJECTED: "The proposal was rejected.",
    Outcome.NO_QUORUM: "No decision was taken: there was no quorum.",
    Outcome.DEFERRED: "The item was deferred.",
    Outcome.WITHDRAWN: "The item was withdrawn.",
    Outcome.NOTED: "The item was noted.",
}
UNANIMOUS = "The resolution was adopted unanimously."
REASON_WITHHELD = "stated in the minutes"
BASES = {
    "cast": "the votes cast",
    "present": "the members taking part",
    "seats": "the full membership",
}


def date(day: dt.date) -> str:
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def plural(count: int, *forms: str) -> str:
    return forms[0] if abs(count) == 1 else forms[-1]


def turnout(present: int, seats: int, without_recused: bool) -> str:
    recused = " (not counting those recused)" if without_recused else ""
    return f"{present} of {seats} {plural(seats, 'member', 'members')} took part{recused}"


def quorum(met: bool, turnout: str, of_question: bool) -> str:
    subject = "A quorum was present" if met else "There was no quorum"
    return f"{subject}{' for this item' if of_question else ''}: {turnout}."


def casting_vote(chair: str, vote: Vote) -> str:
    who = f"the chair, {chair}," if chair else "the chair"
    side = "in favour" if vote is Vote.FOR else "against"
    return f"The votes were tied, and {who} gave a casting vote {side}."


def veto(members: str) -> str:
    return f"The proposal was vetoed by {members.removesuffix('.')}."


def majority(rule: Majority, recused: int, recused_in_base: bool) -> str:
    share = f"more than {rule.more_than}" if rule.at_least is None else f"at least {rule.at_least}"
    if rule.at_least == 1:
        share = "100%"
    counting = "counting" if recused_in_base else "not counting"
    recusals = f", {counting} the {recused} recused" if recused else ""
    return f"Adoption required {share} of {BASES[rule.of]}{recusals}."


def remote_form(in_room: bool, by_ballot: bool) -> str:
    if by_ballot:
        return f"{'in person, ' if in_room else ''}by absentee ballot and remotely"
    return "in person and remotely" if in_room else "remotely"


def invited_for(numbers: Sequence[str]) -> str:
    return f"for {plural(len(numbers), 'item', 'items')} {', '.join(numbers)}"


def earlier_correction(date: str, reason: str) -> str:
    return f"Corrected earlier on {date}. Reason: {reason}"
