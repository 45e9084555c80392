"""The result of checking a meeting. Importing it loads no document library."""

from typing import NamedTuple

from minutary.errors import Problem


class Findings(NamedTuple):
    problems: list[Problem]
    warnings: list[Problem]
