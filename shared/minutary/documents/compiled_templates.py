"""Compiles a template on first use, and caches it."""

import re
import zipfile
from io import BytesIO

from minutary.documents.template_set import TemplateSet, load_template_set
from minutary.documents.templating.template import Template
from minutary.documents.variables import CONTEXT_TYPES, Meeting
from minutary.errors import Problem
from minutary.limits import MB, Limits
from minutary.locales.messages import message
from minutary.runtime.caching import sized_cache

CONTENT = {"protocol": "question.block", "extract": "block", "block": "question.decision"}
"""What each template exists to print."""


def compiled_template(templates: TemplateSet, name: str, limits: Limits) -> Template:
    origin = templates.origin_of(name)
    proofing = templates.proofing_language if name in templates.origins else ""
    built_in = name not in templates.origins and templates.catalogue is None
    return _compile(getattr(templates, name), name, origin, proofing, built_in, limits)


def compile_builtin(language: str, limits: Limits) -> None:
    """Compiles the built-in templates ahead of their first use."""
    templates = load_template_set("default", language, {}, None)
    for name in CONTENT:
        compiled_template(templates, name, limits)


def _unpacked_size(content: bytes, *_: object) -> int:
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return len(content) + sum(entry.file_size for entry in archive.infolist())


@sized_cache(48 * MB, 48, _unpacked_size)
def _compile(
    content: bytes, name: str, origin: str, proofing: str, built_in: bool, limits: Limits
) -> Template:
    context_type, is_block = CONTEXT_TYPES[name], name == "block"
    template = Template(content, context_type, origin, limits, is_block, built_in)
    if not template.mentions(CONTENT[name].rpartition(".")[2]):
        raise template.refusal(content_left_out(name))
    # Only now is the file known to be safe to unpack.
    if proofing:
        return Template(
            _with_proofing_language(content, proofing), context_type, origin, limits, is_block
        )
    return template


def _with_proofing_language(content: bytes, language: str) -> bytes:
    """Returns the template with this proofing language in each style that names one."""
    packed = BytesIO()
    with zipfile.ZipFile(BytesIO(content)) as source, zipfile.ZipFile(packed, "w") as archive:
        for entry in source.infolist():
            part = source.read(entry)
            if entry.filename == "word/styles.xml":
                part = re.sub(rb'(?<=<w:lang w:val=")[^"]*', language.encode(), part)
            archive.writestr(entry, part)
    return packed.getvalue()


def unprinted_corrections(
    template: Template, meeting: Meeting, question: str | None = None
) -> tuple[Problem, ...]:
    """Returns a warning if there are corrections and the template doesn't print them."""
    if not meeting.corrections or any(map(template.mentions, ("correction", "corrections"))):
        return ()
    if question:
        text = message(
            "template.extract_hides_correction",
            "Question {question}: its extract was corrected, but the template's body "
            "doesn't say so. Print meeting.corrections in extract.docx.",
            question=question,
        )
    else:
        text = message(
            "template.protocol_hides_correction",
            "The protocol was corrected, but the template's body doesn't say so. Print "
            "meeting.corrections in protocol.docx.",
        )
    return (Problem(code="NOT_PRINTED", message=text, question=question),)


def content_left_out(name: str) -> str:
    return message(
        "template.content_left_out",
        "it leaves out {{{{p {variable} }}}}, so the decision would be lost.",
        variable=CONTENT[name],
    )
