"""Checks that those who vote, preside or dissent are members who could do so."""

from collections.abc import Iterator, Mapping

from minutary.locales.messages import followed_by, message
from minutary.meeting.field_errors import FieldError, FieldPath, suggestion
from minutary.meeting.model import CHOICES, Meeting, Member, Question, Vote, stay_of
from minutary.meeting.roster import not_a_member

_MAX_SUGGESTIONS = 50


class VoterChecks:
    def __init__(self, meeting: Meeting) -> None:
        self._meeting, self._places, self._proxies = meeting, meeting.places, meeting.proxies
        self._by_id = {member.id: member for member in meeting.members}
        self._suggestions: dict[str, str] = {}

    def check_question(self, question: Question, at: FieldPath) -> Iterator[FieldError]:
        yield from self._check_votes(question, question.votes, (*at, "votes"))
        for index, motion in enumerate(question.motions):
            place = (*at, "motions", index, "votes")
            yield from self._check_votes(question.as_put(motion), motion.votes, place)
            if not question.has_votes:
                yield from self._check_recusals(question, motion.votes, place)
        if election := question.election:
            cast, place = dict.fromkeys(election.ballots, Vote.FOR), (*at, "election", "ballots")
            yield from self._check_votes(question, cast, place)
            yield from self._check_recusals(question, cast, place)
        if question.chair and (text := self._cannot_preside(question.chair)):
            yield FieldError((*at, "chair"), text)
        for index, dissent in enumerate(question.dissents):
            if dissent.member not in self._by_id:
                yield FieldError((*at, "dissents", index), self._unknown(dissent.member))

    def _check_votes(
        self, question: Question, votes: Mapping[str, Vote], at: FieldPath
    ) -> Iterator[FieldError]:
        room = {member.id for member in self._meeting.in_room(question)}
        for voter, vote in votes.items():
            if not (member := self._by_id.get(voter)):
                yield FieldError((*at, voter), self._unknown(voter))
            elif voter not in room and vote is not Vote.ABSENT:
                yield FieldError((*at, voter), self._why_out(member, question))
            elif not member.voting and vote in CHOICES:
                text = message(
                    "member.has_no_vote",
                    '{name} has "voting: false" and could not vote. Correct one of the two.',
                    name=member.name,
                )
                yield FieldError((*at, voter), text)

    def _check_recusals(
        self, question: Question, votes: Mapping[str, Vote], at: FieldPath
    ) -> Iterator[FieldError]:
        """Finds votes from those whom the question itself keeps from voting."""
        barred = (Vote.RECUSED, Vote.NOT_VOTING) if at[-1] == "ballots" else (Vote.RECUSED,)
        for voter, vote in votes.items():
            mark = question.votes.get(voter)
            if vote in CHOICES and mark in barred and voter in self._by_id:
                yield FieldError((*at, voter), _marked(self._by_id[voter], mark))

    def _why_out(self, member: Member, question: Question) -> str:
        if not member.attended:
            return message(
                "member.absent_but_voted",
                '{name} has "attended: false" and could not vote. Correct one of the two.',
                name=member.name,
            )
        if not question.had_in_room(member):
            return _marked(member, Vote.ABSENT)
        holder = self._proxies.get(member.id)
        if holder and self._places[question.number] in stay_of(member, self._places):
            return message(
                "proxy.holder_out_of_room",
                "{name} is represented by {holder}, who was out of the room. Remove this vote.",
                name=member.name,
                holder=holder.name,
            )
        return message(
            "member.out_of_room",
            '{name} was out of the room for this question, by "joinedAt" or "leftAfter", and could '
            "not vote. Correct one of the two.",
            name=member.name,
        )

    def _cannot_preside(self, member_id: str) -> str | None:
        if not (member := self._by_id.get(member_id)):
            return self._unknown(member_id)
        if not member.attended:
            return message(
                "member.absent_but_presided",
                '{name} has "attended: false" and could not preside. Correct one of the two.',
                name=member.name,
            )
        return None if member.can_preside else not_there_to_preside(member.name)

    def _unknown(self, member_id: str) -> str:
        if member_id not in self._suggestions and len(self._suggestions) < _MAX_SUGGESTIONS:
            names = (member.name for member in self._by_id.values())
            self._suggestions[member_id] = suggestion(member_id, [*self._by_id, *names])
        advice = self._suggestions.get(member_id) or message(
            "member.give_id_or_name", "Give a member's id or name."
        )
        return followed_by(not_a_member(member_id), advice)


def not_there_to_preside(name: str) -> str:
    return message(
        "chair.not_in_person",
        "{name} is listed among the members as not there in person, and could not preside.",
        name=name,
    )


def _marked(member: Member, mark: Vote | None) -> str:
    return message(
        "member.marked_but_voted",
        '{name} is "{mark}" in the question\'s own votes, and could not vote here. Correct one of '
        "the two.",
        name=member.name,
        mark=mark,
    )
