"""Classifies a cell's text as a vote, a tick, a blank, or a note beside the table."""

import re
from functools import lru_cache

from minutary.meeting.model import Vote
from minutary.meeting.readers.sheets.agenda_index import QUESTION_WORD
from minutary.meeting.readers.vote_shorthand import VOTES
from minutary.meeting.synonyms import ALL_FOR, fold, spellings, vocabulary

# In the font Wingdings, ü and þ are check marks, and ¨ is an empty box.
_CHECK_MARKS = {*"✓✔✅☑√üþ"}
_CROSSES = {*"✗✘"}
_TICKS = {*_CHECK_MARKS, *_CROSSES, *"+xх×☒v*•●1", "да", "yes", "y", "true", "истина"}
_NO_TICKS = {"0", "☐", "¨", "false", "ложь"}
_YES_OR_NO = {"да", "нет", "yes", "no", "y", "n", "true", "false", "+"}
_NO_VOTE = re.compile(r"не (?:участв|голосов|явил)\w*|н [яа]|n a|apologies|did not vote")
_DASHES = "-–—−"
_SIDE_NOTE = re.compile(
    r"итог|всего|результат|решение|кворум|присутств|примечан|комментар|вето|подпись|явка"
    r"|принято|участие|право голоса|бюллетень получен|обозначения|legend"
    r"|total|result|outcome|quorum|attend|present|note|comment|veto|signature"
    r"|may vote|decision|carried|passed|adopted"
)
_OTHER_FACTS = re.compile(r"доклад|дата|время|сумма|speaker|present|sponsor|mov|date|time|amount")
_SIGNER = re.compile(
    r"(?:председатель|секретарь|подпис[ьи]|счетная комиссия|члены? счетной|дата|исполнитель"
    r"|chair(?:man|woman|person)?|secretary|signed|signatures?|tellers?|date)\b"
)
_QUESTION_HEADING = re.compile(
    rf"(?:{QUESTION_WORD}|номер|вопросы|повестка|title|agenda|motion|matter|proposal)(?: \w+)*"
)
_VOTE_WORD = "|".join(
    re.escape(word) for vote in VOTES for word in spellings(vote) if len(word) > 1
)
_BETWEEN = r"""[\s—–:/_,.()\[\]«»"“”-]"""
_VOTE_LAST = re.compile(
    rf"{_BETWEEN}+(?:(?:голос|vot)\w*{_BETWEEN}+)?({_VOTE_WORD}){_BETWEEN}*\Z", re.IGNORECASE
)
# "No. 2" is a question's number, not a vote.
_VOTE_FIRST = re.compile(rf"{_BETWEEN}*(?!no\b)({_VOTE_WORD}){_BETWEEN}+", re.IGNORECASE)
_LONGEST_VOTE = 40


@lru_cache(maxsize=256)
def is_vote(cell: str) -> bool:
    return vote_of(cell) is not None or is_unanimous(cell)


def is_unanimous(cell: str) -> bool:
    return fold(cell) in ALL_FOR


def vote_of(cell: str) -> Vote | None:
    word = vocabulary(VOTES).get(fold(cell))
    return Vote(word) if word else None


def is_only_a_vote(cell: str) -> bool:
    """For, against or abstain in words that, unlike yes and no, can answer nothing else."""
    is_choice = vote_of(cell) in (Vote.FOR, Vote.AGAINST, Vote.ABSTAIN)
    return is_choice and fold(cell) not in _YES_OR_NO


def says_no_vote(cell: str) -> bool:
    return bool(_NO_VOTE.fullmatch(fold(cell)))


def is_check_mark(cell: str) -> bool:
    return _symbol(cell) in _CHECK_MARKS


def is_cross(cell: str) -> bool:
    """A tick, unless the sheet has check marks too: then it may mean no."""
    return _symbol(cell) in _CROSSES


def is_tick(cell: str) -> bool:
    return _symbol(cell) in _TICKS


def is_empty_box(cell: str) -> bool:
    return _symbol(cell) in _NO_TICKS


def is_dash(cell: str) -> bool:
    return not cell.strip(_DASHES)


def is_side_note(cell: str) -> bool:
    """Whether this heads totals, attendance or remarks, which are not votes."""
    return bool(_SIDE_NOTE.match(fold(cell)))


def is_signature(line: str) -> bool:
    """Whether this is a line under a table, for those who sign it."""
    return "___" in line or bool(_SIGNER.match(fold(line)))


def heads_other_facts(cell: str) -> bool:
    """Whether this heads facts of a question other than its number and title."""
    return bool(_OTHER_FACTS.match(fold(cell)))


def heads_questions(cell: str) -> bool:
    return bool(_QUESTION_HEADING.fullmatch(plain_heading(cell)))


def plain_heading(cell: str) -> str:
    """Folded, with № as "no"."""
    return fold(cell).lower()


def split_vote(heading: str) -> tuple[str, Vote | None]:
    """A heading such as "Question 2: against" as the rest of it and the vote."""
    if vote := vote_of(heading):
        return "", vote
    if last := _VOTE_LAST.search(heading, max(len(heading) - _LONGEST_VOTE, 0)):
        return heading[: last.start()], vote_of(last[1])
    if first := _VOTE_FIRST.match(heading[:_LONGEST_VOTE]):
        return heading[first.end() :].rstrip(")]"), vote_of(first[1])
    return heading, None


def _symbol(cell: str) -> str:
    """The text without its case, a zero fraction, or the selector that makes an emoji."""
    return cell.casefold().rstrip("\ufe0f").removesuffix(".0").removesuffix(",0")
