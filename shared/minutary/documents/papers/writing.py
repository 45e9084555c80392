"""Writes a meeting's papers. Their templates are no part of its template set or fingerprints."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from minutary.documents import template_set
from minutary.documents.builtin import PAPERS, builtin_template
from minutary.documents.coverage import Subject, require_printed
from minutary.documents.drafts import Drafts
from minutary.documents.keep_with_next import keep_before_marks
from minutary.documents.output_warnings import shortfall_warning
from minutary.documents.papers.ballots import BallotQuestion
from minutary.documents.papers.blank_sheet import write_blank_sheet
from minutary.documents.papers.notice import notice_items
from minutary.documents.papers.result import Papers
from minutary.documents.papers.variables import CONTEXT_TYPES, BallotContext, NoticeContext
from minutary.documents.template_context import ContextBuilder
from minutary.documents.templating.template import Template
from minutary.documents.templating.values import Insert, KeepWithPrevious
from minutary.documents.variables import Person
from minutary.errors import Problem
from minutary.limits import Limits
from minutary.locales.messages import message
from minutary.meeting import Folder, Meeting, Member, Question, file_name, source_files
from minutary.word import BODY, Fragment, slot

NOTICE, SECRET_BALLOT, VOTE_SHEET = "notice.docx", "secret-ballot.docx", "votes.xlsx"
_AGENDA = Subject(message("subject.agenda", "the agenda"), ("question.title",))
_DECISIONS = Subject(message("subject.proposals", "the proposed decisions"), ("proposal.decision",))
_CANDIDATES = Subject(
    message("subject.candidates", "the candidates"), ("question.election.candidates",)
)


def write_papers(
    folder: Folder,
    meeting: Meeting,
    out: Path,
    server_templates: Path | None,
    limits: Limits,
    as_register: bool = False,
) -> Papers:
    """Writes into `out`, under names that hold none of a user's text. Raises a `Refusal`.

    `as_register` is `write_blank_sheet`'s.
    """
    writer = _Writer(folder, meeting, out, server_templates, limits)
    writer.notice()
    writer.ballots()
    write_blank_sheet(meeting, writer.path_for(VOTE_SHEET), as_register=as_register)
    return Papers(writer.files, tuple(dict.fromkeys(writer.warnings)))


class _Writer:
    def __init__(
        self, folder: Folder, meeting: Meeting, out: Path, server: Path | None, limits: Limits
    ) -> None:
        self.files: dict[str, Path] = {}
        self.warnings: list[Problem] = []
        self._folder, self._meeting, self._out, self._limits = folder, meeting, out, limits
        kind, language = meeting.committee.type, meeting.language
        wanted = (*PAPERS, "settings", "catalogue")
        paths = template_set.template_paths(
            folder.names(template_set.FOLDER), kind, language, wanted
        )
        own = {path: folder.read(path, limits.max_word_bytes) for path in paths}
        self._found = template_set.find_files(kind, language, own, server, wanted)
        settings = template_set.read_settings(self._found)
        self._templates = template_set.build_template_set(self._found, language, settings)
        meeting = meeting.with_default_rules(settings.rules)
        self._builder = ContextBuilder(meeting, self._templates.catalogue, form_as_stated=True)
        self._particulars = self._builder.particulars(())

    def path_for(self, name: str) -> Path:
        return self.files.setdefault(name, self._out / f"paper-{len(self.files)}")

    def notice(self) -> None:
        template = self._template("notice")
        require_printed(template, [_AGENDA])
        items = tuple(notice_items(self._meeting.questions, self._builder))
        context = NoticeContext(self._particulars, items, KeepWithPrevious())
        self._write(template, context, {}, NOTICE, "papers|NOTICE")

    def ballots(self) -> None:
        template, fragments = self._template("ballot"), dict[str, Fragment]()
        questions = []
        for place, question in enumerate(self._meeting.questions):
            files, settings = self._drafts_of(question), self._templates.settings
            drafts = Drafts(files, settings, template, self._limits, question.number, fragments)
            questions.append(BallotQuestion(place, question, self._builder, drafts))
            self.warnings += drafts.warnings
        for name, context in self._ballots(questions):
            decisions = [each.decision for item in context.questions for each in item.proposals]
            has_election = any(item.election for item in context.questions)
            require_printed(template, [_DECISIONS] * bool(decisions) + [_CANDIDATES] * has_election)
            inserts = {d.slot: fragments[d.slot] for d in decisions if isinstance(d, Insert)}
            self._write(template, context, inserts, name, "papers|BALLOT")

    def _ballots(self, questions: list[BallotQuestion]) -> Iterator[tuple[str, BallotContext]]:
        """Each ballot, after the name of its file."""
        builder, taken = self._builder, set[str]()
        blank = BallotContext(self._particulars, Person(), 0, False, (), KeepWithPrevious())
        voters = [member for member in self._meeting.members if member.voting]
        for voter in voters:
            items = tuple(question.item(voter) for question in questions)
            weight = builder.figures.amount(voter.voting_weight)
            context = replace(
                blank, voter=builder.names.voter(voter), weight=weight, questions=items
            )
            yield f"ballots/{_free_name(voter, taken)}.docx", context
        if secret := tuple(each.item(None) for each in questions if each.has_secret):
            yield SECRET_BALLOT, replace(blank, secret=True, questions=secret)
        if not voters:
            text = message(
                "papers.no_voters",
                "No voter is listed, so there are no named ballots. List the members, in the "
                "meeting file or in its vote sheet.",
            )
            self.warnings.append(Problem(code="NOT_PRINTED", message=text))

    def _drafts_of(self, question: Question) -> dict[str, bytes]:
        files = {}
        named = (question.source_file_id, *(each.source_file_id for each in question.motions))
        for file_id in filter(None, named):
            with source_files.reading(file_id, question.number):
                if self._folder.exists(file_id):
                    files[file_id] = self._folder.read(file_id, self._limits.max_word_bytes)
        return files

    def _template(self, name: str) -> Template:
        origin, content = self._found.get(name) or (
            self._templates.origin_of(name),
            builtin_template(name, self._meeting.language, self._templates.catalogue),
        )
        template = Template(content, CONTEXT_TYPES[name], origin, self._limits)
        self.warnings += template.warnings() if name in self._found else ()
        return template

    def _write(
        self,
        template: Template,
        context: NoticeContext | BallotContext,
        fragments: Mapping[str, Fragment],
        name: str,
        title: str,
    ) -> None:
        with template.naming_errors():
            frame, stories, properties = template.fill(context)
            if any(slot(each) not in stories[BODY] for each in fragments):
                raise template.refusal(
                    message(
                        "papers.draft_left_out", "it leaves a proposed decision off the ballot."
                    )
                )
            stories[BODY], inserts = keep_before_marks(stories[BODY], fragments.__getitem__)
            title = self._builder.catalogue.say(title).capitalize()
            shortfalls = frame.write(stories, inserts, self.path_for(name), title, properties)
        self.warnings += (shortfall_warning(kind, None) for kind in shortfalls)


def _free_name(voter: Member, taken: set[str]) -> str:
    """The voter's id as a file's name. Windows and macOS ignore case."""
    name, copy = file_name(voter.id), 1
    while name.casefold() in taken:
        copy += 1
        name = f"{file_name(voter.id)} ({copy})"
    taken.add(name.casefold())
    return name
