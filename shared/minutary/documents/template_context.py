"""Builds the variables that templates print from a meeting and its votes."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from minutary.documents import variables, wording
from minutary.documents.short_names import short_forms
from minutary.documents.templating.values import Insert, Link, sentence
from minutary.meeting import (
    Correction,
    Form,
    Kind,
    Meeting,
    Member,
    Outcome,
    Person,
    Question,
    Verdict,
    Vote,
    count_attendance,
    count_votes,
)
from minutary.meeting.readers.language_catalogue import load_catalogue

VOTED_ON = {Outcome.ADOPTED, Outcome.REJECTED, Outcome.VETOED}


class ContextBuilder:
    """Builds one meeting's template variables, worded in its language."""

    def __init__(
        self,
        meeting: Meeting,
        catalogue: bytes | None,
        roll_call: bool = False,
        form_as_stated: bool = False,
    ) -> None:
        self._meeting = meeting
        self._roll_call = roll_call
        self._form_as_stated = form_as_stated
        self.catalogue = load_catalogue(meeting.language, catalogue)
        forms = Counter(short_forms(member.name) for member in meeting.members)
        self._namesakes = {form for form, count in forms.items() if count > 1}
        self._members = {m.name: m for m in meeting.members} | {m.id: m for m in meeting.members}

    def particulars(
        self, questions: Iterable[Question], earlier: Iterable[Correction] = ()
    ) -> variables.Meeting:
        """Returns the variable `meeting`.

        It also lists the invitees of `questions`, and the `earlier` corrections.
        """
        meeting = self._meeting
        corrections = tuple(map(self._correction, filter(None, (*earlier, meeting.correction))))
        turnout = count_attendance(meeting)
        return variables.Meeting(
            number=meeting.number,
            date=self._date(meeting.date),
            time="" if meeting.time is None else self.catalogue.time(meeting.time),
            place=meeting.place or "",
            form=meeting.form.value,
            form_text=self._form(),
            remote_method=meeting.remote_method or "",
            language=meeting.language,
            organization=meeting.organization,
            committee=meeting.committee.name,
            committee_type=meeting.committee.type,
            chair=self._person(meeting.presiding),
            secretary=self._person(meeting.secretary),
            certifier=self._person(meeting.certifier or meeting.secretary),
            members=self._people(meeting.members),
            present=self._who_attended(True),
            remote=self._who_attended("remote"),
            by_ballot=self._who_attended("ballot"),
            absent=self._who_attended(False),
            invited=self._people((*meeting.invited, *self._invitees(questions))),
            counters=self._people(meeting.counters),
            ballot_deadline=self._date(meeting.ballot_deadline),
            quorum=self._quorum(turnout.quorum, turnout.present, turnout.seats, of_question=False),
            correction=self._as_one(corrections),
            corrections=corrections,
            extra=meeting.extra,
            committee_extra=meeting.committee.extra,
        )

    def question(
        self, question: Question, decision: str | Insert, discussion: str | Insert
    ) -> variables.Question:
        verdict = count_votes(self._meeting, question)
        # A PRKK question's own file says who reported, how the vote went and what came of it.
        own = question.kind is Kind.REGULAR
        return variables.Question(
            number=question.number,
            label=label(question),
            title=question.title,
            kind=question.kind.value,
            speaker=self._named(question.speaker) if own else "",
            chair=self._person(verdict.chair if verdict.chair != self._meeting.presiding else None),
            invited=self._people(question.invited),
            quorum=self._quorum(verdict.quorum, verdict.present, verdict.seats, of_question=True),
            votes=self._votes(verdict) if own else NO_VOTES,
            put_to_vote=verdict.tally is not None or verdict.outcome in VOTED_ON,
            discussion=discussion,
            decision=decision,
            outcome=verdict.outcome.value,
            outcome_text=self._outcome(verdict) if own else "",
            explanation=" ".join(self._explanation(question, verdict)) if own else "",
            casting_vote=verdict.casting_vote.value if own and verdict.casting_vote else "",
            dissents=tuple(
                variables.Dissent(self._member(dissent.member), dissent.text)
                for dissent in question.dissents
            ),
            actions=self.actions(question),
            extra=question.extra,
        )

    def agenda_item(self, question: Question, block: Insert) -> variables.AgendaItem:
        return variables.AgendaItem(
            number=question.number,
            label=label(question),
            title=question.title,
            speaker=self._named(question.speaker),
            link=Link(question.title, block.bookmark),
            block=block,
            outcome=count_votes(self._meeting, question).outcome.value,
            extra=question.extra,
        )

    def actions(self, question: Question) -> tuple[variables.Action, ...]:
        return tuple(
            variables.Action(
                question.number, item.text, self._named(item.owner), self._date(item.due)
            )
            for item in question.actions
        )

    def _votes(self, verdict: Verdict) -> variables.Votes:
        people = {vote: self._people(members) for vote, members in verdict.members.items()}
        counted = {vote: people[vote] for vote in (Vote.FOR, Vote.AGAINST, Vote.ABSTAIN)}
        if left := [member for member in verdict.members[Vote.ABSENT] if member.attended]:
            counted[Vote.ABSENT] = self._people(left)
        return variables.Votes(
            in_favour=people[Vote.FOR],
            against=people[Vote.AGAINST],
            abstained=people[Vote.ABSTAIN],
            recused=people[Vote.RECUSED],
            absent=people[Vote.ABSENT],
            tallies=tuple(self._tally(*pair) for pair in counted.items()) if verdict.tally else (),
            unanimous=verdict.unanimous,
        )

    def _tally(self, vote: Vote, voters: variables.People) -> variables.Tally:
        named = voters if self._roll_call or vote is not Vote.FOR else NOBODY
        return variables.Tally(
            vote.value, self.catalogue.say(wording.VOTES[vote]), len(voters), named
        )

    def _outcome(self, verdict: Verdict) -> str:
        if verdict.vetoed_by:
            members = self._people(verdict.vetoed_by)
            return self.catalogue.say("The proposal was vetoed by {members}.", members=members)
        if verdict.unanimous:
            return self.catalogue.say("The resolution was adopted unanimously.")
        return self.catalogue.say(wording.OUTCOMES[verdict.outcome])

    def _explanation(self, question: Question, verdict: Verdict) -> Iterable[str]:
        """Yields the sentences that explain an outcome where the counts alone don't."""
        if verdict.outcome is Outcome.NO_QUORUM:
            turnout = self._turnout(verdict.present, verdict.seats)
            yield f"{turnout[0].upper()}{turnout[1:]}."
        elif _needs_its_majority_stated(question, verdict):
            rule = verdict.majority
            recused = 0 if rule.of == "cast" else len(verdict.members[Vote.RECUSED])
            in_base = rule.of == "seats" and verdict.seats == self._meeting.seats
            yield wording.majority(self.catalogue, rule, recused, in_base)
        if verdict.casting_vote:
            chair = self._person(verdict.chair).listed
            phrase = wording.CASTING_VOTES[bool(chair), verdict.casting_vote is Vote.FOR]
            yield self.catalogue.say(phrase, chair=chair)

    def _form(self) -> str:
        """The form as stated, widened to the ways in which members took part."""
        meeting, ways = self._meeting, {member.attended for member in self._meeting.members}
        if self._form_as_stated or meeting.form is Form.ABSENTEE:
            return self.catalogue.say(wording.FORMS[meeting.form])
        by_ballot = meeting.form is Form.MIXED or "ballot" in ways
        if "remote" not in ways:
            return self.catalogue.say(wording.FORMS[Form.MIXED if by_ballot else Form.IN_PERSON])
        form = self.catalogue.say(wording.REMOTE_FORMS[True in ways, by_ballot])
        return f"{form} ({meeting.remote_method})" if meeting.remote_method else form

    def _invitees(self, questions: Iterable[Question]) -> Iterator[Person]:
        """Each invitee's position says which questions they came for."""
        numbers = defaultdict(list)
        for question in questions:
            for person in dict.fromkeys(question.invited):
                numbers[person].append(question.number)
        for person, theirs in numbers.items():
            purpose = wording.invited_for(self.catalogue, theirs)
            position = f"{person.position} ({purpose})" if person.position else purpose
            yield Person(name=person.name, position=position)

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

    def _quorum(self, met: bool, present: int, seats: int, of_question: bool) -> variables.Quorum:
        text = self.catalogue.say(
            wording.QUORUMS[met, of_question], turnout=self._turnout(present, seats)
        )
        return variables.Quorum(met, present, seats, text)

    def _turnout(self, present: int, seats: int) -> str:
        return wording.turnout(self.catalogue, present, seats, seats < self._meeting.seats)

    def _date(self, day: dt.date | None) -> variables.Date:
        if day is None:
            return variables.Date()
        text, short = self.catalogue.date(day), self.catalogue.date(day, "short date")
        if isinstance(day, dt.datetime):
            text = self.catalogue.say("{date}, {time}", date=text, time=self.catalogue.time(day))
        return variables.Date(text, short, day.isoformat()[:10], self.catalogue.month_name(day))

    def _who_attended(self, how: bool | str) -> variables.People:
        return self._people(member for member in self._meeting.members if member.attended == how)

    def _named(self, who: str | None) -> str:
        """A speaker or an owner is printed as typed, unless that is a member's id or full name."""
        member = self._members.get(who or "")
        return self._person(member).listed if member else who or ""

    def _member(self, member_id: str) -> variables.Person:
        return self._person(self._meeting.member(member_id) or Person(name=member_id))

    def _people(self, people: Iterable[Person]) -> variables.People:
        return variables.People(map(self._person, people))

    def _person(self, person: Person | None) -> variables.Person:
        if person is None:
            return variables.Person()
        named = _person(person.name, person.position, short_forms(person.name) in self._namesakes)
        extra = isinstance(person, Member) and person.extra
        return replace(named, extra=extra) if extra else named


def _needs_its_majority_stated(question: Question, verdict: Verdict) -> bool:
    """Whether the question has its own majority, or its counts suggest another outcome."""
    if not (tally := verdict.tally):
        return False
    carried = verdict.outcome is not Outcome.REJECTED
    if verdict.casting_vote:
        # A casting vote can decide a tie that the rule, read alone, would decide otherwise.
        agrees = carried == verdict.reaches_majority(second_vote=carried)
        return agrees and question.majority is not None
    return question.majority is not None or carried != (tally.for_ > tally.against)


def label(question: Question) -> str:
    return f"{question.number}." if question.number[-1:].isalnum() else question.number


@lru_cache(maxsize=4096)
def _person(name: str, position: str | None, has_namesake: bool) -> variables.Person:
    short, listed = (name, name) if has_namesake else short_forms(name)
    full = f"{name} — {position}" if position else name
    return variables.Person(name, position or "", full, short, listed)


NOBODY = variables.People()
NO_VOTES = variables.Votes(NOBODY, NOBODY, NOBODY, NOBODY, NOBODY, (), unanimous=False)
