"""Reads a meeting that may be unfinished, and keeps as typed whatever the model can't hold."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from minutary.errors import ErrorCode, Problem, Problems, Refusal
from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.meeting.model import Committee, Meeting, Question
from minutary.meeting.packed_votes import packed
from minutary.meeting.plain_data import Document, as_document, plain
from minutary.meeting.readers.canonical import VOTES_FILE, validate_meeting
from minutary.meeting.readers.encodings import decode
from minutary.meeting.readers.folders import MEETING_FILES, Folder
from minutary.meeting.readers.json_parser import parse_json
from minutary.meeting.readers.language import with_english_words
from minutary.meeting.readers.meeting_file import Reading, read_meeting
from minutary.meeting.readers.model_shapes import keys_of
from minutary.meeting.readers.parsed_file import MAX_DEPTH, Unquoted, too_deep, too_large
from minutary.meeting.readers.values import clean_text, free_value
from minutary.meeting.readers.vote_shorthand import VOTES, with_votes_by_member
from minutary.meeting.roster import Roster
from minutary.meeting.synonyms import fold, vocabulary
from minutary.meeting.vote_checks import secrecy_errors

_FILE = "meeting.json"
_FIELD = re.compile(r"(\w+)(?:\[(\d+)\](?:\.(\w+))?)?")


class Storable(NamedTuple):
    """A reading, with the meeting's document if the model can't hold it."""

    reading: Reading
    unfinished: Document | None = None

    @property
    def meeting(self) -> Meeting | None:
        """With stand-ins if it is unfinished. None if it can't be stored at all."""
        return self.reading.legible if self.unfinished else self.reading.meeting


def read_document(
    document: Document, stored: Collection[str], templates: Folder, limits: Limits
) -> Storable:
    """Reads a document as a meeting file, beside the files that are `stored`."""
    folder = _Beside(document, stored, templates)
    return _storable(_read(folder, limits), folder, stored, limits)


def read_folder(folder: Folder, limits: Limits) -> Storable:
    """Reads a meeting's folder. An unfinished meeting's vote sheet goes into its document."""
    reading = read_meeting(folder, limits)
    stored = list(filter(folder.exists, reading.legible.file_ids if reading.legible else ()))
    return _storable(reading, folder, stored, limits)


def parse_document(content: bytes, limits: Limits) -> Document:
    """Parses a meeting that is sent as JSON. Raises `Problems` unless it is a set of keys."""
    source = parse_json(decode(content, _FILE)[0], _FILE, limits.max_meeting_bytes)
    if source.problems:
        raise Problems(source.problems)
    if not isinstance(source.data, dict):
        _, errors = validate_meeting(source.data, limits, typed=True)
        raise Problems([error.problem() for error in errors])
    document: Document = _json_values(source.data)
    return document


def _json_values(typed: Any, depth: int = 0) -> Any:
    """Turns what was typed without quotes into a number, wherever that prints the same."""
    if depth > MAX_DEPTH:
        raise too_large(_FILE, None, too_deep())
    if isinstance(typed, dict):
        return {_encodable(key): _json_values(item, depth + 1) for key, item in typed.items()}
    if isinstance(typed, list):
        return [_json_values(item, depth + 1) for item in typed]
    if isinstance(typed, Unquoted):
        return free_value(typed)
    return _encodable(typed) if isinstance(typed, str) else typed


def _encodable(text: object) -> str:
    return str(text).encode(errors="replace").decode()


def portable(reading: Reading) -> Reading:
    """The reading as it leaves a worker: with packed votes, and without the large parsed file.

    A secret ballot that names its voters makes it one that can't be stored.
    """
    if _breaks_secrecy(reading.legible):
        reading = replace(reading, meeting=None)
    legible = reading.legible and packed(reading.legible)
    return replace(reading, meeting=reading.meeting and legible, legible=legible, _source=None)


def _storable(
    reading: Reading, folder: Folder, stored: Collection[str], limits: Limits
) -> Storable:
    legible, problems = reading.legible, reading.problems
    if reading.meeting or not (legible and reading._source):
        return Storable(portable(reading))
    typed = _json_values(with_english_words(reading._source.data, folder)[0])
    if not (_breaks_secrecy(legible) or any(_bars_storing(p, reading) for p in problems)):
        for document in _documents(typed, legible, problems, reading.votes_file):
            again = _read(_Beside(document, stored, folder), limits)
            # A document that lost a mistake could be printed with a guess in its place.
            if again.legible and not again.meeting and _fields(again) >= _fields(reading):
                return Storable(portable(_of_stated_type(again, document)), document)
    return Storable(portable(reading))


def _breaks_secrecy(meeting: Meeting | None) -> bool:
    questions = meeting.questions if meeting else ()
    return any(error for question in questions for error in secrecy_errors(question, ()))


def _bars_storing(problem: Problem, reading: Reading) -> bool:
    if not (found := _FIELD.match(problem.path or "")) or problem.path == "committee.type":
        return True
    # To put these back as typed would drop what the vote sheet has added to them.
    return bool(reading.votes_file) and not {"members", "motions", "election"}.isdisjoint(
        found.groups()
    )


