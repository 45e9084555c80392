"""The meeting as the REST API gives it, in a form that release 1.0.0's client can read.

That client refuses a value that it doesn't know, and ignores unknown fields. So released fields
keep their released values, and new fields hold the rest. The classes' names and docstrings are
those of the published schemas.
"""

import datetime as dt
from enum import StrEnum
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from minutary.meeting import model, rules
from minutary.serialization.base_model import Model, optional

Fields = dict[str, Any]


class Vote(StrEnum):
    FOR = "for"
    AGAINST = "against"
    ABSTAIN = "abstain"
    RECUSED = "recused"
    ABSENT = "absent"


class _Released(Model):
    """Validates from an instance of its last base class, and converts back to one."""

    @model_validator(mode="before")
    @classmethod
    def _from_base(cls, given: Any) -> Any:
        if isinstance(given, Model) and type(given) is cls.__bases__[-1]:
            return _given_fields(given) | cls._released(given)
        return given

    @classmethod
    def _released(cls, source: Any) -> Fields:
        """The fields that differ from the model's."""
        return {}

    def _restored(self) -> Fields:
        """The model's fields that differ from these."""
        return {}

    def _as_base(self) -> Any:
        fields = {name: _in_model(value) for name, value in _given_fields(self).items()}
        base: Any = type(self).__bases__[-1]
        return base.model_validate(fields | self._restored())


def _given_fields(source: Model) -> Fields:
    return {name: getattr(source, name) for name in source.model_fields_set}


def _in_model(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_in_model, value))
    return value._as_base() if isinstance(value, _Released) else value


class Majority(_Released, rules.Majority):
    """The votes for that adopt a decision; more than 1/2 if none is given."""

    of: Literal["cast", "present", "seats"] = "present"
    """What it is a share of: the votes cast (for and against), those present, or the seats."""
    of_voted: bool = optional(False)
    """Whether those present count only if they voted or abstained. Left out if not."""

    @classmethod
    def _released(cls, source: rules.Majority) -> Fields:
        return {"of": "present", "of_voted": True} if source.of == "voted" else {}

    def _restored(self) -> Fields:
        return {"of": "voted"} if self.of_voted else {}


class Rules(_Released, rules.Rules):
    """Voting rules. One that is left out comes from the committee type, or else is the default."""

    majority: Majority = Majority.model_construct(more_than=rules.HALF)
    """What adopts a decision. The default is more than 1/2 of those present."""


class Committee(_Released, model.Committee):
    """The body that met."""

    rules: Rules = Field(default_factory=Rules)
    """Voting rules. They win over the committee type's."""


class Member(_Released, model.Member):
    """A member of the committee."""

    role: Literal["chair", "member"] = "member"
    """`chair` for the one who presides."""
    deputy_chair: bool = optional(False)
    """Whether this member presides when the chair can't. Left out if not."""
    attended: bool | Literal["remote", "ballot"] = True
    """Whether the member took part. `remote` and `ballot` count as attending."""
    written_opinion: bool = optional(False)
    """Whether the member's ballot was a written opinion. Left out if not."""

    @classmethod
    def _released(cls, source: model.Member) -> Fields:
        fields: Fields = {}
        if source.role == "deputy_chair":
            fields |= {"role": "member", "deputy_chair": True}
        if source.attended == "written_opinion":
            fields |= {"attended": "ballot", "written_opinion": True}
        return fields

    def _restored(self) -> Fields:
        return {
            "role": "deputy_chair" if self.deputy_chair else self.role,
            "attended": "written_opinion" if self.written_opinion else self.attended,
        }


class Dissent(_Released, model.Dissent):
    """A member's dissenting opinion."""

    text: str
    """The opinion. Empty if it is in a file."""

    @classmethod
    def _released(cls, source: model.Dissent) -> Fields:
        return {"text": source.text}


class Action(_Released, model.Action):
    """An action item."""

    owner: str | None = None
    """Who is to do it. Several are joined by commas."""
    several_owners: tuple[str, ...] = optional((), alias="owners")
    """The owners, where there are several."""
    due: dt.date | None = None
    """By when."""
    due_text: str | None = optional()
    """A deadline in words, in place of `due`."""

    @classmethod
    def _released(cls, source: model.Action) -> Fields:
        fields: Fields = {}
        if isinstance(source.owner, tuple):
            fields |= {"owner": ", ".join(source.owner), "several_owners": source.owner}
        if isinstance(source.due, str):
            fields |= {"due": None, "due_text": source.due}
        return fields

    def _restored(self) -> Fields:
        return {"owner": self.several_owners or self.owner, "due": self.due_text or self.due}


class _Proposal(_Released):
    votes: dict[str, Vote] = Field(default_factory=dict)
    """Each member's vote."""
    not_voting: tuple[str, ...] = optional(())
    """The members who were in the room and cast no vote. They are not in `votes`."""
    majority: Majority | None = None
    """Its own majority, in place of the committee's."""

    @classmethod
    def _released(cls, source: model.Question | model.Motion) -> Fields:
        votes, silent = source.votes.items(), model.Vote.NOT_VOTING
        return {
            "votes": {voter: vote for voter, vote in votes if vote is not silent},
            "not_voting": [voter for voter, vote in votes if vote is silent],
        }

    def _restored(self) -> Fields:
        return {"votes": self.votes | dict.fromkeys(self.not_voting, model.Vote.NOT_VOTING)}


class Motion(_Proposal, model.Motion):
    """A proposal that was taken under a question, with a vote of its own."""


class Question(_Proposal, model.Question):
    """A question on the agenda."""

    motions: tuple[Motion, ...] = optional(())
    """Points, amendments and other motions, in the order taken, before its own resolution."""
    dissents: tuple[Dissent, ...] = ()
    """Dissenting opinions."""
    actions: tuple[Action, ...] = ()
    """Action items."""


class Meeting(_Released, model.Meeting):
    """A committee's meeting: its particulars, members, agenda and votes."""

    language: Literal["ru", "en"] = "ru"
    """`ru` for documents in Russian, and `en` for any others. See `languageCode`."""
    language_code: str | None = optional()
    """The documents' language, such as en-US or de. Left out where `language` says it all."""
    committee: Committee
    """The body that met."""
    members: tuple[Member, ...]
    """All members of the committee, the absent too."""
    questions: tuple[Question, ...]
    """The agenda, in order."""

    @classmethod
    def from_model(cls, meeting: model.Meeting) -> Self:
        return cls.model_validate(meeting)

    def to_model(self) -> model.Meeting:
        meeting: model.Meeting = self._as_base()
        return meeting

    @classmethod
    def _released(cls, source: model.Meeting) -> Fields:
        language = "ru" if source.language.partition("-")[0] == "ru" else "en"
        code = None if source.language == language else source.language
        return {"language": language, "language_code": code}

    def _restored(self) -> Fields:
        return {"language": self.language_code or self.language}
