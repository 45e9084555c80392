"""The Kafka topics and the model of each event. Events carry file keys, never file bytes."""

from abc import abstractmethod
from enum import StrEnum
from typing import Annotated, ClassVar
from uuid import UUID

from pydantic import Field

from minutary.errors import Problem
from minutary.journal import JournalEntry
from minutary.record import Piece
from minutary.serialization.base_model import Model
from minutary.stored_file import StoredFile

User = Annotated[str, Field(min_length=1, max_length=512)]


class Topic(StrEnum):
    """Kafka's name for a topic is this, after the topic prefix and a dot."""

    PROTOCOL_REQUESTS = "protocol.requests"
    PROTOCOL_EVENTS = "protocol.events"
    PROTOCOL_RECORDS = "protocol.records"
    EXTRACT_REQUESTS = "extract.requests"
    EXTRACT_REPLIES = "extract.replies"
    DEAD_LETTERS = "dead-letters"


class Fault(StrEnum):
    """The kinds of error, which the saga treats differently."""

    REFUSED = "refused"
    LINK_DOWN = "link_down"
    CRASHED = "crashed"
    NO_ANSWER = "no_answer"


class BaseEvent(Model):
    topic: ClassVar[Topic]
    source: ClassVar[str]

    @classmethod
    def ce_type(cls) -> str:
        return f"minutary.{cls.__name__}.v1"

    @property
    @abstractmethod
    def subject(self) -> UUID:
        """What the event is about."""

    @property
    def key(self) -> str:
        return str(self.subject)


class Event(BaseEvent):
    """An event of a task."""

    task_id: UUID

    @property
    def subject(self) -> UUID:
        return self.task_id


class _Request(Event):
    topic = Topic.PROTOCOL_REQUESTS
    source = "/minutary/api-gateway"

    requested_by: User


class ProtocolRequested(_Request):
    """Make the protocol of an agenda. A repeated taskId is one task."""

    agenda_id: UUID
    committees: tuple[str, ...] | None = None
    """The committee types that the requester may work with; any, if left out."""


class CancelRequested(_Request):
    """End an unfinished task as FAILED, with the code CANCELLED."""


class ResumeRequested(_Request):
    """Continue a suspended task."""


class _Announcement(Event):
    topic = Topic.PROTOCOL_EVENTS
    source = "/minutary/protocol-orchestrator"

    agenda_id: UUID


class ProtocolStarted(_Announcement):
    """The task is IN_PROGRESS."""


class ProtocolCompleted(_Announcement):
    """The task is COMPLETED, and the protocol is in the file store."""

    protocol_id: UUID
    version: int
    external_storage_key: str


class ProtocolFailed(_Announcement):
    """The task is FAILED. The message gives only the code and the question's number."""

    error_code: str
    error_message: str
    question: str | None = None
    error_id: str | None = Field(default=None, exclude_if=lambda value: value is None)
    """The problem's `id`. Its `params` and `path` may name people, so only the status has them."""


class ProtocolFinalized(BaseEvent):
    """A version of an agenda's protocol was finalized."""

    topic = Topic.PROTOCOL_RECORDS
    source = "/minutary/api-gateway"

    protocol_id: UUID
    agenda_id: UUID
    version: int

    @property
    def subject(self) -> UUID:
        return self.protocol_id

    @property
    def key(self) -> str:
        return str(self.agenda_id)


class ExtractRequested(Event):
    """Make the extract of one question."""

    topic = Topic.EXTRACT_REQUESTS
    source = "/minutary/protocol-orchestrator"

    agenda_id: UUID
    requested_by: User
    position: int
    """The question's place in the snapshot, from 0."""
    turn: int
    """Its place among the task's missing questions. The reply repeats it."""
    attempt: int
    snapshot: StoredFile
    corrected: bool
    """The extract must print the meeting's correction."""

    @property
    def key(self) -> str:
        return f"{self.task_id}/{self.position}"


class _Reply(Event):
    topic = Topic.EXTRACT_REPLIES
    source = "/minutary/extract-synthesizer"

    journal: tuple[JournalEntry, ...] = ()


class ExtractSynthesized(_Reply):
    """The extract and the block are in the file store."""

    turn: int
    piece: Piece


class ExtractFailed(_Reply):
    """The extract was not made."""

    turn: int | None
    """Null when the request could not be read."""
    attempt: int | None
    fault: Fault
    problem: Problem
    retry_after: float | None = None


EVENT_TYPES: dict[str, type[BaseEvent]] = {
    kind.ce_type(): kind
    for kind in (
        ProtocolRequested,
        CancelRequested,
        ResumeRequested,
        ProtocolStarted,
        ProtocolCompleted,
        ProtocolFailed,
        ProtocolFinalized,
        ExtractRequested,
        ExtractSynthesized,
        ExtractFailed,
    )
}
