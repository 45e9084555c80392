"""Finds what is contradictory or doubtful in an election."""

from collections.abc import Iterator

from minutary.locales.messages import message
from minutary.meeting.attendance import able_to_vote, one_vote_each, weight_of
from minutary.meeting.ballots import Ballot, Election
from minutary.meeting.elections import ElectionResult, base_from_totals
from minutary.meeting.field_errors import FieldError, FieldPath, listed, quoted, repeats
from minutary.meeting.model import Meeting, Question, Vote, has_choices
from minutary.meeting.synonyms import fold
from minutary.meeting.vote_checks import DECIDED, may_be_deferred, not_whole_votes
from minutary.meeting.voting import count_votes
from minutary.meeting.weights import Figure, exact_sum, written


def election_errors(meeting: Meeting, question: Question, at: FieldPath) -> Iterator[FieldError]:
    """The errors that hold under any voting rules."""
    if not (election := question.election):
        return
    given = {
        "votes": has_choices(question.votes),
        "counts": question.counts is not None,
        "castingVote": question.casting_vote,
    }
    for key in filter(given.get, given):
        text = message(
            "election.beside_vote",
            "an election is decided by its ballots or its candidates' votes alone. Remove this, "
            "or put it in a motion.",
        )
        yield FieldError((*at, key), text)
    place = (*at, "election")
    yield from _check_candidates(election, (*place, "candidates"))
    names = {candidate.name for candidate in election.candidates}
    for voter, ballot in election.ballots.items():
        if problem := _ballot_error(ballot, names, election):
            yield FieldError((*place, "ballots", voter), problem)
    if election.was_held and not election.ballots:
        silent = (m for m in meeting.members if question.votes.get(m.id) is Vote.NOT_VOTING)
        present = able_to_vote(meeting, question).present - weight_of(silent)
        yield from _check_totals(election, present, one_vote_each(meeting), (*place, "candidates"))
        yield from _check_majority(question, election, (*at, "majority"))
    if not may_be_deferred(question):
        yield from _check_held(question, election, place)


def election_rule_errors(
    meeting: Meeting, question: Question, at: FieldPath
) -> Iterator[FieldError]:
    """Requires the election's votes, where a motion to defer it did not carry."""
    election = question.election if may_be_deferred(question) else None
    if election and count_votes(meeting, question).outcome != "deferred":
        yield from _check_held(question, election, (*at, "election"))


def election_warnings(
    question: Question, result: ElectionResult, at: FieldPath
) -> Iterator[FieldError]:
    for voter in result.invalid:
        text = message(
            "ballot.invalid",
            "the ballot of {name} gives more votes than the voter has, so it is invalid. It "
            "counts as present, and for no candidate.",
            name=voter.name,
        )
        yield FieldError((*at, "election", "ballots", voter.id), text, "BALLOT_INVALID")
    if silent := [voter.name for voter in result.not_voting if voter.id not in question.votes]:
        text = message(
            "ballot.missing",
            "were in the room but gave no ballot, and so counted as not voting: {names}.",
            names=listed(silent),
        )
        yield FieldError((*at, "election", "ballots"), text, "VOTE_MISSING")
    for standing in result.standings if not question.majority else ():
        if standing.elected and (standing.against or 0) >= standing.votes:
            text = message(
                "election.elected_despite_against",
                "{name} has no more votes for than against, and is elected all the same. If a "
                'candidate needs a majority, give the question its own "majority".',
                name=standing.name,
            )
            yield FieldError((*at, "election"), text, "OUTCOME_WITHOUT_MAJORITY")


def _check_held(question: Question, election: Election, at: FieldPath) -> Iterator[FieldError]:
    if not election.was_held and question.outcome in (None, *DECIDED):
        text = message(
            "election.not_held",
            'nobody voted in it. Add "ballots", or each candidate\'s "votes"; or give the '
            "question an outcome: deferred or withdrawn.",
        )
        yield FieldError(at, text)


def _check_candidates(election: Election, at: FieldPath) -> Iterator[FieldError]:
    candidates = election.candidates
    if not candidates:
        yield FieldError(at, message("election.no_candidates", "there are none. List them."))
    for index, first in repeats(fold(candidate.name) for candidate in candidates):
        text = message(
            "candidate.repeated",
            "entry {entry} is also {name}. Give each candidate a name of their own.",
            entry=first + 1,
            name=quoted(candidates[index].name),
        )
        yield FieldError((*at, index), text)
    totals = [(each.votes, each.against, each.withheld) != (None,) * 3 for each in candidates]
    for index, candidate in enumerate(candidates if any(totals) else ()):
        if election.ballots and totals[index]:
            text = message(
                "candidate.totals_beside_ballots",
                "the ballots are listed too. Keep either them or the candidates' totals.",
            )
            yield FieldError((*at, index), text)
        elif not election.ballots and candidate.votes is None:
            text = message(
                "candidate.votes_missing", 'give every candidate "votes", with 0 for none.'
            )
            yield FieldError((*at, index, "votes"), text)


def _ballot_error(ballot: Ballot, candidates: set[str], election: Election) -> str | None:
    if unknown := [name for name in ballot if name not in candidates]:
        return message(
            "ballot.unknown_candidate",
            "{name} is not among the candidates.",
            name=quoted(unknown[0]),
        )
    if ballot and isinstance(ballot, dict) and election.method == "plurality":
        return message(
            "ballot.not_a_list",
            'list the names alone. To spread votes among them, add "method: cumulative".',
        )
    if ballot and isinstance(ballot, tuple) and election.method == "cumulative":
        return message(
            "ballot.not_spread", "a cumulative ballot gives each name its number of votes."
        )
    if len(set(ballot)) < len(ballot):
        return message("ballot.name_repeated", "it names a candidate twice. Keep one.")
    return None


def _check_totals(
    election: Election, present: Figure, by_heads: bool, at: FieldPath
) -> Iterator[FieldError]:
    most = present * election.seats
    for index, each in enumerate(election.candidates):
        amounts = [amount or 0 for amount in (each.votes, each.against, each.withheld)]
        limit = present if election.method == "plurality" else most
        if (stated := exact_sum(amounts)) > limit:
            yield FieldError((*at, index), _too_many(stated, limit))
            return
        if by_heads and election.method == "plurality" and any(n % 1 for n in amounts):
            yield FieldError((*at, index), not_whole_votes())
    # Candidates with votes against were each put to the vote, so a voter could back them all.
    separately = election.method == "plurality" and all(
        each.against is not None for each in election.candidates
    )
    stated = exact_sum(each.votes or 0 for each in election.candidates)
    if stated > most and not separately:
        yield FieldError(at, _too_many(stated, most))


def _too_many(stated: Figure, most: Figure) -> str:
    return message(
        "election.over_present",
        "the votes add up to {stated}, but those who could vote had only {most} to give.",
        stated=written(stated),
        most=written(most),
    )


def _check_majority(question: Question, election: Election, at: FieldPath) -> Iterator[FieldError]:
    rule = question.majority
    if not rule or rule.count or rule.of not in ("cast", "voted"):
        return
    if any(base_from_totals(election, each, rule.of) is None for each in election.candidates):
        text = message(
            "election.base_unknown",
            'the totals do not tell how many votes were "{base}". Give each candidate "against", '
            'with 0 for none, or make it a majority "of: present".',
            base=rule.of,
        )
        yield FieldError(at, text)
