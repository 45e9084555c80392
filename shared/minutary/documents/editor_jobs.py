"""The functions that the console's editor runs in the worker pool.

As in `jobs`, each imports what it needs when it is called.
"""

from collections.abc import Sequence
from pathlib import Path

from minutary.documents.template_set import TypeSettings
from minutary.errors import Problem, Problems
from minutary.limits import MB, Limits
from minutary.meeting import Meeting
from minutary.meeting.packed_votes import packed
from minutary.meeting.plain_data import Document, plain

Imported = tuple[Meeting, Sequence[Problem], Sequence[Problem]]
"""A meeting with what a spreadsheet gave it, the problems, and the warnings."""


def suggest_titles(drafts: Sequence[Path], limits: Limits) -> list[str | None]:
    from minutary.documents.titles import suggested_title

    return [suggested_title(draft, limits) for draft in drafts]


def import_members(sheet: Path, name: str, meeting: Meeting, limits: Limits) -> Imported:
    from minutary.meeting.readers import sheet_import

    members, *found = sheet_import.import_members(sheet.read_bytes(), name, limits, meeting.members)
    return meeting.model_copy(update={"members": members}), found[0], found[1]


def import_votes(sheet: Path, name: str, meeting: Meeting, limits: Limits) -> Imported:
    from minutary.meeting.readers import sheet_import

    read, problems, warnings = sheet_import.import_votes(sheet.read_bytes(), name, meeting, limits)
    return packed(read), problems, warnings


def example_meeting(language: str, limits: Limits) -> tuple[Document, dict[str, bytes]]:
    """The meeting that `minutary init` writes, and its drafts."""
    from minutary.documents.builtin import starter_files
    from minutary.meeting.readers.parsing import parse

    files = starter_files(language)
    document = plain(parse(files["meeting.yaml"], "meeting.yaml", MB, {}).data)
    return document, {path: files[path] for path in files if path.startswith("drafts/")}


def builtin_file(name: str, language: str, catalogue: bytes | None) -> bytes:
    """A built-in template, or a catalogue of phrases to start from."""
    from minutary.documents.builtin import builtin_template
    from minutary.meeting.readers.language_catalogue import blank_catalogue

    if name == "catalogue":
        return blank_catalogue(language)
    return builtin_template(name, language, catalogue)


def read_settings(content: bytes, file: str) -> tuple[Document, list[Problem]]:
    """A type's settings with their problems, each with its path. Wrong ones stay as typed."""
    from minutary.meeting.readers.parsing import parse
    from minutary.meeting.readers.validation import Validator

    try:
        typed = plain(parse(content, file, MB, {}).data)
    except Problems as refusal:
        return {}, list(refusal.problems)
    validator, typed = Validator(), typed if isinstance(typed, dict) else {}
    settings = validator.validate(TypeSettings, typed)
    if settings is None or validator.errors:
        return typed, [error.problem() for error in validator.errors]
    return settings.model_dump(mode="json", exclude_unset=True, exclude_none=True), []
