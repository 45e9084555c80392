"""Finds contradictions in how a question or a motion was voted on, and in what came of it."""

from collections.abc import Iterator

from minutary.locales.messages import message, plural
from minutary.meeting.attendance import able_to_vote, one_vote_each
from minutary.meeting.ballots import Counts
from minutary.meeting.field_errors import FieldError, FieldPath
from minutary.meeting.model import (
    STANDING_ASIDE,
    Kind,
    Meeting,
    Motion,
    MotionKind,
    Outcome,
    Question,
    Vote,
    has_choices,
)
from minutary.meeting.tallies import Figures
from minutary.meeting.voting import Verdict, count_votes
from minutary.meeting.weights import as_figure, written

DECIDED = ("adopted", "rejected")
NOT_YET_VOTED = frozenset(
    {"question.no_votes_or_outcome", "motion.no_votes_or_outcome", "election.not_held"}
)
"""The ids of the errors that every meeting has until it is held."""


def proposals(question: Question, at: FieldPath) -> Iterator[tuple[Question, FieldPath]]:
    """Each motion that has a vote or an outcome, as a question of its own; then the question."""
    for index, motion in enumerate(question.motions):
        if _was_taken(motion):
            yield question.as_put(motion), (*at, "motions", index)
    yield question, at


def vote_errors(meeting: Meeting, question: Question, at: FieldPath) -> Iterator[FieldError]:
    """The errors that hold under any voting rules."""
    yield from secrecy_errors(question, at)
    for put, place in proposals(question, at):
        if put.counts is not None:
            yield from _check_counts(meeting, put, put.counts, (*place, "counts"))
    for index, motion in enumerate(question.motions):
        if motion.kind is MotionKind.DEFER and motion.outcome == "deferred":
            text = message(
                "motion.defer_deferred",
                'this is the outcome of the motion itself. If it carried, write "adopted".',
            )
            yield FieldError((*at, "motions", index, "outcome"), text)
    only_motions = question.motions and not (question.has_votes or question.election)
    if only_motions and Vote.NOT_VOTING in question.votes.values():
        text = message(
            "motion.not_voting_misplaced",
            'the question has no vote of its own. Put "not_voting" in the votes of each motion '
            "that it applies to.",
        )
        yield FieldError((*at, "votes"), text)
    if not may_be_deferred(question):
        yield from _check_all_were_taken(meeting, question, at)
    if question.outcome not in DECIDED and not question.motions:
        yield from _check_outcome(meeting, question, at)


def vote_rule_errors(meeting: Meeting, question: Question, at: FieldPath) -> Iterator[FieldError]:
    """The errors that depend on an outcome, and so on the committee type's rules."""
    taken = list(proposals(question, at))
    if may_be_deferred(question):
        if (carried := _carried_deferral(question, count_votes(meeting, question))) is None:
            yield from _check_all_were_taken(meeting, question, at)
        else:
            yield from _check_nothing_followed(question, carried, at)
            taken = [(put, place) for put, place in taken[:-1] if int(place[-1]) <= carried]
    for put, place in taken:
        if invalid := list(_check_casting_vote(meeting, put, place)):
            yield from invalid
        elif put.outcome in DECIDED or question.motions:
            yield from _check_outcome(meeting, put, place)


def secrecy_errors(question: Question, at: FieldPath) -> Iterator[FieldError]:
    """Finds a voter's choice in a secret ballot. A meeting that has one must not be stored."""
    election = question.election
    places: list[FieldPath] = []
    if question.secret and has_choices(question.votes):
        places.append(("votes",))
    if question.secret and election and election.ballots:
        places.append(("election", "ballots"))
    for index, motion in enumerate(question.motions):
        if (motion.secret or question.secret_in_its_motions) and has_choices(motion.votes):
            places.append(("motions", index, "votes"))
    for place in places:
        text = message(
            "secret.has_names",
            'a secret ballot keeps no voter\'s choice. Give the totals alone, in "counts" or in '
            'each candidate\'s "votes"; or remove "secret".',
        )
        yield FieldError((*at, *place), text)


def _was_taken(proposal: Question | Motion) -> bool:
    voted = not STANDING_ASIDE.issuperset(proposal.votes.values())
    return voted or proposal.counts is not None or proposal.outcome is not None


def may_be_deferred(question: Question) -> bool:
    return any(m.kind is MotionKind.DEFER and _was_taken(m) for m in question.motions)


def _carried_deferral(question: Question, verdict: Verdict) -> int | None:
    for index, (motion, taken) in enumerate(zip(question.motions, verdict.motions, strict=True)):
        if motion.kind is MotionKind.DEFER and taken.outcome is Outcome.ADOPTED:
            return index
    return None


