"""The result of checking a meeting. Importing it loads no document library."""

from typing import NamedTuple

from minutary.errors import Problem


class Findings(NamedTuple):
    problems: list[Problem]
    warnings: list[Problem]


class FindingsByQuestion(NamedTuple):
    whole: Findings
    questions: dict[int, Findings]
    """The part of `whole` that came of making each question's documents, by its position."""
    numbers_matter: bool = False
    """Whether a draft's points are numbered under its question, so that moving it changes them."""
