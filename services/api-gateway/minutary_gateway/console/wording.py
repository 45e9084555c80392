"""The console's words, in each of its languages. They live in words/<language>.yaml."""

import datetime as dt
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

import yaml
from babel import Locale, dates, numbers

LANGUAGES = {"ru": "Русский", "en": "English"}
FALLBACK = "en"


def choose(chosen: str | None, accept_language: str) -> str:
    """Browsers list their languages in the order of preference."""
    accepted = (entry.strip()[:2].lower() for entry in accept_language.split(","))
    return next((each for each in (chosen, *accepted) if each in LANGUAGES), FALLBACK)


@cache
def phrases(language: str) -> dict[str, str]:
    """By dotted key. A phrase that holds a count has a key for each plural form."""
    return dict(_flattened(word_list(language)))


def word_list(name: str) -> dict[str, Any]:
    text = (files(__package__) / "words" / f"{name}.yaml").read_text(encoding="utf-8")
    tree: dict[str, Any] = yaml.load(text, yaml.BaseLoader)
    return tree


class Wording:
    def __init__(self, language: str) -> None:
        self._locale = Locale.parse("en_GB" if language == "en" else language)
        self._phrases = phrases(language)

    def say(self, key: str, count: int | None = None, **values: object) -> str:
        if count is not None:
            key = f"{key}.{self._locale.plural_form(count)}"
            values["count"] = numbers.format_decimal(count, locale=self._locale)
        return self._phrases[key].format_map(values)

    def name(self, kind: str, value: object) -> str:
        """A value's name. One that a later release of another service adds is shown as it is."""
        return self._phrases.get(f"{kind}.{value}", str(value))

    def knows(self, key: str) -> bool:
        return key in self._phrases

    def day(self, day: dt.date) -> str:
        return dates.format_date(day, "long", self._locale)

    def duration(self, seconds: float) -> str:
        unit, amount = ("ms", seconds * 1000) if seconds < 1 else ("s", seconds)
        shown = numbers.format_decimal(amount, "#,##0" if unit == "ms" else "#,##0.#", self._locale)
        return self.say(f"units.{unit}", amount=shown)


def _flattened(tree: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
