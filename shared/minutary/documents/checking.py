"""Finds every problem in a meeting's folder by generating its documents and discarding them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary.documents import template_set
from minutary.documents.attachments import Attachments
from minutary.documents.brief import brief_for
from minutary.documents.compiled_templates import compiled_template
from minutary.documents.drafts import Drafts
from minutary.documents.extract import make_extract
from minutary.documents.findings import Findings, FindingsByQuestion
from minutary.documents.prkk import cut_block
from minutary.documents.protocol import assemble_protocol
from minutary.documents.public_edition import assemble_public_edition
from minutary.documents.template_set import TemplateSet, TypeSettings
from minutary.errors import ErrorCode, Problem, Problems, Refusal
from minutary.limits import Limits
from minutary.meeting import Folder, Kind, Meeting, Question, Reading, read_meeting, source_files
from minutary.meeting.checks import final_contradictions
from minutary.meeting.corrections import StoredCorrection
from minutary.meeting.model import file_of
from minutary.meeting.outcome_warnings import outcome_warnings
from minutary.word import Fragment

NARRATIVES = ("opening", "closing")


def check_templates(templates: TemplateSet, limits: Limits) -> None:
    """Raises `Problems` with every mistake in the set's own templates."""
    problems: list[Problem] = []
    for name in templates.origins:
        with _collecting(problems):
            compiled_template(templates, name, limits)
    if problems:
        raise Problems(problems)


def check_folder(folder: Folder, server_templates: Path | None, limits: Limits) -> Findings:
    """Does all that generating does, so what passes here generates."""
    return check_reading(folder, read_meeting(folder, limits), server_templates, limits)


def check_reading(
    folder: Folder, reading: Reading, server_templates: Path | None, limits: Limits
) -> Findings:
    """As `check_folder`, for a meeting that has been read already."""
    return check_questions(folder, reading, None, server_templates, limits).whole


def check_questions(
    folder: Folder,
    reading: Reading,
    positions: Collection[int] | None,
    server_templates: Path | None,
    limits: Limits,
) -> FindingsByQuestion:
    """As `check_reading`, but opens the files only of the questions at `positions`, if given."""
    dry_run = _DryRun(folder, reading, limits, list(reading.problems), list(reading.warnings))
    if reading.legible:
        dry_run.run(reading.legible, server_templates, positions)
    whole = Findings(list(dict.fromkeys(dry_run.problems)), list(dict.fromkeys(dry_run.warnings)))
    return FindingsByQuestion(whole, dry_run.by_question, dry_run.numbers_matter)


@contextmanager
def _collecting(problems: list[Problem], file_id: str | None = None) -> Iterator[None]:
    """Adds a refusal to `problems` instead of raising it."""
    try:
        yield
    except Problems as refusal:
        problems += refusal.problems
    except Refusal as refusal:
        problems.append(refusal.problem.model_copy(update={"file": file_id}))


