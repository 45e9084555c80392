"""Builds the variables that templates print from a meeting and its votes."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from minutary.documents import variables
from minutary.documents.context.attendance import AttendanceWriter, has_long_roll
from minutary.documents.context.figures import FigureWriter
from minutary.documents.context.people import Names
from minutary.documents.context.results import ResultWriter
from minutary.documents.context.votes import NO_VOTES, VoteWriter
from minutary.documents.templating.values import Insert, Link, sentence
from minutary.meeting import (
    Action,
    Correction,
    Kind,
    Meeting,
    Question,
    Verdict,
    arrivals,
    count_votes,
    departures,
)
from minutary.meeting.readers.language_catalogue import load_catalogue
from minutary.meeting.voting import VOTED_ON


class ContextBuilder:
    """Builds one meeting's template variables, worded in its language.

    With `anonymous`, no sentence names who gave a veto or a casting vote.
    """

    def __init__(
        self,
        meeting: Meeting,
        catalogue: bytes | None,
        roll_call: bool = False,
        form_as_stated: bool = False,
        anonymous: bool = False,
    ) -> None:
        self._meeting = meeting
        self._form_as_stated = form_as_stated
        self.catalogue = words = load_catalogue(meeting.language, catalogue)
        self.names = names = Names(meeting, words)
        self.figures = figures = FigureWriter(meeting, words)
        self.attendance = AttendanceWriter(meeting, words, names, figures)
        self._votes = VoteWriter(words, names, figures, self.attendance, roll_call, anonymous)

    def particulars(
        self,
        questions: Iterable[Question],
        earlier: Iterable[Correction] = (),
        present_for: Question | None = None,
    ) -> variables.Meeting:
        """Returns the variable `meeting`.

        It also lists the invitees of `questions`, and the `earlier` corrections. With
        `present_for`, members who were out of the room for that question are listed as absent.
        """
        meeting, names, attendance = self._meeting, self.names, self.attendance
        corrections = tuple(map(self._correction, filter(None, (*earlier, meeting.correction))))
        lists = attendance.lists(present_for)
        return variables.Meeting(
            number=meeting.number,
            date=self._date(meeting.date),
            time=self._time(meeting.time),
            end_time=self._time(meeting.end_time),
            place=meeting.place or "",
            form=meeting.form.value,
            form_text=attendance.form(self._form_as_stated),
            remote_method=meeting.remote_method or "",
            language=meeting.language,
            organization=meeting.organization,
            committee=meeting.committee.name,
            committee_type=meeting.committee.type,
            weighted=self.figures.weighted,
            unit=self.figures.unit,
            chair=names.person(meeting.presiding),
            deputy_chairs=attendance.deputies(),
            secretary=names.person(meeting.secretary),
            certifier=names.person(meeting.certifier or meeting.secretary),
            members=names.people(meeting.members),
            long_roll=has_long_roll(meeting),
            present=lists[True],
            remote=lists["remote"],
            by_ballot=lists["ballot"],
            by_written_opinion=lists["written_opinion"],
            absent=lists[False],
            invited=names.people((*meeting.invited, *attendance.invitees(questions))),
            counters=names.people(meeting.counters),
            ballot_deadline=self._date(meeting.ballot_deadline),
            quorum=attendance.quorum(attendance.whole),
            correction=self._as_one(corrections),
            corrections=corrections,
            extra=meeting.extra,
            committee_extra=meeting.committee.extra,
        )

    def question(
        self,
        question: Question,
        verdict: Verdict,
        decision: str | Insert,
        discussion: str | Insert,
        motions: Sequence[str | Insert] = (),
        dissents: Sequence[str | Insert] = (),
    ) -> variables.Question:
        """`motions` and `dissents` have the text of each, or the slot of its Word file."""
        names, result = self.names, ResultWriter(self._meeting, question, verdict, self._votes)
        own = not result.ends_with_motions
        return variables.Question(
            number=question.number,
            label=label(question),
            title=question.title,
            kind=question.kind.value,
            speaker=names.named(question.speaker) if question.kind is Kind.REGULAR else "",
            chair=names.person(verdict.chair if verdict.chair != self._meeting.presiding else None),
            invited=names.people(question.invited),
            away=names.voters(result.away),
            quorum=result.quorum,
            motions=tuple(result.motions(motions, decision)),
            election=result.election,
            nominees=result.nominees,
            moved_by="" if result.has_main_proposal else names.named(question.moved_by),
            seconded_by="" if result.has_main_proposal else names.named(question.seconded_by),
            votes=result.votes if own else NO_VOTES,
            secret=own and question.secret,
            put_to_vote=verdict.was_put or verdict.outcome in VOTED_ON,
            discussion=discussion,
            decision=decision if own else "",
            outcome=verdict.outcome.value,
            partly=verdict.partly,
            outcome_text=result.outcome_text,
            explanation=result.explanation,
            casting_vote=str(verdict.casting_vote or "") if own and result.votes else "",
            dissents=tuple(
                variables.Dissent(names.member(dissent.member), text)
                for dissent, text in zip(question.dissents, dissents, strict=True)
            ),
            actions=self.actions(question),
            extra=question.extra,
        )

    def agenda_item(self, question: Question, block: Insert) -> variables.AgendaItem:
        verdict = count_votes(self._meeting, question)
        result = ResultWriter(self._meeting, question, verdict, self._votes)
        typed = [motion.decision or "" for motion in question.motions]
        return variables.AgendaItem(
            number=question.number,
            label=label(question),
            title=question.title,
            section=question.section or "",
            speaker=self.names.named(question.speaker),
            link=Link(question.title, block.bookmark),
            block=block,
            arrived=self.names.voters(arrivals(self._meeting, question)),
            left=self.names.voters(departures(self._meeting, question)),
            quorum=result.quorum,
            votes=result.votes,
            motions=tuple(result.motions(typed, question.decision or "")),
            election=result.election,
            outcome=result.verdict.outcome.value,
            partly=result.verdict.partly,
            extra=question.extra,
        )

    def actions(self, question: Question) -> tuple[variables.Action, ...]:
        return tuple(self._action(question.number, action) for action in question.actions)

    def _action(self, number: str, action: Action) -> variables.Action:
        owners = tuple(map(self.names.named, action.owners))
        due = self._date(action.due)
        return variables.Action(number, action.text, variables.listed(owners), due, owners)

    def _correction(self, correction: Correction) -> variables.Correction:
        reason = correction.reason or self.catalogue.say("stated in the minutes")
        return variables.Correction(self._date(correction.date), reason)

    def _as_one(self, corrections: Sequence[variables.Correction]) -> variables.Correction:
        """Merges corrections for a template that prints one: the latest's reason lists the rest."""
        if len(corrections) < 2:
            return corrections[0] if corrections else variables.Correction(variables.Date(), "")
        *earlier, latest = corrections
        phrase = "Corrected earlier on {date}. Reason: {reason}"
        told = (self.catalogue.say(phrase, date=c.date, reason=c.reason) for c in earlier)
        return replace(latest, reason=" ".join(map(sentence, (latest.reason, *told))))

    def _date(self, day: dt.date | str | None) -> variables.Date:
        if not isinstance(day, dt.date):
            return variables.Date(day or "", day or "")
        text, short = self.catalogue.date(day), self.catalogue.date(day, "short date")
        if isinstance(day, dt.datetime):
            text = self.catalogue.say("{date}, {time}", date=text, time=self.catalogue.time(day))
        return variables.Date(text, short, day.isoformat()[:10], self.catalogue.month_name(day))

    def _time(self, time: dt.time | None) -> str:
        return "" if time is None else self.catalogue.time(time)


def roll_calls(items: Iterable[variables.AgendaItem]) -> Iterator[variables.RollCall]:
    """Every vote in which somebody is named, for the annex of a long roll."""
    for item in items:
        title = f"{item.label} {item.title}"
        taken = [(f"{title} — {motion.heading}", motion.votes.tallies) for motion in item.motions]
        if item.election or not item.motions:
            taken.append((title, (item.election or item.votes).tallies))
        for heading, tallies in taken:
            if named := tuple(tally for tally in tallies if tally.named):
                yield variables.RollCall(heading, named)


def label(question: Question) -> str:
    return f"{question.number}." if question.number[-1:].isalnum() else question.number
