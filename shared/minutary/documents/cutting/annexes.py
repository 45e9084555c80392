"""Recognises the first line of an annex or a dissent. Both always belong to the record."""

from minutary.documents.cutting import phrases
from minutary.documents.cutting.lines import Line

LONGEST_TITLE = 250


def begins_an_annex(line: Line) -> bool:
    """Whether it is a caption such as «Приложение № 1», and not a sentence about an annex."""
    first = next(iter(line.sentences), "")
    if len(first) > LONGEST_TITLE or not phrases.ANNEX.match(first):
        return False
    return not (first.endswith(".") and phrases.VERB.search(phrases.ASIDE.sub("", first)))


def begins_an_attachment(line: Line) -> bool:
    """Whether the line begins an annex or a dissent."""
    return begins_an_annex(line) or bool(phrases.DISSENT.match(line.words))
