"""Cutting a ПРОЕКТ heading and an approval sheet off a regular draft."""

from collections.abc import Sequence

from minutary.documents.cutting.lines import Line, first_match, matched


def trimmed(lines: Sequence[Line], start: str | None, end: str | None) -> Sequence[Line]:
    """A pattern that matches nothing trims nothing."""
    if start and (first := first_match(start, lines)) is not None:
        found = matched(start, lines[first])
        says_more = found and found.string[found.end() :].strip(" :.")
        lines = lines[first if says_more else first + 1 :]
    return lines[: first_match(end, lines)] if end else lines
