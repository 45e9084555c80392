"""Turns incoming events into the saga's messages."""

from collections.abc import Sequence

from minutary.events import (
    CancelRequested,
    Event,
    ExtractFailed,
    ExtractSynthesized,
    ProtocolRequested,
    ResumeRequested,
)
from minutary_orchestrator.driver import SagaDriver
from minutary_orchestrator.saga import messages as on
from minutary_orchestrator.saga.step import Step


async def handle(driver: SagaDriver, events: Sequence[Event]) -> None:
    """Delivers a batch of events, which all belong to one task."""
    request = next((event for event in events if isinstance(event, ProtocolRequested)), None)
    replies = [event for event in events if isinstance(event, ExtractSynthesized | ExtractFailed)]
    entries = [entry for reply in replies for entry in reply.journal]
    messages = [message for event in events if (message := _message(event))]
    await driver.tell(events[0].task_id, messages, entries, request)


def _message(event: Event) -> on.SagaMessage | None:
    match event:
        case CancelRequested():
            return on.Cancel()
        case ResumeRequested():
            return on.Resume()
        case ExtractSynthesized():
            return on.Extracted(event.turn, event.piece)
        case ExtractFailed(turn=int(turn), attempt=int(attempt)):
            return on.Failed(
                Step.EXTRACT, turn, attempt, event.fault, event.problem, event.retry_after
            )
        case ExtractFailed():
            return on.Abandon(event.problem)
    return None
