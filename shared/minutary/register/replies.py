"""The bodies of the REST API's requests and answers about the register and links.

The docstrings here are the descriptions in the published OpenAPI document.
"""

import datetime as dt
from enum import StrEnum
from typing import Literal
from uuid import UUID

from pydantic import ConfigDict, Field

from minutary.errors import Problem
from minutary.meeting import Outcome
from minutary.replies import Reply

MAX_NOTE_CHARACTERS = 2000
MAX_RECIPIENT_CHARACTERS = 300


class Registered(Reply):
    """Where something in the register comes from."""

    protocol_id: UUID
    agenda_id: UUID
    version: int
    finalized: bool
    """Whether this version is marked as signed."""
    committee_type: str
    committee: str
    meeting_number: str
    date: dt.date
    """The day of the meeting."""
    number: str
    """The question's number."""


class Decision(Registered):
    """A question, as its meeting's current version has it; for a reader, the last signed one."""

    title: str
    outcome: Outcome
    excerpt: str
    """Plain text from the decision, around the first of the words that were searched for.
    If it is of a proposal that fared otherwise than the question, it first says so in brackets."""


class DecisionPage(Reply):
    """Decisions: the latest meeting first, and each meeting's in the order of its agenda."""

    items: tuple[Decision, ...]
    next_cursor: str | None = None
    """Pass it as `cursor` for the next page. Left out on the last."""


class ActionStatus(StrEnum):
    OPEN = "open"
    DONE = "done"
    CANCELLED = "cancelled"


class ActionSelection(StrEnum):
    """A status, or `overdue` for the open action items whose day has passed."""

    OPEN = "open"
    OVERDUE = "overdue"
    DONE = "done"
    CANCELLED = "cancelled"


class ActionItem(Registered):
    """An action item of a protocol, with what has become of it."""

    action_id: UUID
    id: str
    """As in the record: the `id` that the meeting gives it, or else `actionId`."""
    text: str
    owners: tuple[str, ...]
    due: str | None = None
    """A day, such as 2026-05-01, or the protocol's own words."""
    status: ActionStatus
    overdue: bool
    """It is open, and its day has passed in UTC."""
    note: str | None = None
    closed_by: str | None = None
    """Who marked it done or cancelled."""
    closed_at: dt.datetime | None = None

    @property
    def due_date(self) -> dt.date | None:
        try:
            return dt.date.fromisoformat(self.due or "")
        except ValueError:
            return None


class ActionPage(Reply):
    """Action items: the earliest due first, and those with no day last."""

    items: tuple[ActionItem, ...]
    next_cursor: str | None = None
    """Pass it as `cursor` for the next page. Left out on the last."""


class _Request(Reply):
    # A misspelt `audience` or `expiresAt` must not give away more than was meant.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, defer_build=False)


class ActionChange(_Request):
    """What has become of an action item."""

    status: ActionStatus | None = None
    """Left out, it stays as it is."""
    note: str | None = Field(None, max_length=MAX_NOTE_CHARACTERS)
    """Left out, the note stays for as long as the status does."""


LinkAudience = Literal["member", "full", "outsider"]


class LinkRequest(_Request):
    """The extract that a link is to give."""

    questions: tuple[str, ...] = Field(min_length=1)
    """The questions' numbers."""
    audience: LinkAudience = "member"
    """`member` and `full` both mean the full extract."""
    expires_at: dt.datetime | None = None
    """In UTC, unless it has an offset. The default is in 30 days."""
    recipient: str | None = Field(None, max_length=MAX_RECIPIENT_CHARACTERS)
    """Who is given the link. Only the committee sees this."""


class LinkUse(Reply):
    at: dt.datetime
    result: str
    """`viewed` (the link's page), `docx`, `pdf`, `failed`, `expired` or `revoked`."""


class Link(Reply):
    """A link to an extract. Its address is not stored, so it can't be shown again."""

    link_id: UUID
    protocol_id: UUID
    questions: tuple[str, ...]
    audience: LinkAudience
    recipient: str | None = None
    state: Literal["active", "expired", "revoked"]
    created_by: str
    created_at: dt.datetime
    expires_at: dt.datetime
    revoked_by: str | None = None
    revoked_at: dt.datetime | None = None
    downloads: int = 0
    """How many times the extract was given out."""
    uses: tuple[LinkUse, ...] = ()
    """The latest hundred, the newest first."""


class NewLink(Link):
    """A link that has just been made."""

    url: str
    """Whoever has it gets the extract."""
    warnings: tuple[Problem, ...] = ()
    """Of making the extract. The link's holder is not told of them."""


class LinkList(Reply):
    """A version's links, the newest first."""

    items: tuple[Link, ...]
