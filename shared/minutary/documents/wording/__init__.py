"""The sentences whose grammar depends on the facts. Fixed words stand in the templates."""

import datetime as dt
from collections.abc import Mapping
from typing import Protocol

from minutary.documents.wording import english, russian
from minutary.meeting import Form, Majority, Outcome, Vote


class Wording(Protocol):
    PROTOCOL_TITLE: str
    EXTRACT_TITLE: str
    FORMS: Mapping[Form, str]
    VOTES: Mapping[Vote, str]
    OUTCOMES: Mapping[Outcome, str]
    UNANIMOUS: str

    def date(self, day: dt.date) -> str: ...
    def plural(self, count: int, *forms: str) -> str: ...
    def turnout(self, present: int, seats: int, without_recused: bool) -> str: ...
    def quorum(self, met: bool, turnout: str, of_question: bool) -> str: ...
    def casting_vote(self, chair: str, vote: Vote) -> str: ...
    def veto(self, members: str) -> str: ...
    def majority(self, rule: Majority) -> str: ...


WORDINGS: dict[str, Wording] = {"ru": russian, "en": english}
