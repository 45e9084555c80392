"""Lists what each template must print of a meeting, beyond what the simplest meeting has."""

from collections.abc import Iterable, Iterator

from minutary.documents import variables
from minutary.documents.coverage import Subject
from minutary.documents.templating.template import Template
from minutary.errors import Problem
from minutary.locales.messages import message
from minutary.meeting.model import CHOICES

VOTERS = ("in_favour", "against", "abstained")
ATTENDEES = ("present", "remote", "by_ballot")

ATTACHMENTS = Subject(message("subject.attachments", "the attachments"), ("question.attachments",))
MOTIONS = Subject(message("subject.motions", "the motions"), ("question.motions",))
ELECTION = Subject(message("subject.election", "the election"), ("question.election",))
NOMINEES = Subject(message("subject.nominees", "the candidates"), ("question.nominees",))
MOVER = Subject(message("subject.mover", "who moved the proposal"), ("question.moved_by",))
SECONDER = Subject(message("subject.seconder", "who seconded it"), ("question.seconded_by",))
SECRECY = Subject(
    message("subject.secrecy", "that the ballot was secret"),
    ("question.explanation", "question.secret"),
)
TOTALS = Subject(
    message("subject.totals", "the totals, which the lists of voters don't give"),
    ("question.votes.tallies",),
    beside=VOTERS,
)
NOT_VOTING = Subject(
    message("subject.not_voting", "those who were present and did not vote"),
    ("question.votes.tallies", "question.votes.not_voting"),
    beside=VOTERS,
)
WRITTEN_OPINIONS = Subject(
    message("subject.written_opinions", "those who sent a written opinion"),
    ("meeting.by_written_opinion",),
    beside=ATTENDEES,
)
TURNOUT = Subject(
    message("subject.turnout", "the votes represented, which the list of members doesn't give"),
    ("meeting.quorum",),
    beside=ATTENDEES,
)
SECTIONS = Subject(message("subject.sections", "the agenda's sections"), ("question.section",))
END_TIME = Subject(message("subject.end_time", "when the meeting closed"), ("meeting.end_time",))
ROLL_CALLS = Subject(
    message("subject.roll_calls", "the annex that says how each voted"), ("roll_calls",)
)


def of_block(meeting: variables.Meeting, question: variables.Question) -> Iterator[Subject]:
    wanted = {
        MOTIONS: question.motions,
        ELECTION: question.election,
        NOMINEES: question.nominees,
        ATTACHMENTS: question.attachments,
    }
    yield from filter(wanted.get, wanted)
    yield from _of_a_vote(meeting, question)
    for motion in question.motions:
        yield from _of_a_vote(meeting, motion)
    yield from _deadlines_in_words(question.actions)


def _of_particulars(meeting: variables.Meeting) -> Iterator[Subject]:
    if meeting.weighted or not meeting.members:
        yield TURNOUT
    if meeting.by_written_opinion:
        yield WRITTEN_OPINIONS
    listed = (*meeting.present, *meeting.remote, *meeting.by_ballot, *meeting.by_written_opinion)
    if noted := next((person for person in listed if person.note), None):
        yield Subject(
            message("subject.notes", "proxies, arrivals, departures and who has no vote"),
            ("person.note", "meeting.long_roll"),
            beside=ATTENDEES,
            text=noted.note,
        )


def of_document(context: variables.ExtractContext | variables.ProtocolContext) -> Iterator[Subject]:
    yield from _of_particulars(context.meeting)
    if isinstance(context, variables.ExtractContext):
        return
    if context.meeting.end_time:
        yield END_TIME
    if context.roll_calls and context.meeting.weighted:
        yield ROLL_CALLS
    if any(question.section for question in context.questions):
        yield SECTIONS
    yield from _deadlines_in_words(context.actions)


def unprinted_roll_calls(template: Template, context: variables.ProtocolContext) -> list[Problem]:
    """Only a warning, since release 1.0.0 printed a long roll without weights on this template."""
    if not (context.roll_calls and ROLL_CALLS.is_left_out_of(template, "")):
        return []
    text = message(
        "template.protocol_hides_roll_calls",
        "With so many members, a question's block names no voters, and the protocol's template has "
        "no annex for them. Print roll_calls in protocol.docx.",
    )
    return [Problem(code="NOT_PRINTED", message=text)]


def _deadlines_in_words(actions: Iterable[variables.Action]) -> Iterator[Subject]:
    """A template that prints a date by its parts would print nothing of these."""
    if words := next(
        (each.due.text for each in actions if each.due.text.strip() and not each.due.iso), None
    ):
        name = message("subject.deadline", "a deadline in words")
        yield Subject(
            name, (), beside=("due",), text=words.strip().splitlines()[0], advice="action.due"
        )


def _of_a_vote(
    meeting: variables.Meeting, put: variables.Question | variables.Motion
) -> Iterator[Subject]:
    votes = put.votes
    named = len(votes.in_favour) + len(votes.against) + len(votes.abstained)
    counted = sum(tally.number for tally in votes.tallies if tally.vote in CHOICES)
    wanted = {
        SECRECY: put.secret,
        MOVER: put.moved_by,
        SECONDER: put.seconded_by,
        TOTALS: votes and (meeting.weighted or named != counted),
        NOT_VOTING: votes.not_voting,
    }
    return filter(wanted.get, wanted)
