"""A language's code, in the one spelling that names its catalogue's folder."""

import re

from minutary.meeting.faults import quoted
from minutary.meeting.words import fold, vocabulary

CODE = r"([A-Za-z]{2,3})(?:[-_]([A-Za-z]{4}))?(?:[-_]([A-Za-z]{2}|[0-9]{3}))?"


def language_code(typed: str) -> str:
    """`pt-BR` for `pt_br`, and `ru` or `en` for any of their names."""
    if fold(typed) == "en us":
        return "en-US"
    if known := vocabulary(("ru", "en")).get(fold(typed)):
        return known
    if not (found := re.fullmatch(CODE, typed.strip())):
        raise ValueError(f"{quoted(typed)} is not a language's code, such as ru, en, en-US or de.")
    language, script, region = found.groups("")
    return "-".join(filter(None, (language.lower(), script.title(), region.upper())))
