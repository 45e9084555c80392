"""Where an annex or a dissent begins. Either belongs to the record, wherever it stands."""

from minutary.documents.cutting import phrases
from minutary.documents.cutting.lines import Line

LONGEST_TITLE = 250


def begins_an_annex(line: Line) -> bool:
    """«Приложение № 1 к решению», as against a sentence that speaks of one."""
    first = next(iter(line.sentences), "")
    told = phrases.VERB.search(phrases.ASIDE.sub("", first)) and first.endswith(".")
    return bool(phrases.ANNEX.match(first)) and len(first) <= LONGEST_TITLE and not told


def begins_an_attachment(line: Line) -> bool:
    """An annex or a dissent."""
    return begins_an_annex(line) or bool(phrases.DISSENT.match(line.words))
