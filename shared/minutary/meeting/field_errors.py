"""Errors in a file's fields, and helpers that name a place or quote a value in a message."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from minutary.errors import ErrorCode, Problem
from minutary.limits import MB
from minutary.locales.messages import capitalized, located, message, plural

FieldPath = tuple[str | int, ...]
"""The keys and positions that lead from the top of a file to one value."""
MAX_FIELD_ERRORS = 5000
"""Reading stops after this many errors."""
MAX_IDENTIFIER = 2**19
"""Characters in a number, an id or a file's name: half of Kafka's largest message."""
_MAX_NAMES = 30


@dataclass(frozen=True)
class FieldError:
    """An error or a warning about one field. `text` is a clause that follows the field's name."""

    place: FieldPath
    text: str
    code: str = ErrorCode.CONTRACT_MISMATCH

    def problem(self, question_numbers: Sequence[str] = ()) -> Problem:
        """The error as a problem that names its field, and its question by number."""
        number, steps = None, _steps(self.place)
        match self.place:
            case ("questions", int(index), *rest) if index < len(question_numbers):
                if len(question_numbers[index]) <= MAX_IDENTIFIER:
                    number = question_numbers[index]
                    steps = [question_name(number), *_steps(rest)]
        text = located(_joined(steps), self.text) if steps else capitalized(self.text)
        return Problem(code=self.code, message=text, question=number, path=path_of(self.place))


def path_of(place: FieldPath) -> str | None:
    """The place as `Problem.path` spells it, such as `questions[2].votes.belov`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{_shortened(step)}" for step in place)
    return "".join(steps).removeprefix(".") or None


def question_name(number: str) -> str:
    return message("field.question", "Question {number}", number=number)


def problem_in(file: str, line: int | None, text: str, code: str) -> Problem:
    """A problem whose message starts with the file's name and the line."""
    where = message("field.line", "{file}, line {line}", file=file, line=line) if line else file
    return Problem(code=code, message=located(where, text), file=file, line=line)


def quoted(value: object) -> str:
    """A user's value, shortened and in quotes, to pass as a message's parameter."""
    if isinstance(value, dict):
        return message("value.keys", "a set of keys")
    if isinstance(value, list):
        return message("value.list", "a list")
    return message("value.quoted", '"{text}"', text=_shortened(str(value)))


def suggestion(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence for `followed_by` that offers the nearest of `known`. Empty if none is near."""
    import difflib

    by_lowercase = {name.lower(): name for name in known}
    if near := difflib.get_close_matches(typed.lower()[:200], by_lowercase, 1, cutoff):
        return message("value.suggestion", 'Did you mean "{name}"?', name=by_lowercase[near[0]])
    return ""


def either(first: str, *others: str) -> str:
    """`a or b or c`, to pass as a message's parameter."""
    if not others:
        return first
    return message("value.either", "{first} or {second}", first=first, second=either(*others))


def listed(names: Sequence[str]) -> str:
    """The first of many names, to pass as a message's parameter."""
    more = [f"… (+{len(names) - _MAX_NAMES})"] if len(names) > _MAX_NAMES else []
    return "; ".join([*names[:_MAX_NAMES], *more])


def repeats(values: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The index of each repeated value, with that of its first appearance."""
    seen: dict[str, int] = {}
    for index, value in enumerate(values):
        if (first := seen.setdefault(value, index)) != index:
            yield index, first


def size(count: int) -> str:
    """A number of bytes in words, to pass as a message's parameter."""
    if count % MB == 0:
        return message("size.megabytes", "{count:,} MB", count=count // MB)
    return plural("size.bytes", "{count:,} byte", "{count:,} bytes", count)


def _steps(place: Iterable[str | int]) -> list[str]:
    """Joins neighbouring keys with dots, and counts positions from 1."""
    steps: list[str] = []
    for are_keys, group in groupby(place, lambda step: isinstance(step, str)):
        if are_keys:
            steps.append(".".join(_shortened(str(key)) for key in group))
        else:
            steps += [message("field.entry", "entry {number}", number=int(i) + 1) for i in group]
    return steps


def _joined(steps: list[str]) -> str:
    return message("field.steps", "{steps}", steps=steps) if len(steps) > 1 else steps[0]


def _shortened(text: str) -> str:
    line = "".join(filter(str.isprintable, " ".join(text[:200].split())))
    return line if len(line) <= 80 else f"{line[:79]}…"
