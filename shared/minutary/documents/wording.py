"""Chooses the sentences that documents print for outcomes, quorums, majorities and ties."""

from collections.abc import Sequence

from minutary.meeting import Form, Majority, Outcome, Vote
from minutary.meeting.model import MotionKind
from minutary.meeting.readers.language_catalogue import Catalogue

FORMS = {
    Form.IN_PERSON: "in person",
    Form.ABSENTEE: "by absentee ballot",
    Form.MIXED: "in person and by absentee ballot",
}
REMOTE_FORMS = {  # by whether anyone was in the room, and whether anyone sent a ballot
    (False, False): "remotely",
    (True, False): "in person and remotely",
    (False, True): "by absentee ballot and remotely",
    (True, True): "in person, by absentee ballot and remotely",
}
WAYS: dict[bool | str, str] = {  # by a member's `attended`
    True: "attended|present",
    "remote": "attended|remotely",
    "ballot": "attended|by ballot",
    "written_opinion": "attended|by written opinion",
    False: "attended|absent",
}
VOTES: dict[str, str] = {
    Vote.FOR: "For",
    Vote.AGAINST: "Against",
    Vote.ABSTAIN: "Abstained",
    Vote.ABSENT: "Did not vote",
    Vote.NOT_VOTING: "Present, not voting",
    "invalid": "Invalid ballots",
}
MOTIONS = {
    MotionKind.RESOLUTION: "motion|Proposal",
    MotionKind.AMENDMENT: "motion|Amendment",
    MotionKind.DEFER: "motion|Motion to defer",
    MotionKind.PROCEDURAL: "motion|Procedural motion",
}
_OF_PROCEDURE = (
    "The motion was carried.",
    "The motion was carried unanimously.",
    "The motion was lost.",
)
DECISIONS = {  # adopted, adopted unanimously, and rejected
    MotionKind.RESOLUTION: (
        "The resolution was adopted.",
        "The resolution was adopted unanimously.",
        "The proposal was rejected.",
    ),
    MotionKind.AMENDMENT: (
        "The amendment was adopted.",
        "The amendment was adopted unanimously.",
        "The amendment was rejected.",
    ),
    MotionKind.DEFER: _OF_PROCEDURE,
    MotionKind.PROCEDURAL: _OF_PROCEDURE,
}
OUTCOMES = {
    Outcome.NO_QUORUM: "No decision was taken: there was no quorum.",
    Outcome.DEFERRED: "The item was deferred.",
    Outcome.WITHDRAWN: "The item was withdrawn.",
    Outcome.NOTED: "The item was noted.",
}
PARTLY_ADOPTED = "The proposals under this item were adopted in part."
MOTION_OUTCOMES = {
    Outcome.DEFERRED: "The motion was deferred.",
    Outcome.WITHDRAWN: "The motion was withdrawn.",
    Outcome.NOTED: "The motion was noted.",
}
ELECTIONS = {
    "plurality": "{seats} seat, by plurality",
    "cumulative": "{seats} seat, by cumulative voting",
}
WEIGHTED_TURNOUTS = {  # by whether the recused are taken out of the total
    False: "the votes represented were {present} of {seats} ({share})",
    True: "the votes represented were {present} of {seats} ({share}), not counting those recused",
}
QUORUMS = {  # by whether it was met, and whether it is a question's
    (True, False): "A quorum was present: {turnout}.",
    (False, False): "There was no quorum: {turnout}.",
    (True, True): "A quorum was present for this item: {turnout}.",
    (False, True): "There was no quorum for this item: {turnout}.",
}
CASTING_VOTES = {  # by whether the chair is named, and whether the vote was for
    (True, True): "The votes were tied, and the chair, {chair}, gave a casting vote in favour.",
    (True, False): "The votes were tied, and the chair, {chair}, gave a casting vote against.",
    (False, True): "The votes were tied, and the chair gave a casting vote in favour.",
    (False, False): "The votes were tied, and the chair gave a casting vote against.",
}
MAJORITIES = {  # by whether it is an election's; then by whether any recused are in the base
    False: {
        None: "Adoption required {share} {base}.",
        True: "Adoption required {share} {base}, counting the {recused} recused.",
        False: "Adoption required {share} {base}, not counting the {recused} recused.",
    },
    True: {
        None: "Election required {share} {base}.",
        True: "Election required {share} {base}, counting the {recused} recused.",
        False: "Election required {share} {base}, not counting the {recused} recused.",
    },
}
FIXED_MAJORITIES = {  # by whether it is an election's
    False: "Adoption required at least {amount} in favour.",
    True: "Election required at least {amount} in favour.",
}
SHARES_OF = {  # by whether the recused are taken out of the base
    False: "Percentages are {base} ({amount}).",
    True: "Percentages are {base} but those recused ({amount}).",
}
BASES = {
    "cast": "of the votes cast",
    "voted": "of the votes for, against and abstaining",
    "present": "of the members taking part",
    "seats": "of the full membership",
}
WEIGHTED_BASES = BASES | {"present": "of the votes represented", "seats": "of all the votes"}


def turnout(catalogue: Catalogue, present: int, seats: int, without_recused: bool) -> str:
    sentence, members = "{present} of {members} took part", "{seats} member"
    if without_recused:
        sentence = "{present} of {members} took part (not counting those recused)"
        members = "not recused|{seats} member"
    counted = catalogue.say(members, seats, seats=seats)
    return catalogue.say(sentence, present, present=present, members=counted)


def share(catalogue: Catalogue, rule: Majority) -> str:
    if rule.at_least is None:
        return catalogue.say("more than {fraction}", fraction=rule.more_than)
    if rule.at_least == 1:
        return catalogue.say("100%")
    return catalogue.say("at least {fraction}", fraction=rule.at_least)


def outcome(result: Outcome, kind: MotionKind | None, unanimous: bool) -> str:
    """The key of the sentence. `kind` is a motion's, and None for a question's own proposal."""
    adopted, by_all, rejected = DECISIONS[kind or MotionKind.RESOLUTION]
    decided = {Outcome.ADOPTED: by_all if unanimous else adopted, Outcome.REJECTED: rejected}
    return (OUTCOMES | (MOTION_OUTCOMES if kind else {}) | decided)[result]


def invited_for(catalogue: Catalogue, numbers: Sequence[str]) -> str:
    if len(numbers) == 1:
        return catalogue.say("for item {number}", number=numbers[0])
    return catalogue.say("for items {numbers}", numbers=", ".join(numbers))
