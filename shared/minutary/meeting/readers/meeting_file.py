"""Reads a meeting from its folder, and finds every problem in one pass."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from minutary.errors import ErrorCode, Problem, Problems, Refusal
from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.meeting.checks import contradictions
from minutary.meeting.field_errors import MAX_FIELD_ERRORS, FieldError, FieldPath, size
from minutary.meeting.filenames import typed_path
from minutary.meeting.model import Meeting
from minutary.meeting.readers.canonical import VOTES_FILE, validate_meeting
from minutary.meeting.readers.folders import MEETING_FILES, Folder, OpenFolder
from minutary.meeting.readers.language import unused_catalogues, with_english_words
from minutary.meeting.readers.parsed_file import ParsedFile
from minutary.meeting.readers.parsing import parse
from minutary.meeting.readers.resolver import Resolver
from minutary.meeting.readers.sheet_votes import SheetVotes
from minutary.meeting.readers.values import typed_text
from minutary.meeting.sizes import roll_errors, size_errors
from minutary.meeting.source_files import places_of_files
from minutary.meeting.warning_checks import meeting_warnings


@dataclass(frozen=True)
class Reading:
    """The result of `read_meeting`: the meeting, its problems and its warnings."""

    meeting: Meeting | None
    """None if the file can't be made into the model. With problems, it makes no protocol."""
    problems: list[Problem]
    warnings: list[Problem] = field(default_factory=list)
    file: str | None = None
    """The meeting file's name."""
    votes_file: str | None = None
    legible: Meeting | None = None
    """As much as could be read, with stand-ins for the rest: good for further checks only."""
    _source: ParsedFile | None = field(default=None, repr=False, compare=False)

    def line_of(self, question: str | None, key: str | None = None) -> int | None:
        """The line of the question with this number, or of its `key`, such as sourceFileId.

        With no question, `key` is one of the meeting's own.
        """
        if self._source and question is None:
            return self._source.line((key or "",))
        if not self._source or question not in self._positions:
            return None
        return self._source.line(("questions", self._positions[question], key or ""))

    @cached_property
    def _positions(self) -> dict[str, int]:
        questions = self.legible.questions if self.legible else ()
        return {q.number: index for index, q in reversed(list(enumerate(questions)))}


def read_meeting(folder: Folder, limits: Limits) -> Reading:
    """Reads the meeting file and its vote sheet. Bad input gives problems, and never raises.

    Whether votes agree with an `outcome` beside them can depend on the committee type's rules:
    `check_meeting` tells, once they are applied.
    """
    try:
        file = _meeting_file(folder)
        longest = {"questions": limits.max_questions, "members": limits.max_members}
        source = parse(_content(folder, file, limits), file, limits.max_meeting_bytes, longest)
        data, vote_words = with_english_words(source.data, folder)
    except Refusal as refusal:
        return Reading(None, _problems_of(refusal))
    votes_file = source.data.get(VOTES_FILE) if isinstance(source.data, dict) else None
    meeting, errors = validate_meeting(data, limits, typed=True)
    if meeting is None:
        return Reading(None, source.problems + _as_problems(errors, source, None), file=file)
    sheet = SheetVotes()
    if votes_file:
        sheet = _sheet(votes_file, folder, meeting, limits, errors, vote_words)
    if sheet.members is not None:
        meeting = meeting.model_copy(update={"members": sheet.members})
        if excess := list(roll_errors(meeting, limits)):
            return Reading(None, source.problems + _as_problems(excess, source, None), file=file)
    resolver = Resolver(meeting, typed=True)
    meeting = resolver.meeting(sheet)
    if excess := list(size_errors(meeting, limits)):
        return Reading(None, source.problems + _as_problems(excess, source, None), file=file)
    return _checked(meeting, errors + resolver.errors, sheet, source, folder)


def _checked(
    meeting: Meeting,
    errors: list[FieldError],
    sheet: SheetVotes,
    source: ParsedFile,
    folder: Folder,
) -> Reading:
    is_valid = not (errors or sheet.problems or source.problems)
    inconsistent = contradictions(meeting, rules_are_final=False)
    found = [*islice(inconsistent, MAX_FIELD_ERRORS), *_missing_files(meeting, folder)]
    votes_are_lost = bool(sheet.problems) or any(f.place == (VOTES_FILE,) for f in errors)
    problems = _as_problems(
        errors + _without_follow_on_errors(found, errors, votes_are_lost), source, meeting, sheet
    )
    warnings = (
        source.warnings
        + sheet.warnings
        + _as_problems(list(unused_catalogues(source.data, folder)), source, meeting)
        + (_as_problems(list(meeting_warnings(meeting)), source, meeting) if is_valid else [])
    )
    return Reading(
        meeting if is_valid else None,
        sorted(source.problems + problems, key=lambda problem: problem.line or 0) + sheet.problems,
        warnings,
        file=source.file,
        votes_file=sheet.file,
        legible=meeting,
        _source=source,
    )


