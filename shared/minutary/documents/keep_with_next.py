"""Keeps the last lines of a text on one page with the outcome or the signatures below it."""

import re
from collections.abc import Callable
from dataclasses import replace

from minutary.documents.templating.values import KEEP_MARK, SLOT_START
from minutary.word import Fragment, slot
from minutary.word.placeholders import Placeholder

Inserts = Callable[[str], Fragment]

_INSERT_START = f"\0{Placeholder.INSERT}"
_CONTENT_ENDS = ("</w:t>", "</w:drawing>", "</w:pict>", "</w:object>", "</m:oMath>")
# keepNext comes first among a paragraph's properties, after its style.
_PARAGRAPH = re.compile(
    r"""(<w:p(?:\ [^>]*?)?) (?: (/)> | > \s* (?:
        <w:pPr(?:\ [^>]*)?/>
        | (<w:pPr(?:\ [^>]*)?>) \s* (<w:pStyle\ [^>]*/>)? \s* (?:<w:keepNext[^>]*/>)?
    )? )""",
    re.VERBOSE,
)


def keep_before_marks(body: str, inserts: Inserts) -> tuple[str, Inserts]:
    """Sets keepNext above each `keep_with_previous` mark, in the body or in an insert."""
    *above, last = body.split(KEEP_MARK)
    slots = set()
    for index, xml in enumerate(above):
        above[index], at = _kept(xml, SLOT_START)
        if at is not None:
            slots.add(xml[at : xml.index(">", at) + 1])

    def insert(name: str) -> Fragment:
        return _kept_with_next(inserts(name)) if slot(name) in slots else inserts(name)

    return "".join([*above, last]), insert


def _kept_with_next(fragment: Fragment) -> Fragment:
    body, at = _kept(fragment.body.decode(), _INSERT_START)
    inserts = list(fragment.inserts)
    if inserts and at is not None:
        inserts[-1] = _kept_with_next(inserts[-1])
    return replace(fragment, body=body.encode(), inserts=inserts)


def _kept(xml: str, insert_start: str) -> tuple[str, int | None]:
    """Sets keepNext from the last paragraph or row that has content to the end.

    If an insert comes after that content, its offset is returned too.
    """
    words = 0
    for end in _CONTENT_ENDS:
        words = max(words, xml.rfind(end, words))
    start = insert = xml.rfind(insert_start, words)
    if insert < 0:
        holder = "<w:tr" if "</w:tr>" in xml[words:] else "<w:p"
        start = max(0, xml.rfind(f"{holder}>", 0, words))
        start = max(start, xml.rfind(f"{holder} ", start, words))
    kept = xml[:start] + _PARAGRAPH.sub(_with_keep_next, xml[start:])
    return kept, None if insert < 0 else insert


def _with_keep_next(found: re.Match[str]) -> str:
    start, is_empty, properties, style = found.groups("")
    closing = ("" if properties else "</w:pPr>") + ("</w:p>" if is_empty else "")
    return f"{start}>{properties or '<w:pPr>'}{style}<w:keepNext/>{closing}"
