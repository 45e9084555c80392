"""The saga's steps."""

from enum import StrEnum


class Step(StrEnum):
    LOAD = "load"
    EXTRACT = "extract"
    SHORTEN = "shorten"
    ASSEMBLE = "assemble"
    END = "end"


WHOLE = -1
"""The turn of a step that is done in one piece. In the extract step, each question has a turn."""
