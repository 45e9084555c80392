"""Finding every problem in a meeting's folder, and making nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from minutary import sources
from minutary.documents import kit as kits
from minutary.documents.brief import brief_for
from minutary.documents.drafts import Drafts
from minutary.documents.extract import make_extract
from minutary.documents.kit import Kit, TypeSettings
from minutary.documents.prkk import cut_block
from minutary.documents.protocol import assemble_protocol
from minutary.documents.templates import template_of
from minutary.errors import ErrorCode, Problem, Problems, Refusal
from minutary.limits import Limits
from minutary.meeting import Folder, Kind, Meeting, Question, Reading, check_meeting, read_meeting


class Findings(NamedTuple):
    problems: list[Problem]
    warnings: list[Problem]


def check_kit(kit: Kit, limits: Limits) -> None:
    """Raises `Problems` with every mistake in the kit's own templates."""
    problems: list[Problem] = []
    for name in kit.origins:
        with _gathered(problems):
            template_of(kit, name, limits)
    if problems:
        raise Problems(problems)


def check_folder(folder: Folder, server_templates: Path | None, limits: Limits) -> Findings:
    """Does all that generating does, so what passes here generates."""
    reading = read_meeting(folder, limits)
    trial = _Trial(folder, reading, limits, list(reading.problems), list(reading.warnings))
    if reading.legible:
        trial.run(reading.legible, server_templates)
    return Findings(list(dict.fromkeys(trial.problems)), list(dict.fromkeys(trial.warnings)))


@contextmanager
def _gathered(problems: list[Problem]) -> Iterator[None]:
    try:
        yield
    except Problems as refusal:
        problems += refusal.problems
    except Refusal as refusal:
        problems.append(refusal.problem)


@dataclass
class _Trial:
    folder: Folder
    reading: Reading
    limits: Limits
    problems: list[Problem]
    warnings: list[Problem]

    def run(self, meeting: Meeting, server_templates: Path | None) -> None:
        kit = self._kit(meeting, server_templates)
        meeting = meeting.with_default_rules(kit.settings.rules)
        if not self.reading.problems:
            self.problems += check_meeting(meeting, self.limits)[0]
        with TemporaryDirectory(prefix="minutary-check-") as scratch:
            blocks = [Path(scratch, str(at)) for at in range(len(meeting.questions))]
            for question, block in zip(meeting.questions, blocks, strict=True):
                self._question(meeting, question, kit, block)
            self._protocol(meeting, kit, blocks, Path(scratch, "protocol.docx"))

    def _kit(self, meeting: Meeting, server_templates: Path | None) -> Kit:
        """A template or a settings file with mistakes gives way to the built-in one."""
        kind, language = meeting.committee.type, meeting.language
        own, found, settings = {}, {}, TypeSettings()
        for path in kits.template_paths(self.folder.names(kits.FOLDER), kind):
            with _gathered(self.problems):
                own[path] = self.folder.read(path, self.limits.max_word_bytes)
        with _gathered(self.problems):
            found = kits.find_files(kind, language, own, server_templates)
            settings = kits.read_settings(found)
        sound = {}
        for name in filter(found.__contains__, kits.TEMPLATES):
            with _gathered(self.problems):
                check_kit(kits.kit_of({name: found[name]}, language, settings), self.limits)
                sound[name] = found[name]
        return kits.kit_of(sound, language, settings)

    def _question(self, meeting: Meeting, question: Question, kit: Kit, block: Path) -> None:
        if question.kind is Kind.PRKK and not question.prkk_extract_file_id:
            return
        problems: list[Problem] = []
        files = self._read(question.file_ids, question.number, problems)
        make = cut_block if question.kind is Kind.PRKK else make_extract
        # A file that is wrong must not hide the question's other file.
        for attempt in (question, _discussion_alone(question)):
            with _gathered(problems):
                if attempt and files.keys() >= set(attempt.file_ids):
                    brief = brief_for(meeting, attempt, meeting.correction)
                    made = make(brief, kit, files, self.limits)
                    self.warnings += (self._placed(each, question) for each in made.warnings)
                    if attempt is question:
                        block.write_bytes(made.block)
                    break
            make = make_extract
        self.problems += (self._placed(each, question) for each in problems)

    def _protocol(self, meeting: Meeting, kit: Kit, blocks: list[Path], out: Path) -> None:
        files = self._read(meeting.narrative_file_ids, None, self.problems)
        template = template_of(kit, "protocol", self.limits)
        drafts = Drafts(files, kit.settings, template, self.limits)
        for file_id in files:
            with _gathered(self.problems), drafts.opened(file_id):
                pass
        self.warnings += drafts.warnings
        if not self.problems:
            with _gathered(self.problems):
                assemble_protocol(meeting, kit, blocks, files, out, self.limits)

    def _read(
        self, file_ids: tuple[str, ...], question: str | None, problems: list[Problem]
    ) -> dict[str, bytes]:
        """Reading the meeting has reported the files that are not there."""
        files = {}
        for file_id in filter(self.folder.exists, file_ids):
            with _gathered(problems), sources.reading(file_id, question):
                files[file_id] = self.folder.read(file_id, self.limits.max_word_bytes)
        return files

    def _placed(self, problem: Problem, question: Question) -> Problem:
        """Point at the line of the meeting file that names the file at fault."""
        if problem.code == ErrorCode.TEMPLATE_ERROR:
            return problem
        named = {
            "sourceFileId": question.source_file_id,
            "prkkExtractFileId": question.prkk_extract_file_id,
        }
        keys = (key for key, file_id in named.items() if file_id and file_id in problem.message)
        line = self.reading.line_of(question.number, next(keys, "discussion"))
        return problem.model_copy(update={"file": self.reading.file, "line": line})


def _discussion_alone(question: Question) -> Question | None:
    if len(question.file_ids) < 2:
        return None
    rest = {"kind": Kind.REGULAR, "source_file_id": None, "prkk_extract_file_id": None}
    return question.model_copy(update=rest)