@dataclass
class _DryRun:
    folder: Folder
    reading: Reading
    limits: Limits
    problems: list[Problem]
    warnings: list[Problem]
    numbers: list[str] = field(default_factory=list)
    """The questions' numbers, in the order of the meeting file."""
    by_question: dict[int, Findings] = field(default_factory=dict)
    numbers_matter: bool = False
    position: int | None = None
    """That of the question whose documents are being made. Its number may be another's too."""

    def run(
        self, meeting: Meeting, server_templates: Path | None, positions: Collection[int] | None
    ) -> None:
        self.numbers = [question.number for question in meeting.questions]
        found, settings = self._find_templates(meeting, server_templates)
        if not self._has_catalogue(meeting.language, found):
            # The rest can be checked in any language.
            meeting = meeting.model_copy(update={"language": "en"})
            found.pop("catalogue", None)
        templates = self._usable_templates(meeting.language, found, settings or TypeSettings())
        meeting = meeting.with_default_rules(templates.settings.rules)
        self.numbers_matter = templates.settings.clause_numbers == "question"
        if settings is not None:
            self._outcomes(meeting)
        meeting = meeting.model_copy(
            update={"questions": tuple(map(_printable, meeting.questions))}
        )
        with TemporaryDirectory(prefix="minutary-check-") as scratch:
            blocks = [Path(scratch, str(at)) for at in range(len(meeting.questions))]
            for at in range(len(blocks)) if positions is None else positions:
                self.position, problems, warnings = at, len(self.problems), len(self.warnings)
                self._question(meeting, meeting.questions[at], templates, blocks[at])
                self.by_question[at] = Findings(self.problems[problems:], self.warnings[warnings:])
            self._protocol(meeting, templates, blocks, Path(scratch, "protocol.docx"))

    def _find_templates(
        self, meeting: Meeting, server_templates: Path | None
    ) -> tuple[dict[str, tuple[str, bytes]], TypeSettings | None]:
        """Returns the committee type's files, and its settings unless they have mistakes."""
        kind, language = meeting.committee.type, meeting.language
        own, found, settings = {}, {}, None
        for path in template_set.template_paths(
            self.folder.names(template_set.FOLDER), kind, language
        ):
            with _collecting(self.problems):
                own[path] = self.folder.read(path, self.limits.max_word_bytes)
        with _collecting(self.problems):
            found = template_set.find_files(kind, language, own, server_templates)
            settings = template_set.read_settings(found)
        return found, settings

    def _has_catalogue(self, language: str, found: dict[str, tuple[str, bytes]]) -> bool:
        with _collecting(self.problems):
            template_set.build_template_set(found, language, TypeSettings())
            return True
        return False

    def _usable_templates(
        self, language: str, found: dict[str, tuple[str, bytes]], settings: TypeSettings
    ) -> TemplateSet:
        """Builds the template set, with the built-in template in place of one that has mistakes."""
        others = {name: file for name, file in found.items() if name not in template_set.TEMPLATES}
        sound = {}
        for name in filter(found.__contains__, template_set.TEMPLATES):
            with _collecting(self.problems):
                check_templates(
                    template_set.build_template_set(
                        others | {name: found[name]}, language, settings
                    ),
                    self.limits,
                )
                sound[name] = found[name]
        return template_set.build_template_set(others | sound, language, settings)

    def _outcomes(self, meeting: Meeting) -> None:
        """Runs the checks that need the type's rules, on the questions that were read whole."""
        reading = self.reading
        if any(problem.file == reading.votes_file for problem in reading.problems if problem.file):
            return
        misread = {p.question for p in reading.problems if p.code == ErrorCode.CONTRACT_MISMATCH}
        for found, errors in (
            (self.problems, final_contradictions(meeting)),
            (self.warnings, outcome_warnings(meeting) if reading.meeting else ()),
        ):
            for error in errors:
                problem = error.problem(self.numbers)
                if problem.question not in misread:
                    key = error.place[2 if problem.question else 0]
                    found.append(self._at(problem, problem.question, str(key)))

    def _question(
        self, meeting: Meeting, question: Question, templates: TemplateSet, block: Path
    ) -> None:
        if question.kind is Kind.PRKK and not question.prkk_extract_file_id:
            return
        problems: list[Problem] = []
        files = self._read(question.file_ids, question.number, problems)
        make = cut_block if question.kind is Kind.PRKK else make_extract
        # A file that is wrong must not hide the question's other file.
        for attempt in (question, _discussion_alone(question)):
            with _collecting(problems):
                if attempt and files.keys() >= set(attempt.file_ids):
                    brief = brief_for(meeting, attempt, meeting.correction)
                    made = make(brief, templates, files, self.limits)
                    self.warnings += (self._at_its_field(each, question) for each in made.warnings)
                    if attempt is question:
                        block.write_bytes(made.block)
                    break
            make = make_extract
        if problems or len(files) < len(question.file_ids):
            problems += self._attachments(meeting, question, templates, files)
        self.problems += (self._at_its_field(each, question) for each in problems)

    def _attachments(
        self, meeting: Meeting, question: Question, templates: TemplateSet, files: dict[str, bytes]
    ) -> list[Problem]:
        """Opens each attachment by itself, so that one that is wrong hides no other."""
        problems: list[Problem] = []
        template = compiled_template(templates, "block", self.limits)
        drafts = Drafts(files, templates.settings, template, self.limits, question.number)
        for attachment in (each for each in question.attachments if each.file_id in files):
            with _collecting(problems):
                alone = question.model_copy(update={"attachments": (attachment,)})
                Attachments.of(meeting, alone, templates.catalogue, drafts)
        return problems

    def _protocol(
        self, meeting: Meeting, templates: TemplateSet, blocks: list[Path], out: Path
    ) -> None:
        """Tries the protocol's template, leaving out whatever could not be read."""
        files = self._narrative(meeting, "opening", templates) | self._narrative(
            meeting, "closing", templates
        )
        named = {key: file_of(getattr(meeting, key)) for key in NARRATIVES}
        unread = {key: None for key, file_id in named.items() if file_id not in (None, *files)}
        for block in blocks:
            if not block.exists():
                block.write_bytes(Fragment().to_bytes())
        with _collecting(self.problems):
            legible = meeting.model_copy(update=unread)
            assemble_protocol(legible, templates, blocks, files, out, self.limits)
            if any(question.restricted for question in meeting.questions):
                own = [StoredCorrection(**dict(each)) for each in [meeting.correction] if each]
                assemble_public_edition(legible, templates, blocks, files, out, self.limits, own)

    def _narrative(self, meeting: Meeting, key: str, templates: TemplateSet) -> dict[str, bytes]:
        """Returns the file of the opening or the closing, if there is one and it can be used."""
        if not (file_id := file_of(getattr(meeting, key))):
            return {}
        problems: list[Problem] = []
        files = self._read((file_id,), None, problems)
        drafts = Drafts(
            files,
            templates.settings,
            compiled_template(templates, "protocol", self.limits),
            self.limits,
        )
        with _collecting(problems):
            if files:
                drafts.narrative(key, getattr(meeting, key))
        self.problems += (self._at(each, None, key) for each in problems)
        self.warnings += (self._at(each, None, key) for each in drafts.warnings)
        return {} if problems else files

    def _read(
        self, file_ids: tuple[str, ...], question: str | None, problems: list[Problem]
    ) -> dict[str, bytes]:
        """Reads the files that exist. Missing ones were reported when the meeting was read."""
        files = {}
        for file_id in filter(self.folder.exists, file_ids):
            with _collecting(problems, file_id), source_files.reading(file_id, question):
                files[file_id] = self.folder.read(file_id, self.limits.max_word_bytes)
        return files

    def _at_its_field(self, problem: Problem, question: Question) -> Problem:
        """Point at the line of the meeting file that names the file at fault."""
        if problem.code == ErrorCode.TEMPLATE_ERROR:
            return problem
        if problem.file and (entry := _entry_with_file(question, problem.file)):
            path = f"questions[{self.position}].{entry}"
            located = problem.model_copy(update={"path": problem.path or path})
            return self._at(located, question.number, entry.partition("[")[0])
        key = "prkkExtractFileId" if question.kind is Kind.PRKK else "sourceFileId"
        if not problem.file:
            key = key if question.source_file_id or question.prkk_extract_file_id else "decision"
        elif problem.file not in (question.source_file_id, question.prkk_extract_file_id):
            key = "discussion"
        return self._at(problem, question.number, key)

    def _at(self, problem: Problem, question: str | None, key: str) -> Problem:
        line = self.reading.line_of(question, key)
        path = problem.path or (f"questions[{self.position}].{key}" if question else key)
        place = {"file": self.reading.file or problem.file, "line": line, "path": path}
        return problem.model_copy(update=place)


def _entry_with_file(question: Question, file_id: str) -> str | None:
    """The path of the motion, dissent or attachment that names a file, if no other key does."""
    own = (question.source_file_id, question.prkk_extract_file_id, file_of(question.discussion))
    entries: dict[str, list[str | None]] = {
        "motions[{}].sourceFileId": [each.source_file_id for each in question.motions],
        "dissents[{}].fileId": [each.file_id for each in question.dissents],
        "attachments[{}].fileId": [each.file_id for each in question.attachments],
    }
    found = (path.format(ids.index(file_id)) for path, ids in entries.items() if file_id in ids)
    return None if file_id in own else next(found, None)


def _printable(question: Question) -> Question:
    """An election that nobody has voted in is a problem already, and has no outcome to print."""
    if question.election and not (question.election.was_held or question.outcome):
        return question.model_copy(update={"outcome": "deferred"})
    return question


def _discussion_alone(question: Question) -> Question | None:
    if len(question.word_file_ids) < 2:
        return None
    rest = {"kind": Kind.REGULAR, "source_file_id": None, "prkk_extract_file_id": None}
    return question.model_copy(
        update=rest | dict.fromkeys(("attachments", "motions", "dissents"), ())
    )
