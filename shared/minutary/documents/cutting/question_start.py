"""Finds where a question begins, below an extract's title, attendance and agenda."""

import re
from collections.abc import Sequence

from minutary.documents.cutting import phrases
from minutary.documents.cutting.lines import AmbiguousLayout, Line, line_of
from minutary.locales.messages import message
from minutary.word import Item

LONGEST_HEADING = 400


def question_start(lines: Sequence[Line]) -> int | None:
    """Returns the index of the question's heading, or else of its СЛУШАЛИ, РЕШИЛИ or the like."""
    opening = next((at for at, line in enumerate(lines) if opens_a_question(line)), None)
    places = range(_past_the_particulars(lines[:opening]), len(lines[:opening]))
    for at in places:
        line = lines[at]
        if phrases.NAMED_HEADING.match(line.words):
            return at
        if line.number and (line.heading or _is_numbered_heading(lines[at:])):
            return at
        if line.number and not line.in_table:
            raise AmbiguousLayout(
                message(
                    "prkk.heading_or_decision",
                    "{line} may be a heading or a part of the decision.",
                    line=line.quoted,
                )
            )
    if opening is None:
        return None
    if headings := [at for at in places if _is_unnumbered_heading(lines[at])]:
        return headings[-1]
    if not phrases.HEARD.match(lines[opening].words):
        _refuse_unclear_prose([lines[at] for at in places])
    return opening


def agenda_of_several(lines: Sequence[Line]) -> list[Line]:
    """The numbered items of an agenda that has more than one, with their speakers."""
    start = next((at for at, line in enumerate(lines) if phrases.AGENDA.match(line.words)), None)
    if start is None or any(
        opens_a_question(line) or _names_a_question(line) for line in lines[:start]
    ):
        return []
    items: list[Line] = []
    listed = []
    for line in lines[start + 1 :]:
        numbered = line.follows(items[-1]) if items else bool(line.number)
        if numbered and not (opens_a_question(line) or line.heading):
            items.append(line)
        elif not (items and phrases.SPEAKER.match(line.words)):
            break
        listed.append(line)
    if listed and not any(phrases.SPEAKER.match(line.words) for line in listed[:-1]):
        # A speaker for the last item alone opens that question.
        listed = items
    return listed if len(items) > 1 else []


def question_heading(block: Sequence[Line], certain: bool = False) -> Sequence[Line]:
    """The block's first lines that give the question's number and title, and nothing more.

    `certain` says that the first line is known to be where a question begins.
    """
    if not _is_a_heading(block, certain) or _says_more(block[0]):
        return []
    # «Вопрос № 3» often has the title on a line of its own.
    titled = len(block) > 1 and _after_its_name(block[0]) == "" and is_a_title(block[1])
    return block[: 2 if titled and not _says_more(block[1]) else 1]


def opens_a_question(line: Line) -> bool:
    return bool(phrases.OPENING.match(line.words))


def _is_a_heading(block: Sequence[Line], certain: bool) -> bool:
    first = block[0]
    if opens_a_question(first):
        return False
    if first.heading and not phrases.CLAUSE.match(first.words):
        return True
    if len(first.text) > LONGEST_HEADING or phrases.NARRATION.search(first.words):
        return False
    if phrases.CLAUSE.match(first.words) or phrases.ORDER.search(first.words):
        return False
    if (rest := _after_its_name(first)) is not None:
        # «По первому вопросу» may open a sentence as well as a title.
        return not (rest and first.words.lower().startswith("по ")) or _reads_as_a_title(rest)
    return certain or is_a_title(first) or _is_numbered_heading(block)


def _says_more(line: Line) -> bool:
    """Whether a heading also holds a statement, a sum, a second sentence or another cell."""
    named = _after_its_name(line)
    title = line.words if named is None else named
    pieces = (line_of(Item(sentence)) for sentence in line.sentences)
    texts = [piece for piece in pieces if piece.words and _after_its_name(piece) != ""]
    cells = [cell for cell in line.item.cells[1:] if cell.strip()]
    verb = phrases.VERB.search(title if title.endswith(".") else title.rpartition(" ")[2])
    stated = (verb and not _reads_as_a_title(title)) or phrases.MONEY.search(title)
    return bool(line.must_stay or line.item.has_objects or stated or texts[1:] or cells[1:])