def _of_stated_type(reading: Reading, document: Document) -> Reading:
    """Gives a committee's stand-in its type, on which the rights to the meeting depend."""
    assert reading.legible is not None
    kind = clean_text(str(document["committee"]["type"]))
    committee = reading.legible.committee.model_copy(update={"type": kind})
    return replace(reading, legible=reading.legible.model_copy(update={"committee": committee}))


def _fields(reading: Reading) -> set[str | None]:
    return {(found := _FIELD.match(each.path or "")) and found[0] for each in reading.problems}


def _read(folder: "_Beside", limits: Limits) -> Reading:
    # With each vote written out, a meeting may be larger than the file that it came in.
    room = max(limits.max_meeting_bytes, len(folder.content))
    reading = read_meeting(folder, limits.model_copy(update={"max_meeting_bytes": room}))
    problems, warnings = (
        [each.model_copy(update={"file": None, "line": None}) for each in found]
        for found in (reading.problems, reading.warnings)
    )
    return replace(reading, problems=problems, warnings=warnings, file=None)


def _documents(
    typed: Document, legible: Meeting, problems: list[Problem], sheet: str | None
) -> Iterator[Document]:
    """What was read, with the faulty fields as typed: first with votes by id, then as typed."""
    for tidy_votes in (True,) if sheet else (True, False):
        document = plain(as_document(legible))
        _keep_unknown(document, typed, Meeting, VOTES_FILE if sheet else "", "$schema")
        if not typed.get("language"):
            del document["language"]
        for problem in problems:
            found = _FIELD.match(problem.path or "")
            assert found is not None
            if problem.file != sheet or not sheet:
                _put_back(document, typed, found, legible if tidy_votes else None)
            elif "typed" in problem.params:
                votes = document["questions"][int(found[2])]["votes"]
                votes[problem.params["member"]] = problem.params["typed"]
        yield document


def _put_back(
    document: Document, typed: Document, path: re.Match[str], legible: Meeting | None
) -> None:
    key, at, field = path.groups()
    if key == "committee":
        document[key] = {"type": Committee(name="").type} | _keys(typed.get(key), "name")
    elif key not in ("questions", "members"):
        _copy(document, typed, key)
    elif at:
        index, listed = int(at), typed[key] if isinstance(typed[key], list) else [typed[key]]
        given = _keys(listed[index], "name" if key == "members" else "title")
        if key == "members":
            document[key][index] = ({"id": given["name"]} if "name" in given else {}) | given
        else:
            _put_back_in_question(document[key][index], given, field, legible)


def _put_back_in_question(
    question: Document, given: Document, field: str | None, legible: Meeting | None
) -> None:
    _keep_unknown(question, given, Question)
    if question.get("title") == "?":  # A stand-in, for the title or for the whole question.
        del question["title"]
        question |= {key: value for key, value in given.items() if not question.get(key)}
        question |= {key: given[key] for key in ("kind", "number") if key in given}
    votes = with_votes_by_member(given).get("votes")
    if field == "votes" and legible and isinstance(votes, dict):
        roster = Roster(legible.members)
        for voter, vote in votes.items():
            if vote and fold(str(vote)) not in vocabulary(VOTES):
                members = roster.matches(voter)
                question["votes"][members[0].id if len(members) == 1 else voter] = vote
    elif field:
        _copy(question, given, field)


def _keep_unknown(target: Document, typed: Document, model: Any, *known: str) -> None:
    target |= {key: typed[key] for key in typed if key not in (*keys_of(model), *known)}


def _copy(target: Document, typed: Document, key: str) -> None:
    target.pop(key, None)
    if typed.get(key) not in (None, ""):
        target[key] = typed[key]


def _keys(typed: Any, main: str) -> Document:
    """The keys of an entry that are filled in. Anything else stands for its `main` key."""
    entry = typed if isinstance(typed, dict) else {main: typed}
    return {key: value for key, value in entry.items() if value is not None and str(value).strip()}


@dataclass
class _Beside:
    """A `Folder` of a document, the names of the files beside it, and the templates."""

    document: Document
    stored: Collection[str]
    templates: Folder

    def __post_init__(self) -> None:
        self.content, self.stored = (
            json.dumps(self.document, default=plain).encode(),
            set(self.stored),
        )

    def read(self, path: str, limit: int) -> bytes:
        if path == _FILE:
            return self.content
        if path in self.names("templates"):
            return self.templates.read(path, limit)
        text = message(
            "folder.file_not_stored", '"{file}" has not been uploaded. Add it.', file=path
        )
        raise Refusal(ErrorCode.SOURCE_NOT_FOUND, text)

    def exists(self, path: str) -> bool:
        return path == _FILE or (path in self.stored and path not in MEETING_FILES)

    def names(self, under: str = "") -> list[str]:
        return self.templates.names(under)
