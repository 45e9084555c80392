"""Joins several questions' variables, so that a template for one question prints them all.

Whatever holds for only some of the questions says for which. A value that can't be joined refuses
the template that prints it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

from jinja2 import StrictUndefined

from minutary.documents import variables, wording
from minutary.documents.outsider import Unnamed
from minutary.locales.messages import message
from minutary.meeting.readers.language_catalogue import Catalogue

Joined = TypeVar("Joined", variables.Meeting, variables.Question, variables.Quorum)


@dataclass(frozen=True)
class Joiner:
    """Each method takes its values by the question's number, in the agenda's order."""

    words: Catalogue

    def meeting(self, meetings: Mapping[str, variables.Meeting]) -> variables.Meeting:
        # Each invitee's position already names the question.
        invited = variables.People(_each_once(each.invited for each in meetings.values()))
        # One who was there for any of the questions is listed as present for those.
        lists = [each.absent for each in meetings.values()]
        absent, always = min(lists, key=len), set(lists[0]).intersection(*lists)
        if not isinstance(absent, Unnamed):
            absent = variables.People(person for person in absent if person in always)
        return self._joined("meeting", meetings, invited=invited, absent=absent)

    def question(
        self, questions: Mapping[str, variables.Question], usual: variables.Quorum
    ) -> variables.Question:
        """`usual` is the meeting's quorum. Another body decided a PRKK question, under its own."""
        own = {number: each.quorum for number, each in questions.items() if each.kind != "prkk"}
        if len(questions) == 1:
            (only,) = questions.values()
            return only if own else replace(only, quorum=usual)
        texts = {number: each.text for number, each in own.items()}
        text = "\n".join(self._by_item("Item {item}. {text}", texts))
        return self._joined(
            "question",
            questions,
            number=", ".join(questions),
            label=" ".join(each.label for each in questions.values()),
            title="; ".join(each.title for each in questions.values()),
            quorum=self._joined("question.quorum", own, text=text) if own else usual,
            decision=_differs("question.decision"),
            discussion=_differs("question.discussion"),
        )

    def _joined(self, path: str, whole: Mapping[str, Joined], **given: Any) -> Joined:
        first = next(iter(whole.values()))
        for name in (field.name for field in fields(first) if field.name not in given):
            values = {number: getattr(each, name) for number, each in whole.items()}
            given[name] = self._value(f"{path}.{name}", values)
        return replace(first, **given)

    def _value(self, path: str, values: Mapping[str, Any]) -> Any:
        first, *others = values.values()
        if all(each == first for each in others):
            return first
        if any(isinstance(each, Unnamed) for each in values.values()):
            texts = {number: str(each) for number, each in values.items() if each}
            told = self._by_item("Item {item}: {text}", texts)
            return Unnamed.of(max(values.values(), key=len), "; ".join(told))
        return self._people(values) if isinstance(first, variables.People) else _differs(path)

    def _people(self, lists: Mapping[str, variables.People]) -> variables.People:
        """Everyone on any list. One who is not on all of them is marked with their questions."""
        numbers = defaultdict(list)
        for number, people in lists.items():
            seen = Counter[variables.Person]()
            for person in people:
                seen[person] += 1
                numbers[person, seen[person]].append(number)
        return variables.People(
            person if len(theirs) == len(lists) else self._marked(person, theirs)
            for (person, _), theirs in numbers.items()
        )

    def _marked(self, person: variables.Person, numbers: Sequence[str]) -> variables.Person:
        mark = f" ({wording.invited_for(self.words, numbers)})"
        forms = ("name", "full", "short", "listed")
        marked: dict[str, Any] = {form: getattr(person, form) + mark for form in forms}
        return replace(person, **marked)

    def _by_item(self, phrase: str, texts: Mapping[str, str]) -> list[str]:
        return [self.words.say(phrase, item=n, text=t) for n, t in texts.items()]


def _each_once(lists: Iterable[variables.People]) -> Iterable[variables.Person]:
    return dict.fromkeys(person for people in lists for person in people)


def _differs(path: str) -> StrictUndefined:
    text = message(
        "template.differs_by_question",
        "{variable} is not the same for these questions, so one extract can't be made of them. "
        "Ask for an extract of each",
        variable=path,
    )
    return StrictUndefined(hint=text)
