"""Keeping the last lines of the text on the page with the signatures."""

import re
from dataclasses import replace

from minutary.documents.templating.values import KEEP_MARK, SLOT_START
from minutary.word import Fragment
from minutary.word.placeholders import Of

_INSERT_START = f"\0{Of.INSERT}"
# keepNext comes first among a paragraph's properties, after its style.
_PARAGRAPH = re.compile(
    r"(<w:p(?: [^>]*?)?)(?:(/)>|>(?:<w:pPr/>|(<w:pPr>)(<w:pStyle [^>]*>)?(?:<w:keepNext[^>]*>)?)?)"
)


def keep_before_marks(body: str) -> tuple[str, set[str]]:
    """The body without its marks, and the slots whose fragments hold the last words above one."""
    *above, last = body.split(KEEP_MARK)
    slots = set()
    for index, xml in enumerate(above):
        above[index], at = _kept(xml, SLOT_START)
        if at is not None:
            slots.add(xml[at : xml.index(">", at) + 1])
    return "".join([*above, last]), slots


def kept_with_next(fragment: Fragment) -> Fragment:
    body, at = _kept(fragment.body.decode(), _INSERT_START)
    inserts = list(fragment.inserts)
    if inserts and at is not None:
        inserts[-1] = kept_with_next(inserts[-1])
    return replace(fragment, body=body.encode(), inserts=inserts)


def _kept(xml: str, insert_start: str) -> tuple[str, int | None]:
    """Everything from the last words on is kept with what follows: their paragraph or table row,
    and the blank paragraphs below. If an insert comes after them, its place is returned too."""
    words = max(xml.rfind("</w:t>"), 0)
    start = insert = xml.rfind(insert_start, words)
    if insert < 0:
        holder = "<w:tr" if "</w:tr>" in xml[words:] else "<w:p"
        start = max(0, *(xml.rfind(holder + end, 0, words) for end in "> "))
    kept = xml[:start] + _PARAGRAPH.sub(_with_keep_next, xml[start:])
    return kept, None if insert < 0 else insert


def _with_keep_next(found: re.Match[str]) -> str:
    start, is_empty, has_properties, style = found.groups("")
    closing = ("" if has_properties else "</w:pPr>") + ("</w:p>" if is_empty else "")
    return f"{start}><w:pPr>{style}<w:keepNext/>{closing}"