def _meeting_file(folder: Folder) -> str:
    if isinstance(folder, OpenFolder) and folder.meeting_file:
        return folder.meeting_file
    found = [name for name in MEETING_FILES if folder.exists(name)]
    if len(found) > 1:
        text = message(
            "folder.two_meeting_files",
            "The folder has both {first} and {second}. Keep one of them.",
            first=found[0],
            second=found[1],
        )
        raise Refusal(ErrorCode.CONTRACT_MISMATCH, text)
    # With none, reading the usual name explains what is missing and suggests what is near.
    return found[0] if found else MEETING_FILES[0]


def _content(folder: Folder, file: str, limits: Limits) -> bytes:
    try:
        return folder.read(file, limits.max_meeting_bytes)
    except Refusal as refusal:
        if refusal.code is not ErrorCode.LIMIT_EXCEEDED:
            raise
        text = message(
            "folder.file_over_setting",
            '"{path}" is larger than the limit of {limit} ({setting}).',
            path=file,
            limit=size(limits.max_meeting_bytes),
            setting=limits.variable("max_meeting_bytes"),
        )
        raise Refusal(refusal.code, text) from None


def _sheet(
    typed: Any,
    folder: Folder,
    meeting: Meeting,
    limits: Limits,
    errors: list[FieldError],
    vote_words: dict[str, str],
) -> SheetVotes:
    try:
        file = typed_path(typed_text(typed))
        content = _content(folder, file, limits)
    except Refusal as refusal:
        errors.append(FieldError((VOTES_FILE,), refusal.message, refusal.code))
    except ValueError as invalid:
        errors.append(FieldError((VOTES_FILE,), str(invalid)))
    else:
        from minutary.meeting.readers.sheets import read_sheet  # Most meetings have no sheet.

        return read_sheet(content, file, meeting, limits, vote_words)
    return SheetVotes()


def _missing_files(meeting: Meeting, folder: Folder) -> Iterator[FieldError]:
    for place, named in places_of_files(meeting):
        if not folder.exists(named):
            try:
                folder.read(named, 0)
            except Refusal as refusal:
                yield FieldError(place, refusal.message, refusal.code)


def _without_follow_on_errors(
    found: list[FieldError], errors: list[FieldError], votes_are_lost: bool
) -> list[FieldError]:
    """Leaves out what is wrong only because a value that could not be read is missing."""
    broken = {error.place for error in errors}
    broken_entries = {place[:2] for place in broken}

    def follows_from_another(place: FieldPath) -> bool:
        is_whole_vote = place[0] == "questions" and (
            len(place) == 2 or (place[2:3] in (("motions",), ("election",)) and len(place) <= 4)
        )
        # The sheet may also have had the members and their weights, which counts are held to.
        if votes_are_lost and (is_whole_vote or place == ("members",) or "counts" in place):
            return True
        if is_whole_vote or place[-1] == "outcome" or place[0] == "members":
            return place[:2] in broken_entries
        return any(place[:length] in broken for length in range(1, len(place) + 1))

    return [error for error in found if not follows_from_another(error.place)]


def _as_problems(
    errors: list[FieldError],
    source: ParsedFile,
    meeting: Meeting | None,
    sheet: SheetVotes | None = None,
) -> list[Problem]:
    numbers = [question.number for question in meeting.questions] if meeting else []

    def located(error: FieldError) -> Problem:
        match error.place:
            case ("members", int(index), *_) if sheet and index in sheet.lines:
                in_sheet = {"file": sheet.file, "line": sheet.lines[index]}
                return error.problem().model_copy(update=in_sheet)
        return source.locate(error.problem(numbers), error.place)

    return list(map(located, errors))


def _problems_of(refusal: Refusal) -> list[Problem]:
    return list(refusal.problems) if isinstance(refusal, Problems) else [refusal.problem]
