"""Recognises an extract's heading and attendance among the lines above its question."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from minutary.documents.cutting import phrases
from minutary.documents.cutting.lines import Line, line_of
from minutary.documents.cutting.question_start import is_a_sentence, is_a_title
from minutary.errors import OmissionReason as Reason
from minutary.word import Item


class _Part(Enum):
    LETTERHEAD = auto()
    HEADING = auto()
    ROLL = auto()
    QUORUM = auto()
    AGENDA = auto()
    CERTIFICATION = auto()


_REASONS = {
    _Part.ROLL: Reason.ATTENDANCE,
    _Part.QUORUM: Reason.ATTENDANCE,
    _Part.CERTIFICATION: Reason.CERTIFICATION,
}


def particulars(above: Sequence[Line]) -> Iterator[tuple[Line, Reason]]:
    """Yields each line whose every sentence is recognised, with the reason to leave it out."""
    titled = any(phrases.TITLE.match(each) for line in above for each in line.sentences)
    part: _Part | None = _Part.LETTERHEAD if titled else _Part.HEADING
    for line in above:
        found = _part_of_line(line, part)
        if found:
            yield line, _REASONS.get(found, Reason.HEADING)
        # The names under an unknown caption, such as «Не голосовали:», stay with it.
        if found or line.words.endswith(":"):
            part = found


def states_the_quorum(line: Line) -> bool:
    """Whether a line says that there was a quorum, and nothing else."""
    return not line.number and _part_of_line(line, None) is _Part.QUORUM


def _part_of_line(line: Line, current: _Part | None) -> _Part | None:
    if phrases.OPENED.match(line.words) and len(line.sentences) == 1 and current:
        return _Part.HEADING
    listed_title = current is _Part.AGENDA and is_a_title(line) and len(line.sentences) == 1
    if line.must_stay and not listed_title:
        return None
    if not line.sentences:
        return current if current is _Part.LETTERHEAD else None
    if any(map(phrases.STAMP.match, line.sentences)) or phrases.LIKE_A_STAMP.match(line.words):
        return None
    for sentence in _with_its_label(line).sentences:
        current = _labelled(sentence) or _continued(sentence, line, current)
        stated = current in (_Part.ROLL, _Part.QUORUM) or phrases.DETAIL.match(sentence)
        if current is None or (stated and phrases.RESERVATION.search(sentence)):
            return None
    return current


def _with_its_label(line: Line) -> Line:
    """Rewrites a two-cell row such as «Дата | 10.04.2026» as «Дата: 10.04.2026»."""
    cells = [cell.strip(" :") for cell in line.item.cells]
    labels = (phrases.DETAIL, phrases.ATTENDANCE)
    if len(cells) == 2 and any(each.fullmatch(f"{cells[0]}:") for each in labels):
        return line_of(Item(": ".join(cells), boxed=line.item.boxed))
    return line


def _labelled(text: str) -> _Part | None:
    """The part that a sentence belongs to by its own words."""
    if phrases.ORDER.search(text) or phrases.DECIDING.search(text):
        return None
    if phrases.CERTIFICATION.match(text) and not phrases.TITLE.match(text):
        return _Part.CERTIFICATION
    if phrases.QUORUM_MET.match(text):
        return _Part.QUORUM
    if phrases.AGENDA.match(text):
        return _Part.AGENDA
    headings = (phrases.TITLE, phrases.DETAIL, phrases.OPENED, phrases.ELLIPSIS)
    if any(each.match(text) for each in headings):
        return _Part.HEADING
    if label := phrases.ATTENDANCE.match(text):
        return None if _has_a_verb(text[label.end() :]) else _Part.ROLL
    officer = phrases.OFFICE.match(text) and (text.endswith(":") or phrases.NAME.search(text))
    return (
        _Part.ROLL if phrases.HEADCOUNT.match(text) or (officer and not _has_a_verb(text)) else None
    )


def _continued(text: str, line: Line, current: _Part | None) -> _Part | None:
    """The part that a sentence with no label belongs to by its place and its form."""
    if current is _Part.AGENDA:
        listed = line.number or phrases.SUBJECT.match(text) or not is_a_sentence(line)
        is_prose = phrases.NARRATION.search(text) or phrases.MONEY.search(text)
        return current if listed and not is_prose else None
    if current is None or _has_a_verb(text) or phrases.MONEY.search(text):
        return None
    if current is _Part.ROLL and _is_an_attendee(text, line):
        return current
    plain = not is_a_sentence(line_of(Item(text)))
    if current is _Part.LETTERHEAD:
        return current if plain or phrases.MASTHEAD.match(text) else None
    placed = phrases.MASTHEAD.match(text) or _is_a_place_and_date(text)
    displayed = line.item.centered or text.isupper() or phrases.NAME.fullmatch(text)
    known = (placed and (plain or text[0].islower())) or (displayed and plain)
    return current if current is _Part.HEADING and known else None


def _is_a_place_and_date(text: str) -> bool:
    place, dates = phrases.DATE.subn("", text)
    return bool(dates) and ":" not in place and not phrases.LOWERCASE_WORD.search(place)


def _is_an_attendee(text: str, line: Line) -> bool:
    """Whether the text is a name, a post, or the head of a table of them."""
    post = phrases.OFFICE.match(text) or phrases.POST.match(text)
    column = line.in_table and (phrases.SIGNING_CAPTION.search(text) or text.startswith("Name"))
    named = phrases.NAME.search(text) and ":" not in text
    return bool(named or post or column or text.strip(" .—–-") in ("", "нет"))


def _has_a_verb(text: str) -> bool:
    """Whether there is a verb outside brackets, where an attendee's proxy or link is noted."""
    bare = phrases.ASIDE.sub("", text)
    return bool(
        phrases.NARRATION.search(bare) or phrases.VERB.search(bare) or phrases.CLAUSE.match(text)
    )
