"""Recognises the first line of an annex or a dissent. Both always belong to the record."""

from minutary.documents.cutting import phrases
from minutary.documents.cutting.lines import Line

LONGEST_TITLE = 250


def begins_an_annex(line: Line) -> bool:
    """Whether it is a caption such as «Приложение № 1», and not a sentence about an annex."""
    first = next(iter(line.sentences), "")
    is_prose = phrases.VERB.search(phrases.ASIDE.sub("", first)) and first.endswith(".")
    return bool(phrases.ANNEX.match(first)) and len(first) <= LONGEST_TITLE and not is_prose


def begins_an_attachment(line: Line) -> bool:
    """Whether the line begins an annex or a dissent."""
    return begins_an_annex(line) or bool(phrases.DISSENT.match(line.words))
