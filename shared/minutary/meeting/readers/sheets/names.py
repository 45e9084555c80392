"""Finds a member's name in a cell that has an ordinal, a title or a position beside it."""

import re
from functools import lru_cache

from minutary.meeting.readers.sheets import marks
from minutary.meeting.roster import Roster
from minutary.meeting.synonyms import fold

_BEFORE = re.compile(r"(?:\d+[.)]\s*)?(?:(?i:mrs?|ms|miss|dr|prof|sir|cllr|г-н|г-жа)\.?\s+)?")
_BEFORE_POSITION = re.compile(r"[,\n—–]|\s-\s")
_BARE_INITIALS = re.compile(r"(?<=\w\s)([А-ЯЁ])([А-ЯЁ])\Z")
_LONGEST_CELL = 300


def name_in(cell: str, roster: Roster) -> str:
    """The part of the cell that names a member, or else the whole cell."""
    if roster.matches(cell) or len(cell) > _LONGEST_CELL:
        return cell
    name, rest = _name_and_rest(cell)
    return name if roster.matches(name) and not (rest and roster.matches(rest)) else cell


@lru_cache(maxsize=4096)
def _name_and_rest(cell: str) -> tuple[str, str]:
    text = _BEFORE.sub("", cell, count=1)
    name, *others = map(str.strip, _BEFORE_POSITION.split(text, maxsplit=1))
    rest = "".join(others)
    # After a surname alone, the rest may be another person's given name.
    if rest and (" " not in fold(name) or marks.is_side_note(rest) or marks.split_vote(text)[1]):
        return text, ""
    return _BARE_INITIALS.sub(r"\1.\2.", name), rest
