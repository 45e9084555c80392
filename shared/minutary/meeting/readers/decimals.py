"""Parses exact decimals as people write them: 54,3 and 1 200 as well as 1,200.50."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from decimal import Decimal

from minutary.locales.messages import message
from minutary.meeting.field_errors import quoted

# Only units that can't be multipliers, as "k" and "тыс." are.
_UNIT = re.compile(
    r"\s*(?:%|[мm]2|кв\.? ?м|sq\.? ?(?:m|ft)|шт|акци[йия]|голос(?:а|ов)?|shares?|votes?)\.?\Z",
    re.IGNORECASE,
)
_FORMS = {
    point: re.compile(
        rf"(?P<whole>\d{{1,24}}|[1-9]\d{{0,2}}([ '’_{comma}])\d{{3}}(?:\2\d{{3}}){{0,6}})"
        rf"(?:[{point}](?P<fraction>\d{{1,20}}))?",
        re.ASCII,
    )
    for point, comma in (".,", ",.")
}
_EXPONENT = re.compile(r"\d(?:\.(\d{1,20}))?([eE])([+-]?[01]?\d)", re.ASCII)


def parse_decimal(typed: str, point: str | None = ".") -> Decimal:
    """Raises `ValueError` for what is no number, or can be read as two.

    `point` is the sign before a fraction where the text alone doesn't tell. In YAML and JSON
    1.200 has a fraction, and 1,200 is refused.
    """
    readings = _readings(typed)
    if not readings:
        raise ValueError(
            message(
                "value.not_a_decimal",
                "{value} is not a number from zero up. Write one such as 120 or 54.3.",
                value=quoted(typed),
            )
        )
    if len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    if point and point in typed:
        return readings[point]
    fraction, whole = sorted(readings.values())
    plain = f"{fraction}0" if "." in typed else str(fraction)
    raise ValueError(
        message(
            "value.decimal_ambiguous",
            "{value} may be a whole number or have a fraction. Write {whole} or {fraction}.",
            value=quoted(typed),
            whole=whole,
            fraction=plain,
        )
    )


def column_parser(column: Iterable[str], delimiter: str | None) -> Callable[[str], Decimal]:
    """A parser for a sheet's column, whose other numbers may show what 1,200 means.

    `delimiter` is a CSV file's. A workbook has none, and its numbers come with a full stop.
    """
    points = {point for typed in column if len(found := _readings(typed)) == 1 for point in found}
    shown = points.pop() if len(points) == 1 else None

    def parse(typed: str) -> Decimal:
        readings = _readings(typed)
        if shown in readings and (delimiter or shown in typed):
            return readings[shown]
        return parse_decimal(typed, "." if delimiter in (None, ",") and shown != "," else None)

    return parse


def _readings(typed: str) -> dict[str, Decimal]:
    """The number with a full stop, and with a comma, as the sign before its fraction."""
    text = _UNIT.sub("", unicodedata.normalize("NFKC", typed[:100]).strip())
    if found := _EXPONENT.fullmatch(text):
        # Programs write 1e+16 exactly, but a spreadsheet's 2.77E+09 has lost its digits.
        is_exact = found[2] == "e" or int(found[3]) <= len(found[1] or "")
        return {".": Decimal(f"{Decimal(text):f}")} if is_exact else {}
    return {
        point: Decimal(f"{re.sub('[^0-9]', '', found['whole'])}.{found['fraction'] or ''}")
        for point, form in _FORMS.items()
        if (found := form.fullmatch(text))
    }
