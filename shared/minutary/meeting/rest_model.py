"""The meeting as the REST API gives it, in a form that release 1.0.0's client can read.

That client refuses a `language` or a `role` that it doesn't know, and ignores unknown fields. So
those two keep their released values, and new fields hold the rest. The classes' names and
docstrings are those of the published schemas.
"""

from typing import Literal, Self

from pydantic import Field

from minutary.meeting import model


class Member(model.Member):
    """A member of the committee."""

    role: Literal["chair", "member"] = "member"
    """`chair` for the one who presides."""
    deputy_chair: bool = Field(default=False, exclude_if=lambda value: not value)
    """Whether this member presides when the chair can't. Left out if not."""

    @classmethod
    def from_model(cls, member: model.Member) -> Self:
        deputy = {"role": "member", "deputy_chair": True} if member.role == "deputy_chair" else {}
        return cls.model_validate(dict(member) | deputy)

    def to_model(self) -> model.Member:
        role = "deputy_chair" if self.deputy_chair else self.role
        return model.Member.model_validate(dict(self) | {"role": role})


class Meeting(model.Meeting):
    """A committee's meeting: its particulars, members, agenda and votes."""

    language: Literal["ru", "en"] = "ru"
    """`ru` for documents in Russian, and `en` for any others. See `languageCode`."""
    language_code: str | None = Field(default=None, exclude_if=lambda value: value is None)
    """The documents' language, such as en-US or de. Left out where `language` says it all."""
    members: tuple[Member, ...]
    """All members of the committee, the absent too."""

    @classmethod
    def from_model(cls, meeting: model.Meeting) -> Self:
        language = "ru" if meeting.language.partition("-")[0] == "ru" else "en"
        changes = {
            "language": language,
            "language_code": None if meeting.language == language else meeting.language,
            "members": tuple(map(Member.from_model, meeting.members)),
        }
        return cls.model_validate(dict(meeting) | changes)

    def to_model(self) -> model.Meeting:
        changes = {
            "language": self.language_code or self.language,
            "members": tuple(member.to_model() for member in self.members),
        }
        return model.Meeting.model_validate(dict(self) | changes)
