"""Generates the AsyncAPI 3.0 document. Operations are named from Minutary's side."""

import inspect

from pydantic.alias_generators import to_camel

from minutary.events import EVENT_TYPES, BaseEvent, Event, Topic
from minutary_gateway.contracts.schemas import REFERENCE, Json, schemas_of

_DESCRIPTION = (
    "CloudEvents 1.0 in Kafka's binary mode, with JSON data. Delivery is at least once. Messages "
    "carry file keys, never file bytes. Later releases only add: ignore fields that you don't know."
)
_TOPICS = {
    Topic.PROTOCOL_REQUESTS: "Public. Whoever may write here is trusted: `requestedBy` and "
    "`committees` are taken as given, and no `committees` means every committee type.",
    Topic.PROTOCOL_EVENTS: "Public. One task's events come in order, and hold no text, titles or "
    "file names.",
    Topic.PROTOCOL_RECORDS: "Public. What becomes of a protocol once it is made. One agenda's "
    "events come in order.",
    Topic.EXTRACT_REQUESTS: "Internal: from the orchestrator to the synthesizers.",
    Topic.EXTRACT_REPLIES: "Internal: from the synthesizers to the orchestrator.",
    Topic.DEAD_LETTERS: "Messages that no consumer could use, unchanged, with the reason in "
    "further headers.",
}
_PUBLIC = {
    Topic.PROTOCOL_REQUESTS: "receive",
    Topic.PROTOCOL_EVENTS: "send",
    Topic.PROTOCOL_RECORDS: "send",
    Topic.DEAD_LETTERS: "send",
}
_KEYS = {
    Topic.EXTRACT_REQUESTS: "The taskId, a slash and the question's position.",
    Topic.PROTOCOL_RECORDS: "The agendaId.",
}
_PREFIX = {"description": "The installation's topic prefix.", "default": "minutary"}
_TEXT = {"type": "string"}


def asyncapi() -> Json:
    kinds = EVENT_TYPES.values()
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Minutary events", "version": "1", "description": _DESCRIPTION},
        "defaultContentType": "application/json",
        "channels": {_name(topic): _channel(topic) for topic in Topic},
        "operations": {
            to_camel(f"{action}_{topic.name.lower()}"): {
                "action": action,
                "channel": {"$ref": f"#/channels/{_name(topic)}"},
            }
            for topic, action in _PUBLIC.items()
        },
        "components": {
            "messages": {kind.__name__: _message(kind) for kind in kinds},
            "schemas": schemas_of(kinds),
        },
    }


def _name(topic: Topic) -> str:
    return to_camel(topic.name.lower())


def _channel(topic: Topic) -> Json:
    names = [kind.__name__ for kind in EVENT_TYPES.values() if kind.topic is topic]
    return {
        "address": f"{{prefix}}.{topic}",
        "description": _TOPICS[topic],
        "parameters": {"prefix": _PREFIX},
        "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in names},
    }


def _subject(kind: type[BaseEvent]) -> str:
    return "taskId" if issubclass(kind, Event) else "protocolId"


def _message(kind: type[BaseEvent]) -> Json:
    key = _KEYS.get(kind.topic, "The taskId.")
    return {
        "name": kind.ce_type(),
        "summary": inspect.getdoc(kind),
        "headers": _headers(kind),
        "payload": {"$ref": REFERENCE.format(model=kind.__name__)},
        "correlationId": {"location": f"$message.payload#/{_subject(kind)}"},
        "bindings": {"kafka": {"key": _TEXT | {"description": key}, "bindingVersion": "0.5.0"}},
    }


def _headers(kind: type[BaseEvent]) -> Json:
    return {
        "type": "object",
        "required": ["ce_specversion", "ce_id", "ce_source", "ce_type"],
        "properties": {
            "ce_specversion": _TEXT | {"const": "1.0"},
            "ce_id": _TEXT,
            "ce_source": _TEXT | {"examples": [kind.source]},
            "ce_type": _TEXT | {"const": kind.ce_type()},
            "ce_subject": _TEXT | {"description": f"The {_subject(kind)}."},
            "ce_time": _TEXT | {"format": "date-time"},
            "content-type": _TEXT | {"examples": ["application/json"]},
            "traceparent": _TEXT | {"description": "W3C Trace Context."},
        },
    }
