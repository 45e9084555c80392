"""Translates messages with the gettext catalogues in `locales/<language>/messages/`.

An entry's context is the message's id, and its source text is the English template.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from gettext import c2py
from string import Formatter
from typing import Any

from minutary.locales import FOLDER
from minutary.locales.messages import THEN, WHERE, Message

ENGLISH = "en"
LANGUAGES = {"ru": "Русский", ENGLISH: "English"}
"""The languages of problems, the console and the command, by their own names."""


def translate(text: str, language: str) -> str:
    """The message in `language`.

    Plain text stays as it is. So does a message that the catalogue can't fill, such as one from
    another release.
    """
    if language == ENGLISH or not isinstance(text, Message):
        return text
    try:
        return _catalogue(language).translate(text)
    except (LookupError, TypeError, ValueError):
        return text


@dataclass(frozen=True)
class _Catalogue(Formatter):
    language: str
    forms: dict[str | None, tuple[str, ...]]
    """Each id's template, or its templates by plural form."""
    plural_form: Callable[[int], int]

    def translate(self, text: Message) -> str:
        forms, params = self.forms[text.id], text.params
        template = forms[self.plural_form(params["count"]) if len(forms) > 1 else 0]
        places = [self.format_field(place, "") for place in params.get(WHERE, ())]
        if not places and text[:1].isupper():
            template = template[:1].upper() + template[1:]
        after = [self.format_field(sentence, "") for sentence in params.get(THEN, ())]
        return " ".join([": ".join([*places, self.vformat(template, (), params)]), *after])

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, dict):
            return translate(Message(value["message"], value["id"], value["params"]), self.language)
        if isinstance(value, list):
            return ", ".join(self.format_field(item, format_spec) for item in value)
        if format_spec == ",":
            from babel.numbers import format_decimal

            return format_decimal(value, locale=self.language)
        return format(value, format_spec)


@cache
def _catalogue(language: str) -> _Catalogue:
    from babel.messages.plurals import get_plural
    from babel.messages.pofile import read_po

    forms: dict[str | None, tuple[str, ...]] = {}
    for file in (FOLDER / language / "messages").glob("*.po"):
        with file.open("rb") as stream:
            entries = [entry for entry in read_po(stream) if entry.context and not entry.fuzzy]
        for entry in entries:
            templates = entry.string if isinstance(entry.string, list | tuple) else [entry.string]
            if all(templates):
                forms[entry.context] = tuple(map(str, templates))
    return _Catalogue(language, forms, c2py(get_plural(language).plural_expr))
