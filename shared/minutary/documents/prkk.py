"""Makes a PRKK question's block. Its extract is the one that another body issued."""

from collections.abc import Mapping

from minutary.documents.brief import QuestionBrief
from minutary.documents.description import Description
from minutary.documents.made_extract import MadeExtract
from minutary.documents.repacking import as_plain_docx
from minutary.documents.template_set import TemplateSet
from minutary.limits import Limits


def cut_block(
    brief: QuestionBrief, templates: TemplateSet, files: Mapping[str, bytes], limits: Limits
) -> MadeExtract:
    """The extract that it returns is the PRKK file itself, as a .docx."""
    whole = Description.of(brief, templates, files, limits)
    block = whole.attachments.stored_with(whole.block())
    return MadeExtract(as_plain_docx(whole.prkk_file), block, tuple(whole.drafts.warnings))
