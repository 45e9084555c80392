"""Reduces words to search terms, so that the forms of a word find one another.

Both databases index these terms as they are, which is why they give the same results.
"""

import re
import threading
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any

MAX_TERM_CHARACTERS = 64
EXCERPT_CHARACTERS = 240
EXCERPT_LEAD = 60

# A combining mark, a soft hyphen or a joiner doesn't end a word. An English possessive is left out.
_INSIDE = "\u0300-\u036f\u00ad\u200c\u200d\u2060"
_WORD = re.compile(rf"([^\W_](?:[^\W_]|[{_INSIDE}])*)(?:['’][sS]\b)?")
_UNSEEN = re.compile(f"[{_INSIDE}]")
_RUSSIAN = re.compile("[а-я]")
_FLEETING_VOWEL = re.compile("(?<=[бвгджзклмнпрстфхцчшщ])(?:[ое](?=к$)|е(?=ц$))")
_stemmers = threading.local()


def plain_words(text: str) -> list[str]:
    """The words in lower case, with е for ё, and their endings kept."""
    return [_folded(word) for word in _WORD.findall(text)]


def owner_words(owner: str) -> str:
    """A name as it is compared: with a space around each word, so that only whole words match."""
    return f" {' '.join(plain_words(owner))} "


def terms_of(text: str) -> list[str]:
    """The distinct terms, in the order in which they first occur."""
    return list(dict.fromkeys(map(_term, dict.fromkeys(_WORD.findall(text)))))


def places_of(terms: Collection[str], text: str) -> Iterator[tuple[int, int]]:
    """Where each word with one of these terms starts and ends."""
    if terms:
        yield from (found.span(1) for found in _WORD.finditer(text) if _term(found[1]) in terms)


def excerpt_of(text: str, terms: Collection[str]) -> str:
    """A line or two of the text: around the first word that was searched for, or its start."""
    at, _ = next(places_of(terms, text), (0, 0))
    start = max(0, min(at - EXCERPT_LEAD, len(text) - EXCERPT_CHARACTERS))
    end = start + EXCERPT_CHARACTERS
    shown = " ".join(text[start:end].split())
    # A word that was cut in two goes, unless it is all there is.
    if start:
        shown = "… " + (shown.partition(" ")[2] if " " in text[start:at] else shown)
    if end < len(text):
        shown = (shown.rpartition(" ")[0].rstrip("…") or shown) + " …"
    return shown


def _folded(word: str) -> str:
    composed = unicodedata.normalize("NFKC", word).casefold().replace("ё", "е")
    return "".join(filter(str.isalnum, _UNSEEN.sub("", composed)))


@lru_cache(50_000)
def _term(word: str) -> str:
    word = _folded(word)[:MAX_TERM_CHARACTERS] or word[0]
    if _RUSSIAN.match(word):
        return _russian_stem(word)
    return str(_stemmer("english").stemWord(word)) if word.isalpha() else word


def _russian_stem(word: str) -> str:
    # Snowball takes the end of «кредит» or «Иванов» for an ending, but leaves it on «кредита» and
    # «Иванову». Stemming until nothing changes brings all the forms together.
    word = word.removesuffix("заем") + "займ" if word.endswith("заем") else word
    while (stem := str(_stemmer("russian").stemWord(word))) != word:
        word = stem
    return _FLEETING_VOWEL.sub("", word)  # «участок», «участка»


def _stemmer(language: str) -> Any:
    """One for each thread, since a stemmer has state."""
    if language not in vars(_stemmers):
        from Stemmer import Stemmer

        vars(_stemmers)[language] = Stemmer(language, 0)
    return vars(_stemmers)[language]
