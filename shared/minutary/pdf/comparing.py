"""Finds the text of a Word file that its PDF lacks.

Words are counted on both sides, because columns, tables and notes put them in another order. A
word that the PDF has too seldom may be broken over lines, or joined to its neighbour: then its
pieces are among the words that the PDF has too often.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, pairwise

# Any other letter counts alone. Its script may have no spaces, or run from right to left; and a
# letter that is taken from another font, as Kazakh ones often are, is drawn out of its turn.
_WORD = re.compile(r"[0-9]+|[a-z]+|[а-я]+|[^\W_]")
_JOINERS = re.compile("[\u00ad\u0640]")  # The soft hyphen, and Arabic's stretching stroke
_MOST_LOST_WORDS = 50
"""So many lost words show where the loss is."""


def lost_text(
    texts: Sequence[str], pages: Sequence[str], ignored: Iterable[str] = ()
) -> str | None:
    """The first of `texts` that the pages lack, or lack a part of. `ignored` are characters."""
    blanks = dict.fromkeys(map(ord, ignored), " ")
    written = [_words(text.translate(blanks) if blanks else text) for text in texts]
    printed = [_words(page) for page in pages]
    if not (lost := set(islice(_lost_words(written, printed), _MOST_LOST_WORDS))):
        return None
    suspects = [(at, words) for at, words in enumerate(written) if not lost.isdisjoint(words)]
    whole, place = "".join(chain(*printed)), 0
    for at, words in suspects:
        text = "".join(words)
        if (place := whole.find(text, place)) < 0 and (place := whole.find(text)) < 0:
            return texts[at]
    return texts[suspects[-1][0]]


def _words(text: str) -> list[str]:
    words = _WORD.findall(_JOINERS.sub("", unicodedata.normalize("NFC", text).lower()))
    return [word if len(word) > 1 else _plain(word) for word in words]


@cache
def _plain(letter: str) -> str:
    """Capitals, ligatures and accents are a matter of how a text is set."""
    parts = unicodedata.normalize("NFKD", letter).upper().casefold()
    return "".join(filter(str.isalnum, parts))


def _lost_words(written: list[list[str]], printed: list[list[str]]) -> Iterator[str]:
    wanted, found = Counter(chain(*written)), Counter(chain(*printed))
    if not (short := wanted - found):
        return
    spare = found - wanted
    lacking = _letters(short) - _letters(spare)
    pieces = "".join(word for word in chain(*printed) if word in spare)
    pages = [spare.keys() & page for page in printed]
    given, whole = " ".join(map("".join, written)), "".join(chain(*printed))
    for word, count in short.items():
        missing = count - pieces.count(word)
        if missing > 0 and not lacking:
            # A piece may itself be a word that is short, as "0" is in a narrow column of figures.
            missing = min(missing, given.count(word) - whole.count(word))
        if missing > 0 and missing > sum(
            _split_by_page_break(word, *pair) for pair in pairwise(pages)
        ):
            yield word
    yield from (word for word in short if not lacking.keys().isdisjoint(word))


def _letters(words: Counter[str]) -> Counter[str]:
    return Counter("".join(words.elements()))


def _split_by_page_break(word: str, before: set[str], after: set[str]) -> bool:
    """Whether a page break, with its footer and header, can have cut the word."""
    return any(
        _made_of(word[:cut], before) and _made_of(word[cut:], after) for cut in range(1, len(word))
    )


def _made_of(text: str, pieces: set[str]) -> bool:
    ends = {0}
    for end in range(1, len(text) + 1):
        if any(text[start:end] in pieces for start in ends):
            ends.add(end)
    return len(text) in ends
