"""Parses single values as people type them. Each parser raises `ValueError` with advice."""

import datetime as dt
import math
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePath
from typing import Any
from uuid import UUID

from minutary.locales.messages import followed_by, message
from minutary.meeting.field_errors import quoted
from minutary.meeting.readers.dates import is_meant_as_date, parse_date, parse_deadline, parse_time
from minutary.meeting.readers.decimals import parse_decimal
from minutary.meeting.readers.parsed_file import MAX_DEPTH, Unquoted, too_deep

# Terminal colour codes go whole, or their tails would be printed.
_NOT_IN_XML = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LINE_BREAK = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_NUMBER = re.compile(r"0|-?[1-9]\d{0,17}|-?\d{1,18}\.\d{1,24}(e[+-]\d{2,3})?", re.ASCII)


def typed_text(value: object) -> str:
    """Returns a single value as text. Refuses a list or a set of keys."""
    if isinstance(value, dict | list):
        text = message(
            "value.single_expected", "a single value is expected, not {value}.", value=quoted(value)
        )
        advice = message("value.quote_text", "If it is text, put it between 'single quotes'.")
        raise ValueError(followed_by(text, advice if value else None))
    return str(value).lower() if isinstance(value, bool) else str(value)


def clean_text(typed: str) -> str:
    """Normalises text, and removes the characters that a Word file can't hold."""
    return unicodedata.normalize("NFC", _NOT_IN_XML.sub("", _LINE_BREAK.sub("\n", typed))).strip()


def free_value(value: Any, depth: int = 0) -> Any:
    """Cleans a value that no model describes. Text becomes a number only if it prints the same."""
    if depth > MAX_DEPTH // 2:
        raise ValueError(too_deep(MAX_DEPTH // 2))
    if isinstance(value, dict):
        return {clean_text(str(key)): free_value(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [free_value(item, depth + 1) for item in value]
    if isinstance(value, Unquoted):
        return _unquoted_value(value)
    # Longer numbers are account numbers and the like, which JSON readers would round.
    if value is None or (isinstance(value, int) and abs(value) < 10**18):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
    return clean_text(str(value))


def _unquoted_value(text: str) -> bool | float | str:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if _NUMBER.fullmatch(text):
        number = float(text) if "." in text else int(text)
        if str(number) in (text, text.replace(".0e", "e")):
            return number
    return clean_text(text)


def _whole_number(typed: str) -> int:
    if found := re.fullmatch(r"([+-]?\d{1,18})(?:[.,]0)?", typed.strip()):
        return int(found[1])
    raise ValueError(
        message("value.not_whole_number", "{value} is not a whole number.", value=quoted(typed))
    )


def _share(typed: str) -> Fraction:
    text = unicodedata.normalize("NFKC", typed).replace("⁄", "/").replace(",", ".").replace(" ", "")
    if not re.fullmatch(r"\d{1,24}/[1-9]\d{0,24}|\d{1,3}(\.\d{1,20})?%?", text, re.ASCII):
        raise ValueError(
            message(
                "value.not_a_share",
                "{value} is not a share. Write it as 1/2, 2/3 or 75%.",
                value=quoted(typed),
            )
        )
    share = Fraction(text.rstrip("%")) / (100 if "%" in text else 1)
    # 0.67 is more than 2/3: it would reject a vote of exactly two thirds.
    for third in (Fraction(1, 3), Fraction(2, 3)):
        if "/" not in text and abs(share - third) < Fraction(1, 100):
            raise ValueError(
                message(
                    "value.inexact_third",
                    "{value} is not exactly {third}. Write {third} or {share}.",
                    value=quoted(typed),
                    third=third,
                    share=share,
                )
            )
    return share


def _uuid(typed: str) -> UUID:
    try:
        return UUID(typed.strip())
    except ValueError:
        raise ValueError(
            message(
                "value.not_a_uuid",
                "{value} is not a UUID. Give one, or leave it out.",
                value=quoted(typed),
            )
        ) from None


PARSERS: dict[Any, Callable[[str], Any]] = {
    str: clean_text,
    # A file id is not prose: cleaning it would name another file.
    PurePath: str,
    int: _whole_number,
    Fraction: _share,
    UUID: _uuid,
    Decimal: parse_decimal,
    dt.date: parse_date,
    dt.date | str: lambda typed: (
        parse_date(typed) if is_meant_as_date(typed) else clean_text(typed)
    ),
    dt.datetime: parse_deadline,
    dt.time: parse_time,
}
