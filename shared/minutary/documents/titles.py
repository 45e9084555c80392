"""Suggests a question's title from the first lines of its draft."""

import re
from pathlib import Path

from minutary.documents.cutting import phrases
from minutary.documents.cutting.lines import Line, lines_of
from minutary.errors import Refusal
from minutary.limits import Limits
from minutary.word import Draft

FIRST_LINES = 10
LONGEST_TITLE = 400
_NAMED = re.compile(
    r"(?:(?:(?:проект|решение)\b[^«:]{0,80})?(?:по |к )?вопросу?(?: повестки дня)?|тема|subject|re"
    r"|(?:agenda )?item|question)(?: (?:№|no\.)? ?\d[\d.]*?)?"
    r'(?: ?[:.—–-] | (?=[«"“]))(?P<title>.+)',
    re.IGNORECASE,
)
_QUOTED = re.compile(r'«(.+)»\.?|["“](.+)["”]\.?')
_NO_TITLES = (
    phrases.STAMP,
    phrases.LIKE_A_STAMP,
    phrases.DRAFT_TITLE,
    phrases.MASTHEAD,
    phrases.TITLE,
)


def suggested_title(file: Path, limits: Limits) -> str | None:
    """Returns None if no line looks like a title, or if the file can't be read."""
    try:
        outline = Draft.open(file.read_bytes(), limits).outline()
    except Refusal:
        return None
    headings = []
    for line in lines_of(outline)[:FIRST_LINES]:
        if _begins_the_decision(line):
            break
        if len(line.words) > LONGEST_TITLE:
            continue
        if named := _NAMED.fullmatch(line.words):
            return _unquoted(named["title"])
        if phrases.SUBJECT.match(line.words):
            return _unquoted(line.words)
        if _is_a_heading(line):
            headings.append(line.words)
    # A letterhead stands above the title.
    return headings[-1] if headings else None


def _begins_the_decision(line: Line) -> bool:
    """Whether headings from here on are those of the decision's own parts."""
    if phrases.LABEL.match(line.words) or phrases.RESOLVING_CLAUSE.match(line.words):
        return True
    is_titled = phrases.SUBJECT.match(line.words) or _NAMED.fullmatch(line.words)
    is_sentence = line.words.endswith((".", ":", ";")) and len(line.words.split()) > 3
    return not is_titled and bool(line.number or (is_sentence and not _is_a_heading(line)))


def _is_a_heading(line: Line) -> bool:
    stands_out = line.heading or line.item.bold or line.item.centered
    if not stands_out or line.in_table or line.words.endswith(":"):
        return False
    return bool(line.words) and not any(phrase.match(line.words) for phrase in _NO_TITLES)


def _unquoted(title: str) -> str:
    quoted = _QUOTED.fullmatch(title)
    return (quoted[1] or quoted[2]) if quoted else title
