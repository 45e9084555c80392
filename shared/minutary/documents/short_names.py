"""Shortens a person's name to a surname and initials, if its parts can be told apart."""

import re
from functools import lru_cache

WORD = r"[А-ЯЁ][а-яё]+(?:-[А-ЯЁа-яё][а-яё]+)*"
INITIALS = r"(?:[А-ЯЁ]\.(?:-[А-ЯЁ]\.)? ?){1,2}"
PATRONYMIC = rf"[А-ЯЁ][а-яё]+(?:ич|вна|чна)|{WORD}[ -](?i:оглы|кызы|улы|уулу)"
SURNAME = r"[А-ЯЁ][А-ЯЁа-яё-]+(?:[оеё]ва?|[сц]к(?:ий|ая|ой)|енко|[чн]?ук|швили|дзе)"

# The official order comes first: in «Шостакович Дмитрий Дмитриевич» two words look patronymic.
ORDERS = [
    re.compile(order)
    for order in (
        rf"(?P<surname>\S+) (?P<given>{WORD} (?:{PATRONYMIC}))",
        rf"(?P<given>{WORD} (?:{PATRONYMIC})) (?P<surname>{WORD})",
        rf"(?P<surname>{WORD}) (?P<given>{INITIALS})",
        rf"(?P<given>{INITIALS})(?P<surname>{WORD})",
        rf"(?P<surname>{SURNAME}) (?!{SURNAME}$)(?P<given>{WORD})",
        rf"(?!{SURNAME} )(?P<given>{WORD}) (?P<surname>{SURNAME})",
    )
]


@lru_cache(maxsize=16_384)
def short_forms(name: str) -> tuple[str, str]:
    """Returns the forms for a signature and for a list: «А.С. Орлова» and «Орлова А.С.»."""
    tidy = " ".join(name.split())
    for order in ORDERS:
        if found := order.fullmatch(tidy):
            surname, initials = found["surname"], _initials(found["given"])
            return f"{initials} {surname}", f"{surname} {initials}"
    return name, name


def _initials(given: str) -> str:
    if "." in given:
        return given.replace(" ", "")
    first, *patronymic = given.split()
    double = "-".join(f"{part[0].upper()}." for part in first.split("-"))
    return double + "".join(f"{word[0]}." for word in patronymic[:1])
