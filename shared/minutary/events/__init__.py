"""The messages that services exchange, and their CloudEvents form."""

from minutary.events.contracts import (
    EVENT_TYPES,
    BaseEvent,
    CancelRequested,
    Event,
    ExtractFailed,
    ExtractRequested,
    ExtractSynthesized,
    Fault,
    ProtocolCompleted,
    ProtocolFailed,
    ProtocolFinalized,
    ProtocolRequested,
    ProtocolStarted,
    ResumeRequested,
    Topic,
)
from minutary.events.envelope import Envelope, Undecodable

__all__ = [
    "EVENT_TYPES",
    "BaseEvent",
    "CancelRequested",
    "Envelope",
    "Event",
    "ExtractFailed",
    "ExtractRequested",
    "ExtractSynthesized",
    "Fault",
    "ProtocolCompleted",
    "ProtocolFailed",
    "ProtocolFinalized",
    "ProtocolRequested",
    "ProtocolStarted",
    "ResumeRequested",
    "Topic",
    "Undecodable",
]
