"""Gives each action item an id that it keeps from one version of the protocol to the next."""

import json
from collections import Counter
from collections.abc import Sequence
from uuid import UUID, uuid5

from minutary.meeting.model import Action, Meeting, Question


def action_ids(meeting: Meeting, agenda_id: UUID) -> list[list[UUID]]:
    """The ids of each question's actions. No number or position goes into one.

    Actions that look alike are told apart by ever more of their details. When one of them goes,
    the others don't inherit its id.
    """
    pairs = [(question, action) for question in meeting.questions for action in question.actions]
    names, details = [""] * len(pairs), [_details(*pair) for pair in pairs]
    alike: Sequence[int] = range(len(pairs))
    for depth in (1, 2, 3):
        for at in alike:
            names[at] = json.dumps(details[at][:depth])
        counts = Counter(names)
        alike = [at for at in alike if counts[names[at]] > 1]
    seen = Counter[str]()
    for at in alike:
        seen[name := names[at]] += 1
        names[at] = f"{name} {seen[name]} of {counts[name]}"
    ids = (uuid5(agenda_id, name) for name in names)
    return [[next(ids) for _ in question.actions] for question in meeting.questions]


def _details(question: Question, action: Action) -> list[object]:
    """What names the action, and then what may tell it from a namesake."""
    subject = question.id or question.title
    rest = [str(action.due), question.title, question.decision, question.source_file_id]
    if action.id:
        return [action.id, subject, [action.text, *rest]]
    return [[subject, action.text.split(), sorted(action.owners)], rest[0], rest]
