"""Chooses the sentences that documents print for outcomes, quorums, majorities and ties."""

from collections.abc import Sequence

from minutary.meeting import Form, Majority, Outcome, Vote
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
VOTES = {
    Vote.FOR: "For",
    Vote.AGAINST: "Against",
    Vote.ABSTAIN: "Abstained",
    Vote.ABSENT: "Did not vote",
}
OUTCOMES = {
    Outcome.ADOPTED: "The resolution was adopted.",
    Outcome.REJECTED: "The proposal was rejected.",
    Outcome.NO_QUORUM: "No decision was taken: there was no quorum.",
    Outcome.DEFERRED: "The item was deferred.",
    Outcome.WITHDRAWN: "The item was withdrawn.",
    Outcome.NOTED: "The item was noted.",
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
BASES = {
    "cast": "of the votes cast",
    "present": "of the members taking part",
    "seats": "of the full membership",
}


def turnout(catalogue: Catalogue, present: int, seats: int, without_recused: bool) -> str:
    sentence, members = "{present} of {members} took part", "{seats} member"
    if without_recused:
        sentence = "{present} of {members} took part (not counting those recused)"
        members = "not recused|{seats} member"
    counted = catalogue.say(members, seats, seats=seats)
    return catalogue.say(sentence, present, present=present, members=counted)


def majority(catalogue: Catalogue, rule: Majority, recused: int, recused_in_base: bool) -> str:
    if rule.at_least is None:
        share = catalogue.say("more than {fraction}", fraction=rule.more_than)
    elif rule.at_least == 1:
        share = catalogue.say("100%")
    else:
        share = catalogue.say("at least {fraction}", fraction=rule.at_least)
    if not recused:
        sentence = "Adoption required {share} {base}."
    elif recused_in_base:
        sentence = "Adoption required {share} {base}, counting the {recused} recused."
    else:
        sentence = "Adoption required {share} {base}, not counting the {recused} recused."
    return catalogue.say(sentence, share=share, base=catalogue.say(BASES[rule.of]), recused=recused)


def invited_for(catalogue: Catalogue, numbers: Sequence[str]) -> str:
    if len(numbers) == 1:
        return catalogue.say("for item {number}", number=numbers[0])
    return catalogue.say("for items {numbers}", numbers=", ".join(numbers))
