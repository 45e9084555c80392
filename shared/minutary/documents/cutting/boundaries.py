"""A question's block in an extract that someone else laid out."""

from collections.abc import Sequence

from minutary.documents.cutting import phrases
from minutary.documents.cutting.beginning import beginning, opens, without_heading
from minutary.documents.cutting.ending import ending, is_signed
from minutary.documents.cutting.lines import Line, Unclear, first_match, line_of, matched
from minutary.word import Item

LONGEST_QUORUM = 160


def find_block(lines: Sequence[Line], start: str | None, end: str | None) -> Sequence[Line]:
    """`start` and `end` are the committee type's patterns, in place of the usual wording."""
    first = first_match(start, lines) if start else beginning(lines)
    if first is None:
        raise Unclear("nothing shows where the question begins")
    rest = lines[first:]
    length = first_match(end, rest, 1) if end else ending(rest)
    if length is None:
        raise Unclear(f"no signature or certification follows {rest[0].quoted}")
    block, below = rest[:length], rest[length:]
    if not end:
        _check_the_end(block, below)
    if another := _another_question(block, start):
        raise Unclear(f"it seems to hold a second question, {another.quoted}")
    block = without_heading(block, certain=True)
    while block and _states_the_quorum(block[0]):
        block = block[1:]
    return block


def _states_the_quorum(line: Line) -> bool:
    short = len(line.words) < LONGEST_QUORUM and not line.number and not opens(line)
    return short and bool(phrases.QUORUM_ALONE.fullmatch(line.words))


def _check_the_end(block: Sequence[Line], below: Sequence[Line]) -> None:
    for line in below:
        goes_on = opens(line) or (line.number and phrases.CLAUSE.match(line.words))
        if goes_on or phrases.NAMED_HEADING.match(line.words):
            raise Unclear(f"{line.quoted} comes after the signature {below[0].quoted}")
    for line in block:
        for inner in map(line_of, map(Item, line.item.text.split("\n")[1:])):
            if is_signed(inner):
                raise Unclear(f"{inner.quoted} shares a paragraph or a cell with the decision")


def _another_question(block: Sequence[Line], start: str | None) -> Line | None:
    decided = next((at for at, line in enumerate(block) if _decides(line)), len(block))
    names = {_name(line) for line in block[: decided + 1]}
    has_own_list = False
    for at, line in enumerate(block[decided + 1 :], decided + 1):
        name = _name(line)
        renamed = name and name not in names and any(_alike(name, known) for known in names)
        again = start and matched(start, line) and not opens(line)
        next_heading = line.follows(block[0]) and not has_own_list and _heads(block[at:])
        if renamed or again or next_heading or phrases.HEARD.match(line.words):
            return line
        has_own_list = has_own_list or line.number == block[0].number
    return None


def _heads(lines: Sequence[Line]) -> bool:
    return not phrases.CLAUSE.match(lines[0].words) and any(map(_decides, lines[1:]))


def _decides(line: Line) -> bool:
    return bool(phrases.DECIDED.match(line.words) or phrases.DECIDING.search(line.words))


def _name(line: Line) -> str:
    """What a heading calls its question: `3`, or `третьему`."""
    found = phrases.NAMED_HEADING.match(line.words)
    return found[found.lastindex or 0].rstrip(".").lower() if found else ""


def _alike(name: str, other: str) -> bool:
    return bool(other) and name[0].isdigit() == other[0].isdigit()
