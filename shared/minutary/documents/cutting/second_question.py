"""Detects that an extract holds more than one question."""

from collections.abc import Sequence

from minutary.documents.cutting import phrases
from minutary.documents.cutting.annexes import begins_an_attachment
from minutary.documents.cutting.lines import Line, matched
from minutary.documents.cutting.question_start import LONGEST_HEADING, opens_a_question


def second_question(block: Sequence[Line], start: str | None) -> Line | None:
    """Returns the line where another question begins. `start` is the type's pattern."""
    own = number_of(block[0])
    decided = attached = False
    listed: list[Line] = []
    for at, line in enumerate(block):
        name, decides_later = _name(line), any(map(_settles, block[at + 1 : at + 40]))
        attached = attached or begins_an_attachment(line)
        own = own or ("" if decided else name)
        # A decision that sets another meeting's agenda may list «Разное».
        other = phrases.OTHER_BUSINESS.match(line.words) and not (
            attached or (listed and line.number)
        )
        if decided and (phrases.HEARD.match(line.words) or other or _restarts(line, start)):
            return line
        if at and (decides_later or not attached):
            renamed = name and not _is_under(name, own) and (decided or decides_later)
            if renamed or _is_a_heading(block, at, own, listed, decided and decides_later):
                return line
        if at and line.number:
            listed.append(line)
        decided = decided or _decides(line)
    return None


def number_of(heading: Line) -> str:
    return _name(heading) or heading.number


def second_decision(block: Sequence[Line]) -> Line | None:
    """Returns a second «РЕШИЛИ:», which may be this question's or that of one with no heading."""
    return next(iter([line for line in block if _is_labelled(line)][1:]), None)


def _is_labelled(line: Line) -> bool:
    label = phrases.DECISION_LABEL.match(line.words)
    return bool(label or phrases.LABEL.match(line.words))


def _restarts(line: Line, start: str | None) -> bool:
    return bool(start and matched(start, line)) and not opens_a_question(line)


def _is_a_heading(
    block: Sequence[Line], at: int, own: str, listed: Sequence[Line], between_decisions: bool
) -> bool:
    line, previous = block[at], block[at - 1]
    if (
        opens_a_question(line)
        or phrases.CLAUSE.match(line.words)
        or len(line.words) > LONGEST_HEADING
    ):
        return False
    if previous.words.endswith(":") or (line.number and _is_under(line.number, own)):
        return False
    subject = bool(phrases.SUBJECT.match(line.words))
    siblings = [each for each in listed if line.follows(each)][-1:]
    if subject and line.number:
        # A decision may list subjects: the agenda that it sets for another meeting.
        in_a_list = siblings and any(phrases.SUBJECT.match(each.words) for each in listed)
        next_opens = at + 1 < len(block) and bool(phrases.DECIDED.match(block[at + 1].words))
        first_of_a_list = line.number.rpartition(".")[2] == "1" or line.in_table
        return next_opens if in_a_list or first_of_a_list else bool(own) or between_decisions
    if line.must_stay or phrases.NARRATION.search(line.words):
        return False
    unfinished = not line.words.endswith((".", ";", ":", ","))
    if not between_decisions:
        later = own.isdecimal() and line.number.isdecimal() and int(line.number) > int(own)
        return later and unfinished and not (siblings or line.in_table)
    if line.number and not line.in_table:
        alike = line.number.count(".") == block[0].number.count(".")
        return (unfinished and _opens_next(block, at)) or (alike and not siblings)
    displayed = line.heading or (unfinished and (line.item.bold or line.words.isupper()))
    return (subject or displayed) and not line.in_table and not begins_an_attachment(line)


def _opens_next(block: Sequence[Line], at: int) -> bool:
    return any(_decides(line) for line in block[at + 1 : at + 3])


def _is_under(number: str, own: str) -> bool:
    return bool(own) and (number == own or number.startswith(f"{own}."))


def _decides(line: Line) -> bool:
    return bool(phrases.DECIDED.match(line.words) or phrases.DECIDING.search(line.words))


def _settles(line: Line) -> bool:
    """Before a resolution, "the Board agreed" is discussion; after one, it is another decision."""
    return _decides(line) or bool(phrases.AGREED.match(line.words))


def _name(line: Line) -> str:
    """Returns the number that «Вопрос № 3» or «Решение по третьему вопросу:» gives its question."""
    found = phrases.NAMED_HEADING.match(line.words)
    if not found and opens_a_question(line):
        found = phrases.NAMED_HEADING.search(line.words.partition(":")[0][:60])
        found = found if found and ":" in line.words[: found.end() + 20] else None
    name = found[found.lastindex or 0].rstrip(".").lower() if found else ""
    if "надцат" in name or " " in name:
        return name
    stems = enumerate(phrases.ORDINALS, 1)
    return next((str(number) for number, stem in stems if name.startswith(stem)), name)
