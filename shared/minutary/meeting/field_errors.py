"""What is wrong and where, until it is put into words as a `Problem`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from minutary.errors import ErrorCode, Problem
from minutary.limits import MB

FieldPath = tuple[str | int, ...]
"""The keys and positions that lead from the top of a file to one value."""
MAX_FIELD_ERRORS = 5000
"""A file with more than this is not worth reading on."""
MAX_IDENTIFIER = 2**19
"""Characters in a number, an id or a file's name: half of Kafka's largest message."""


@dataclass(frozen=True)
class FieldError:
    place: FieldPath
    text: str
    code: str = ErrorCode.CONTRACT_MISMATCH

    def problem(self, question_numbers: Sequence[str] = ()) -> Problem:
        match self.place:
            case ("questions", int(index), *rest) if index < len(question_numbers):
                if len(number := question_numbers[index]) <= MAX_IDENTIFIER:
                    where = ", ".join(filter(None, [f"Question {number}", _spell(rest)]))
                    return Problem(code=self.code, message=f"{where}: {self.text}", question=number)
        message = f"{_spell(self.place)}: {self.text}" if self.place else _capital(self.text)
        return Problem(code=self.code, message=message)


def problem_in(file: str, line: int | None, text: str, code: str) -> Problem:
    where = f"{file}, line {line}" if line else file
    return Problem(code=code, message=f"{where}: {text}", file=file, line=line)


def quoted(value: object) -> str:
    if isinstance(value, dict):
        return "a set of keys"
    if isinstance(value, list):
        return "a list"
    return f'"{_shortened(str(value))}"'


def suggestion(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence that offers the nearest of `known`, or nothing."""
    import difflib

    by_lowercase = {name.lower(): name for name in known}
    near = difflib.get_close_matches(typed.lower()[:200], by_lowercase, 1, cutoff)
    return f' Did you mean "{by_lowercase[near[0]]}"?' if near else ""


def size(count: int) -> str:
    return f"{count // MB:,} MB" if count % MB == 0 else f"{count:,} bytes"


def _spell(place: Iterable[str | int]) -> str:
    steps = (f", entry {s + 1}, " if isinstance(s, int) else f"{_shortened(s)}\0" for s in place)
    return "".join(steps).replace("\0,", ",").strip("\0, ").replace("\0", ".")


def _shortened(text: str) -> str:
    line = "".join(filter(str.isprintable, " ".join(text[:200].split())))
    return line if len(line) <= 80 else f"{line[:79]}…"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
