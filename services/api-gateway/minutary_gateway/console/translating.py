"""The services' messages, which are English, in the reader's language.

words/<language>-messages.yaml pairs their sentences with translations. A message is translated
whole or not at all, so one that is new or reworded is shown in English rather than wrongly.
"""

import re
from dataclasses import dataclass
from functools import cache

from minutary_gateway.console.wording import word_list

ORIGINAL = "en"
LONGEST_MESSAGE = 1000
DEEPEST = 8
BLANK = re.compile(r"\{(\w+)\}")
# `message` is translated in its turn. Any other blank is a name or a number, and stays as it is.
_FILLINGS = {"message": ".+", "place": '[^:"]+?', "within": '[^:"]+?', "count": r"[\d,.]+"}


@dataclass(frozen=True)
class _Sentence:
    telltale: str
    """Its longest fixed part, which is far quicker to look for than the pattern."""
    pattern: re.Pattern[str]
    translation: str


def translated(language: str, message: str) -> str | None:
    if language == ORIGINAL or len(message) > LONGEST_MESSAGE:
        return None
    return _translated(message, _sentences(language), DEEPEST)


def _translated(message: str, sentences: tuple[_Sentence, ...], depth: int) -> str | None:
    for sentence in sentences if depth else ():
        if sentence.telltale not in message or not (found := sentence.pattern.fullmatch(message)):
            continue
        blanks = found.groupdict()
        inner = [name for name in ("message", "rest") if blanks.get(name)]
        blanks |= {name: _translated(blanks[name], sentences, depth - 1) for name in inner}
        if all(blanks[name] for name in inner):
            said = sentence.translation.format_map(blanks)
            return f"{said} {blanks['rest']}" if blanks["rest"] else said
    return None


@cache
def _sentences(language: str) -> tuple[_Sentence, ...]:
    return tuple(_sentence(*pair) for pair in word_list(f"{language}-messages").items())


def _sentence(original: str, translation: str) -> _Sentence:
    pieces = BLANK.split(original)
    pattern = "".join(
        f"(?P<{piece}>{_FILLINGS.get(piece, '.+?')})" if place % 2 else re.escape(piece)
        for place, piece in enumerate(pieces)
    )
    whole = re.compile(rf"{pattern}\.?(?: (?P<rest>.+))?", re.DOTALL)
    return _Sentence(max(pieces[::2], key=len), whole, translation)
