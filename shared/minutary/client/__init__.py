"""A typed, synchronous client of the gateway's REST API."""

from minutary.client.errors import ApiError, TaskFailed, Unreachable, WaitExpired
from minutary.client.gateway import Client

__all__ = ["ApiError", "Client", "TaskFailed", "Unreachable", "WaitExpired"]
