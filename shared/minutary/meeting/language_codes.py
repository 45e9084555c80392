"""Normalises a language's code to the spelling that names its catalogue's folder."""

import re

from minutary.locales.messages import message

NAMES = {
    "ru": ("ru", "ru-ru", "rus", "russian", "русский"),
    "en": ("en", "en-gb", "eng", "english", "английский"),
    "en-US": ("en-us",),
}
CODE = r"([A-Za-z]{2,3})(?:[-_]([A-Za-z]{4}))?(?:[-_]([A-Za-z]{2}|[0-9]{3}))?"


def language_code(typed: str) -> str:
    """`pt-BR` for `pt_br`, and `ru` or `en` for any of their names."""
    name = "-".join(re.findall(r"[^\W_]+", typed.casefold().replace("и\u0306", "й")))
    if known := next((code for code, names in NAMES.items() if name in names), None):
        return known
    if not (found := re.fullmatch(CODE, typed.strip())):
        raise ValueError(
            message(
                "language.code_invalid",
                '"{value}" is not a language\'s code, such as ru, en, en-US or de.',
                value=typed[:40],
            )
        )
    language, script, region = found.groups("")
    return "-".join(filter(None, (language.lower(), script.title(), region.upper())))
