"""The settings of logs and liveness. Traces use the standard OTEL_* variables."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, PositiveFloat

from minutary.runtime.settings import Settings

LogLevel = Literal["debug", "info", "warning", "error"]


class LogSettings(Settings):
    """Logs"""

    log_level: Annotated[LogLevel, BeforeValidator(str.lower)] | None = None
    """The least severe lines to write. The default is `info`, or `error` in `minutary generate`.
    Libraries log only their warnings and errors."""
    log_format: Literal["auto", "json", "text"] = "auto"
    """`auto` writes `text` to a terminal, and `json` anywhere else."""


class LivenessSettings(Settings):
    """Liveness"""

    kafka_stuck_seconds: PositiveFloat = 900
    """How long a consumer, a relay or a timer may have work and make no progress before /healthz
    fails."""
