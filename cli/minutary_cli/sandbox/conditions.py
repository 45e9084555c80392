"""The delays and failures that a stand-in simulates."""

from typing import Literal

from pydantic import ConfigDict, Field, NonNegativeInt

from minutary.serialization.base_model import Model


class Conditions(Model):
    model_config = ConfigDict(extra="forbid", defer_build=False)

    delay: float = Field(0, ge=0, le=3600)
    """Seconds before each answer."""
    failure_rate: float = Field(0, ge=0, le=1)
    """The share of calls that fail, at random."""
    fail_next: NonNegativeInt = 0
    """How many of the next calls fail."""
    status: int = Field(503, ge=400, le=599)
    """What a failing call is answered."""
    retry_after: NonNegativeInt | None = None
    """Seconds for a failure's Retry-After header."""
    method: Literal["GET", "POST", "DELETE"] | None = None
    """Delay and fail only calls of this method."""
