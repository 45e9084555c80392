"""Detects what Word may show wrongly in a merged document, such as too many lists."""

from collections.abc import Iterator
from enum import Enum, auto

from minutary.word.output import Output

MOST_LISTS = 2047
MOST_STYLES = 4079


class Shortfall(Enum):
    TOO_MANY_LISTS = auto()
    TOO_MANY_STYLES = auto()
    NOTE_REFERENCES_UNSURE = auto()
    """The template restarts its notes' numbers, which then depend on where the pages break."""


def shortfalls_of(output: Output) -> Iterator[Shortfall]:
    if output.lists.total > MOST_LISTS:
        yield Shortfall.TOO_MANY_LISTS
    if output.styles.total > MOST_STYLES:
        yield Shortfall.TOO_MANY_STYLES
    if output.refers_to_restarted_notes:
        yield Shortfall.NOTE_REFERENCES_UNSURE
