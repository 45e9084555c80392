"""The web console for secretaries: server-rendered pages over the same operations as the API."""

from minutary_gateway.console.routes import add_console
from minutary_gateway.console.settings import ConsoleSettings

__all__ = ["ConsoleSettings", "add_console"]