def is_a_title(line: Line) -> bool:
    if (
        opens_a_question(line)
        or phrases.NARRATION.search(line.words)
        or len(line.text) > LONGEST_HEADING
    ):
        return False
    return line.heading or bool(phrases.SUBJECT.match(line.words))


def _after_its_name(line: Line) -> str | None:
    """What a line says after «Вопрос № 3», if it starts so."""
    named = phrases.NAMED_HEADING.match(line.words)
    return named and re.sub(r"(?i)^(?: повестки(?: дня)?)?[ .:—–-]*", "", line.words[named.end() :])


def _reads_as_a_title(words: str) -> bool:
    return words.startswith("«") or bool(phrases.SUBJECT.match(words.capitalize()))


def _is_unnumbered_heading(line: Line) -> bool:
    return is_a_title(line) or (line.item.bold and not line.item.centered and not line.in_table)


def _is_numbered_heading(block: Sequence[Line]) -> bool:
    """Whether the first line is a numbered heading, and not a clause of the decision."""
    first, rest = block[0], block[1:]
    if not first.number or not rest or phrases.CLAUSE.match(first.words):
        return False
    if phrases.SUBJECT.match(first.words):
        return True
    if first.in_table or rest[0].follows(first):
        return False
    decided_later = any(opens_a_question(line) for line in rest)
    return decided_later or not first.words.endswith((".", ";", ":"))


def _refuse_unclear_prose(dropped: Sequence[Line]) -> None:
    for line in dropped:
        is_prose = phrases.NARRATION.search(line.words) or is_a_sentence(line)
        if is_prose and not line.must_stay and not phrases.FORMALITY.search(line.words):
            raise AmbiguousLayout(
                message(
                    "prkk.unclear_line",
                    "{line} may or may not be a part of the question.",
                    line=line.quoted,
                )
            )


def is_a_sentence(line: Line) -> bool:
    """Whether it is prose, and not an attendee with a position, or a place and a date."""
    if line.padded or phrases.PERSON.match(line.words) or phrases.INITIALS.search(line.words[-6:]):
        return False
    ends = line.words.endswith((".", ":", ",")) and not line.words.endswith(" г.")
    return ends and len(phrases.LOWERCASE_WORD.findall(line.words)) > 2


def _past_the_particulars(above: Sequence[Line]) -> int:
    """Returns the index of the first line after the title, the attendance and the agenda."""
    past, agenda = 0, None
    for at, line in enumerate(above):
        if phrases.AGENDA.match(line.words):
            past, agenda = at + 1, at
        elif agenda is not None and past == at and _is_on_the_agenda(above[agenda:at], line):
            past = at + 1
        elif _names_a_question(line):
            break
        elif _is_a_particular(line) or (at and _is_on_a_roll(above[at - 1 :], past == at)):
            past, agenda = at + 1, None
    return past


def _names_a_question(line: Line) -> bool:
    if phrases.NAMED_HEADING.match(line.words):
        return True
    return bool(line.number) and is_a_title(line) and not _is_a_particular(line)


def _is_a_particular(line: Line) -> bool:
    labels = (phrases.TITLE, phrases.DETAIL, phrases.ATTENDANCE, phrases.QUORUM)
    officer = phrases.OFFICE.match(line.words) and not phrases.VERB.search(line.words)
    signs = line.padded or phrases.SIGNING_LINE.search(line.words)
    return bool(officer and not signs) or any(label.match(line.words) for label in labels)


def _is_on_the_agenda(listed: Sequence[Line], line: Line) -> bool:
    """`listed` is the agenda's own heading and the items found so far."""
    previous = listed[-1]
    if len(listed) == 1:
        bare = not previous.words.partition(":")[2].strip()
        return bare and not line.heading and (bool(line.number) or is_a_title(line))
    return line.follows(previous) and not line.heading


def _is_on_a_roll(lines: Sequence[Line], after_a_particular: bool) -> bool:
    """Whether the second of these lines is an entry in a numbered list of people."""
    previous, line, *below = lines
    if not line.number or line.heading or phrases.CLAUSE.match(line.words):
        return False
    if previous.number and after_a_particular:
        # The heading may happen to bear the next number, but the question follows it at once.
        return line.follows(previous) and (bool(below) or bool(phrases.PERSON.match(line.words)))
    introduced = after_a_particular and not phrases.QUORUM.match(previous.words)
    first_of_several = bool(below) and below[0].follows(line)
    alone = introduced and bool(phrases.PERSON.match(line.words))
    return line.number == "1" and (first_of_several or alone)
