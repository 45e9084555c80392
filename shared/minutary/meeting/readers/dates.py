"""Parses dates and times as people write them. One that can be read two ways is refused."""

import datetime as dt
import re
from contextlib import suppress
from functools import cache, lru_cache

from minutary.locales.messages import message
from minutary.meeting.field_errors import either, quoted

_ORNAMENT = re.compile(
    r"[«»\"“”„'‘’,]|(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the)\b|(?<![а-я])(?:года|год|г)\b\.?"
    r"|\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b"
    r"|\b(?:понедельник|вторник|среда|четверг|пятница|суббота|воскресенье)\b"
)
_CLOCK = re.compile(
    r"(\d\d?)(?:(?:[:.h-]| ?ч(?:ас(?:а|ов)?)?\.?) ?(?:(\d\d)(?::(\d\d)(?:\.0+)?)?)?)?"
    r"(?: ?мин\w*\.?)? ?(?:([ap])\.? ?m\.?)?"
)
_DAY_AND_CLOCK = re.compile(
    r"(.+?)(?:t| (?:at |в |до )?)(\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?)(?:\.\d+)?"
    r" ?(z|utc|[+-]\d\d(?::?\d\d)?)?"
)


def parse_date(typed: str) -> dt.date:
    """Parses a day. Midnight is accepted, as systems often send it; another time is refused."""
    moment = parse_deadline(typed)
    if not isinstance(moment, dt.datetime):
        return moment
    if moment.time() != dt.time():
        raise ValueError(
            message(
                "date.has_time",
                "{value} has a time in it. Give the day alone.",
                value=quoted(typed),
            )
        )
    return moment.date()


@lru_cache(maxsize=512)
def parse_deadline(typed: str) -> dt.date:
    """Parses a day, with or without a time."""
    text = _tidied(typed)
    if not (found := _DAY_AND_CLOCK.fullmatch(text)):
        return _day(text, typed)
    zone = found[3] and dt.time.fromisoformat(f"00:00{found[3].replace('utc', 'z').upper()}")
    return dt.datetime.combine(
        _day(found[1], typed), parse_time(found[2]), zone.tzinfo if zone else None
    )


def is_meant_as_date(typed: str) -> bool:
    """Whether the text is a date, if perhaps a mistyped one, and not words such as "in May"."""
    text = _tidied(typed)
    day = found[1] if (found := _DAY_AND_CLOCK.fullmatch(text)) else text
    if re.fullmatch(r"[\d ./-]+", day):
        return True
    return any(
        (year + number).isdecimal() and len(month) > 2 and _real_day("2000", month, "1")
        for year, month, number in _readings(day)
    )


def parse_time(typed: str) -> dt.time:
    if found := _CLOCK.fullmatch(_tidied(typed)):
        hour, minute, second = (int(part or 0) for part in found.groups()[:3])
        if found[4] and 1 <= hour <= 12:
            hour = hour % 12 + (12 if found[4] == "p" else 0)
        with suppress(ValueError):
            return dt.time(hour, minute, second)
    raise ValueError(
        message(
            "date.not_a_time",
            "{value} is not a time of day. Write the local time, as in 14:30.",
            value=quoted(typed),
        )
    )


def _tidied(typed: str) -> str:
    text = re.sub("[‐‑–—−]", "-", typed[:100].lower())
    return " ".join(_ORNAMENT.sub(" ", text).split())


def _day(text: str, typed: str) -> dt.date:
    days = sorted({day for reading in _readings(text) if (day := _real_day(*reading))})
    if len(days) > 1:
        both = either(*(day.isoformat() for day in days))
        raise ValueError(
            message(
                "date.ambiguous",
                "{value} could be {dates}. Write the one that you mean.",
                value=quoted(typed),
                dates=both,
            )
        )
    if not days:
        raise ValueError(
            message(
                "date.invalid",
                "{value} is not a date. Write it as 2026-04-18 or 18.04.2026.",
                value=quoted(typed),
            )
        )
    return days[0]


def _readings(text: str) -> list[tuple[str, str, str]]:
    """Every (year, month, day) that the text may stand for."""
    if re.fullmatch(r"\d{8}", text):
        return [(text[:4], text[4:6], text[6:])]
    parts = re.findall(r"\d+|[^\W\d]+", text)
    if len(parts) != 3:
        return []
    first, second, third = parts
    if first.isdecimal() and len(first) == 4:
        return [(first, second, third)]
    if not first.isdecimal():
        return [(third, first, second)]
    if not second.isdecimal() or "." in text:
        return [(third, second, first)]
    year_first = [(first, second, third)] if len(third) <= 2 and "-" in text else []
    return [(third, second, first), (third, first, second), *year_first]


def _real_day(year: str, month: str, day: str) -> dt.date | None:
    with suppress(ValueError, OverflowError):
        full_year = int(f"20{year}" if len(year) == 2 else year)
        return dt.date(full_year, _month(month), int(day)) if full_year >= 1000 else None
    return None


def _month(word: str) -> int:
    if len(word) >= 3 and not word.isdecimal():
        for name, number in _month_names().items():
            if name.startswith(word):
                return number
    return int(word)


@cache
def _month_names() -> dict[str, int]:
    from babel import Locale

    return {
        name.lower(): number
        for language in ("en", "ru")
        for context in ("format", "stand-alone")
        for number, name in Locale(language).months[context]["wide"].items()
    }
