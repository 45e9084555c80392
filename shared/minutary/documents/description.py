"""Reads a question's files, and gathers what its block and its extracts are filled with."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from minutary.documents import variables
from minutary.documents.attachments import Attachments
from minutary.documents.block import make_block
from minutary.documents.brief import QuestionBrief
from minutary.documents.compiled_templates import compiled_template
from minutary.documents.drafts import Drafts
from minutary.documents.prkk_decision import prkk_decision
from minutary.documents.template_context import ContextBuilder
from minutary.documents.template_set import TemplateSet
from minutary.documents.templating.values import Insert
from minutary.limits import Limits
from minutary.meeting import Kind, Outcome, count_votes
from minutary.word import Fragment


@dataclass(frozen=True)
class Description:
    meeting: variables.Meeting
    question: variables.Question
    templates: TemplateSet
    drafts: Drafts
    attachments: Attachments
    prkk_file: bytes = b""
    """A PRKK question's whole file, as OOXML."""

    @classmethod
    def of(
        cls,
        brief: QuestionBrief,
        templates: TemplateSet,
        files: Mapping[str, bytes],
        limits: Limits,
        form_as_stated: bool = False,
        anonymous: bool = False,
    ) -> Self:
        question, settings = brief.question, templates.settings
        builder = ContextBuilder(
            brief.meeting, templates.catalogue, settings.roll_call, form_as_stated, anonymous
        )
        template = compiled_template(templates, "block", limits)
        drafts = Drafts(files, settings, template, limits, question.number)
        decision: str | Insert
        prkk_file = b""
        verdict = count_votes(brief.meeting, question)
        motions = drafts.motions(question, verdict)
        if question.kind is Kind.PRKK:
            decision, prkk_file = prkk_decision(question, drafts)
        else:
            adopted = (verdict.own_outcome or verdict.outcome) is Outcome.ADOPTED
            decision = drafts.decision(question, adopted)
        discussion = drafts.narrative("discussion", question.discussion)
        described = builder.question(
            question, verdict, decision, discussion, motions, drafts.dissents(question)
        )
        attachments = Attachments.of(brief.meeting, question, templates.catalogue, drafts)
        described = replace(described, attachments=tuple(attachments.listed))
        meeting = builder.particulars([question], brief.earlier_corrections, present_for=question)
        return cls(meeting, described, templates, drafts, attachments, prkk_file)

    def in_extract(self) -> Self:
        """What an extract shows. It is this same object if the extract leaves nothing out."""
        if self.question.discussion and not self.templates.settings.discussion_in_extract:
            return replace(self, question=replace(self.question, discussion=""))
        return self

    def block(self) -> Fragment:
        return make_block(self.meeting, self.question, self.templates, self.drafts)
