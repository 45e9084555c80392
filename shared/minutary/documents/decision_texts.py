"""Reads each decision's own text for the register, from the question and its stored block.

The block holds the drafts as they were trimmed and printed, so no Word file is opened again.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from minutary.documents.compiled_templates import compiled_template
from minutary.documents.cutting import phrases
from minutary.documents.cutting.lines import Line, lines_of
from minutary.documents.drafts import Drafts
from minutary.documents.slots import DECISION
from minutary.documents.stored_block import StoredBlock
from minutary.documents.template_set import TemplateSet
from minutary.limits import Limits
from minutary.meeting import Kind, NarrativeFile
from minutary.register.entries import DecisionSource, Wording
from minutary.word import Fragment, Item
from minutary.word.plain_text import plain_text


def read_wordings(
    sources: Sequence[DecisionSource],
    templates: TemplateSet,
    discussions: Mapping[str, bytes],
    limits: Limits,
) -> tuple[Wording, ...]:
    def discussion_text(file_id: str) -> str:
        template = compiled_template(templates, "block", limits)
        drafts = Drafts(discussions, templates.settings, template, limits)
        drafts.narrative("discussion", NarrativeFile(file_id=file_id))
        return plain_text(drafts.fragments["discussion"])

    def drafted(source: DecisionSource) -> list[tuple[str, str]]:
        if source.block is None:
            return []
        block = Fragment.from_bytes(StoredBlock(source.block).block())
        if block.insert_names:
            named = zip(block.insert_names, block.inserts, strict=True)
            return [(name, plain_text(insert)) for name, insert in named if name in source.typed]
        # Release 1.0.0 named no inserts, and had only the discussion and the decision.
        texts, file_id = list(map(plain_text, block.inserts)), source.discussion_file_id
        discussion = None
        if file_id and texts:
            discussion = discussion_text(file_id) if file_id in discussions else texts[0]
        return [(DECISION, text) for text in texts if text != discussion]

    def wording(source: DecisionSource) -> Wording:
        texts = drafted(source)
        if source.kind is Kind.PRKK:
            texts = [(name, _decided(text)) for name, text in texts]
        return source.wording(texts)

    return tuple(map(wording, sources))


def _decided(text: str) -> str:
    """What a finished extract has under «РЕШИЛИ», without who spoke or voted; else all of it."""
    return "\n".join(_under_labels(lines_of(list(map(Item, text.splitlines()))))) or text


def _under_labels(lines: Sequence[Line]) -> Iterator[str]:
    for at, line in enumerate(lines):
        if phrases.DECIDED.match(line.words):
            below = takewhile(lambda each: not _is_heading(each), lines[at + 1 :])
            label = phrases.LABEL.match(line.words)
            own = line.words[label.end() if label else 0 :]
            yield from filter(None, [own, *(each.words for each in below)])


def _is_heading(line: Line) -> bool:
    return bool(phrases.OPENING.match(line.words) or phrases.DISSENT.match(line.words))
