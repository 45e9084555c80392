"""A parsed YAML or JSON file: its values and their lines, and the errors of parsing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from minutary.errors import ErrorCode, Problem, Problems
from minutary.locales.messages import message
from minutary.meeting.field_errors import FieldPath, problem_in, quoted

MAX_DEPTH = 32


class Unquoted(str):
    """A value typed without quotes. It stays text until its key says what it must be.

    That is what keeps `no`, `10:00`, `3.10` and `007` as they were typed.
    """

    __slots__ = ()


@dataclass
class ParsedFile:
    file: str
    data: Any
    find_lines: Callable[[], dict[FieldPath, int]]
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    @cached_property
    def _lines(self) -> dict[FieldPath, int]:
        return self.find_lines()

    def line(self, place: FieldPath) -> int | None:
        """The line of a value, or else of the nearest one around it."""
        around = (place[:length] for length in range(len(place), 0, -1))
        return next((self._lines[outer] for outer in around if outer in self._lines), None)

    def locate(self, problem: Problem, place: FieldPath) -> Problem:
        """Adds this file's name and the line of `place` to the problem."""
        # Finding lines in JSON takes a second pass, which an oversized file doesn't deserve.
        line = None if problem.code == ErrorCode.LIMIT_EXCEEDED else self.line(place)
        return problem.model_copy(update={"file": self.file, "line": line})


def repeated_key(file: str, key: str, line: int, first_line: int) -> Problem:
    text = message(
        "key.repeated",
        "the key {key} was already given on line {line}. Keep one of the two.",
        key=quoted(key),
        line=first_line,
    )
    return problem_in(file, line, text, ErrorCode.CONTRACT_MISMATCH)


def too_deep(limit: int = MAX_DEPTH) -> str:
    return message("value.too_deep", "values are nested more than {limit} deep.", limit=limit)


def unreadable(file: str, line: int | None, text: str) -> Problems:
    return Problems([problem_in(file, line, text, ErrorCode.SOURCE_UNREADABLE)])


def too_large(file: str, line: int | None, text: str) -> Problems:
    return Problems([problem_in(file, line, text, ErrorCode.LIMIT_EXCEEDED)])