def _check_all_were_taken(
    meeting: Meeting, question: Question, at: FieldPath
) -> Iterator[FieldError]:
    for index, motion in enumerate(question.motions):
        if not _was_taken(motion):
            text = message(
                "motion.no_votes_or_outcome",
                "it has neither votes nor an outcome. Add votes, or an outcome: adopted, rejected "
                "or withdrawn.",
            )
            yield FieldError((*at, "motions", index), text)
    if question.kind is Kind.PRKK or question.election or not question.has_own_resolution:
        return
    by_name = (
        question.votes
        and not question.motions
        and (meeting.lists_voters or not meeting.represented)
    )
    if not (question.has_votes or question.outcome or by_name):
        text = message(
            "question.no_votes_or_outcome",
            "it has neither votes nor an outcome. Add votes, or an outcome: adopted, rejected, "
            "deferred, withdrawn or noted.",
        )
        yield FieldError(at, text)


def _check_nothing_followed(
    question: Question, carried: int, at: FieldPath
) -> Iterator[FieldError]:
    later: list[tuple[Question | Motion, FieldPath]] = [
        (motion, (*at, "motions", index))
        for index, motion in enumerate(question.motions)
        if index > carried
    ]
    for proposal, place in [*later, (question, at)]:
        allowed = (None, "deferred") if proposal is question else (None, "deferred", "withdrawn")
        given = {
            "votes": not STANDING_ASIDE.issuperset(proposal.votes.values()),
            "counts": proposal.counts is not None,
            "outcome": proposal.outcome not in allowed,
            "election": proposal is question and question.election and question.election.was_held,
        }
        for key in filter(given.get, given):
            text = message(
                "motion.vote_after_deferral",
                "motion {number} deferred the question, so this was never put. Remove it, or "
                "correct that motion's votes.",
                number=carried + 1,
            )
            yield FieldError((*place, key), text)


def _check_counts(
    meeting: Meeting, put: Question, counts: Counts, at: FieldPath
) -> Iterator[FieldError]:
    stated, most = Figures.of(counts).present, able_to_vote(meeting, put).present
    text: str
    if not STANDING_ASIDE.issuperset(put.votes.values()):
        text = message(
            "counts.beside_votes",
            'the votes are also given by name. Keep one of the two; beside "counts", "votes" may '
            "only say who was recused or absent.",
        )
    elif not stated:
        text = message("counts.empty", "they are all 0. Give the votes for and against.")
    elif one_vote_each(meeting) and any(as_figure(amount) % 1 for _, amount in counts):
        text = not_whole_votes()
    elif stated > most:
        text = message(
            "counts.over_present",
            "they add up to {stated}, but those who could vote on this had only {present}.",
            stated=written(stated),
            present=written(most),
        )
    else:
        return
    yield FieldError(at, text)


def not_whole_votes() -> str:
    return message("counts.not_whole", "each member has one vote, so give whole numbers.")


def _check_casting_vote(meeting: Meeting, put: Question, at: FieldPath) -> Iterator[FieldError]:
    if not put.casting_vote:
        return
    verdict = count_votes(meeting, put)
    if not (verdict.tied and verdict.quorum) or verdict.casting_vote:
        return
    if not verdict.chair:
        text = message(
            "casting_vote.no_chair",
            "this question has no chair to give it: a chair who is recused or absent has "
            'no casting vote. Name whoever presided in the question\'s "chair".',
        )
    elif verdict.tally and not verdict.weights:
        text = plural(
            "casting_vote.short_of_majority",
            "a casting vote makes {count} vote for, which is still short of this question's "
            "majority. Remove it, or correct the votes or the majority.",
            "a casting vote makes {count} votes for, which is still short of this question's "
            "majority. Remove it, or correct the votes or the majority.",
            verdict.tally.for_ + 1,
        )
    else:
        text = message(
            "casting_vote.weight_short_of_majority",
            "with one more vote, the weight for is still short of this question's majority. "
            "Remove it, or correct the votes or the majority.",
        )
    yield FieldError((*at, "castingVote"), text)


def _check_outcome(meeting: Meeting, put: Question, at: FieldPath) -> Iterator[FieldError]:
    """Checks a stated outcome against the votes: its own, its election's, or its resolutions'."""
    held = put.election and put.election.was_held
    if not (put.outcome and (put.counted or held or not put.has_own_resolution)):
        return
    verdict = count_votes(meeting, put)
    if put.outcome not in (verdict.outcome, verdict.own_outcome):
        text = message(
            "question.outcome_contradicts_votes",
            'it says "{stated}", but the votes give "{counted}". Keep one.',
            stated=put.outcome,
            counted=verdict.outcome,
        )
        yield FieldError((*at, "outcome"), text)
