"""The functions that services run in the worker pool.

Each imports its module when it is called, so only workers load lxml and Jinja.
"""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from minutary.documents.brief import QuestionBrief
from minutary.documents.extract_order import ExtractOrder
from minutary.documents.findings import FindingsByQuestion
from minutary.documents.made_extract import MadeExtract
from minutary.documents.papers.result import Papers
from minutary.documents.template_set import TemplateSet, find_files, read_settings, template_paths
from minutary.errors import Problem
from minutary.limits import Limits
from minutary.meeting import Correction, Folder, Meeting, Reading, ZipFolder, read_meeting
from minutary.meeting.corrections import StoredCorrection
from minutary.meeting.next_meeting import NextMeeting, next_meeting
from minutary.meeting.plain_data import Document
from minutary.meeting.readers import unfinished
from minutary.meeting.readers.unfinished import Storable
from minutary.register.entries import DecisionSource, Wording

Files = Mapping[str, bytes]
"""Problems, and warnings."""


def compile_builtin(language: str, limits: Limits) -> None:
    from minutary.documents import compiled_templates

    compiled_templates.compile_builtin(language, limits)


def check_kit(templates: TemplateSet, limits: Limits) -> None:
    """Checks the templates. The job keeps this name because it is a span's."""
    from minutary.documents import checking

    checking.check_templates(templates, limits)


def make_extract(
    brief: QuestionBrief, templates: TemplateSet, files: Files, limits: Limits
) -> MadeExtract:
    from minutary.documents import extract

    return extract.make_extract(brief, templates, files, limits)


def cut_block(
    brief: QuestionBrief, templates: TemplateSet, files: Files, limits: Limits
) -> MadeExtract:
    from minutary.documents import prkk

    return prkk.cut_block(brief, templates, files, limits)


def assemble_protocol(
    meeting: Meeting,
    templates: TemplateSet,
    blocks: Sequence[Path],
    files: Files,
    out: Path,
    limits: Limits,
    earlier_corrections: Sequence[Correction] = (),
    form_as_stated: bool = False,
) -> tuple[Problem, ...]:
    from minutary.documents import protocol

    return protocol.assemble_protocol(
        meeting, templates, blocks, files, out, limits, earlier_corrections, form_as_stated
    )


def assemble_public_edition(
    meeting: Meeting,
    templates: TemplateSet,
    blocks: Sequence[Path],
    files: Files,
    out: Path,
    limits: Limits,
    corrections: Sequence[StoredCorrection],
    form_as_stated: bool,
) -> None:
    from minutary.documents import public_edition

    public_edition.assemble_public_edition(
        meeting, templates, blocks, files, out, limits, corrections, form_as_stated
    )


def make_ordered_extract(
    order: ExtractOrder, templates: TemplateSet, out: Path, limits: Limits
) -> list[Problem]:
    from minutary.documents import ordered_extract

    return ordered_extract.make_ordered_extract(order, templates, out, limits)


def read_wordings(
    sources: Sequence[DecisionSource], templates: TemplateSet, discussions: Files, limits: Limits
) -> tuple[Wording, ...]:
    from minutary.documents import decision_texts

    return decision_texts.read_wordings(sources, templates, discussions, limits)


def read_upload(upload: Path, take_unfinished: bool, limits: Limits) -> Storable:
    with ZipFolder(upload, limits) as folder:
        if take_unfinished:
            return unfinished.read_folder(folder, limits)
        return Storable(unfinished.portable(read_meeting(folder, limits)))


def plan_next(
    meeting: Meeting, document: Document, own: Folder, server_templates: Path | None, limits: Limits
) -> NextMeeting:
    """`own` has the meeting's templates, whose rules decide whether a motion to defer carried."""
    kind, language = meeting.committee.type, meeting.language
    paths = template_paths(own.names("templates"), kind, language)
    files = {path: own.read(path, limits.max_word_bytes) for path in paths}
    rules = read_settings(find_files(kind, language, files, server_templates)).rules
    return next_meeting(meeting.with_default_rules(rules), document)


def write_meeting_files(
    meeting: Meeting | Document, folder: Path, limits: Limits
) -> dict[str, Path]:
    """Writes the meeting file and any vote sheet into `folder`, and returns them by name."""
    from minutary.meeting import yaml_writer

    if isinstance(meeting, Meeting):
        files = yaml_writer.write_files(meeting, limits)
    else:
        files = {"meeting.yaml": yaml_writer.as_yaml(meeting).encode()}
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return {name: folder / name for name in files}


def check_upload(upload: Path, server_templates: Path | None, limits: Limits) -> FindingsByQuestion:
    from minutary.documents import checking

    with ZipFolder(upload, limits) as folder:
        return checking.check_questions(
            folder, read_meeting(folder, limits), None, server_templates, limits
        )


def check_reading(
    folder: Folder,
    reading: Reading,
    positions: Collection[int],
    server_templates: Path | None,
    limits: Limits,
) -> FindingsByQuestion:
    from minutary.documents import checking

    return checking.check_questions(folder, reading, positions, server_templates, limits)


def write_papers(
    folder: Folder,
    meeting: Meeting,
    problems: Sequence[Problem],
    out: Path,
    server_templates: Path | None,
    limits: Limits,
) -> Papers:
    """`problems` are those that the meeting was stored with."""
    from minutary.documents.papers import readiness, writing

    readiness.require_ready(meeting, problems)
    return writing.write_papers(folder, meeting, out, server_templates, limits)
