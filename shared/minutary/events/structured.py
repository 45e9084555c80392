"""Converts a structured-mode CloudEvent (one JSON body) to binary mode (headers and data)."""

import json
from base64 import b64decode
from collections.abc import Mapping

from pydantic import BaseModel, ConfigDict, JsonValue

_TRACE_ATTRIBUTES = ("traceparent", "tracestate")


class _CloudEvent(BaseModel):
    model_config = ConfigDict(extra="allow", defer_build=True)

    specversion: str
    type: str
    data: JsonValue = None
    data_base64: str | None = None


def is_declared(headers: Mapping[str, str]) -> bool:
    types = (value for name, value in headers.items() if name.lower() == "content-type")
    return any(value.lower().startswith("application/cloudevents") for value in types)


def to_binary(body: bytes) -> tuple[dict[str, str], bytes]:
    """The same event's headers and body in binary mode. Raises `ValueError`."""
    event = _CloudEvent.model_validate_json(body)
    headers = {
        name if name in _TRACE_ATTRIBUTES else f"ce_{name}": value
        for name, value in event.model_dump(exclude={"data", "data_base64"}).items()
        if isinstance(value, str)
    }
    if event.data_base64 is not None:
        return headers, b64decode(event.data_base64)
    # Some SDKs serialize the data first, and so send it as a string.
    data = event.data if isinstance(event.data, str) else json.dumps(event.data)
    return headers, data.encode()
