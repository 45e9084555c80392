"""Keeping the last lines of the text on the page with the signatures."""

import re

from minutary.documents.templating.values import KEEP_MARK
from minutary.word import Fragment

_TRAILING_BOOKMARKS = re.compile(r"(?:\s|<w:bookmark[^>]*>)*\Z")
_LOOK_BACK = 400
# keepNext comes first among a paragraph's properties, after its style.
_PARAGRAPH = re.compile(
    r"(<w:p(?: [^>]*)?(?<!/)>)(?:<w:pPr/>|(<w:pPr>)(<w:pStyle [^>]*>)?(?:<w:keepNext[^>]*>)?)?"
)


def keep_before_marks(body: str) -> tuple[str, set[str]]:
    """The body without its marks, and the slots that stood just above one."""
    *above, last = body.split(KEEP_MARK)
    slots = set()
    for at, xml in enumerate(above):
        end = _end(xml)
        if xml.endswith("?>", 0, end):
            slots.add(xml[xml.rindex("<?", 0, end) : end])
        above[at] = _kept(xml)
    return "".join([*above, last]), slots


def kept_with_next(fragment: Fragment) -> Fragment:
    return fragment


def _end(xml: str) -> int:
    trailing = _TRAILING_BOOKMARKS.search(xml, max(len(xml) - _LOOK_BACK, 0))
    return trailing.start() if trailing else len(xml)


def _kept(xml: str) -> str:
    """With its last paragraph, or the last row of its last table, kept with what follows."""
    end = _end(xml)
    name = next((name for name in ("p", "tbl") if xml.endswith(f"</w:{name}>", 0, end)), None)
    if name is None:
        return xml
    opening = "<w:tr" if name == "tbl" else "<w:p"
    start = max(xml.rfind(f"{opening}>"), xml.rfind(f"{opening} "))
    return xml[:start] + _PARAGRAPH.sub(_with_keep_next, xml[start:])


def _with_keep_next(found: re.Match[str]) -> str:
    closing = "" if found[2] else "</w:pPr>"
    return f"{found[1]}<w:pPr>{found[3] or ''}<w:keepNext/>{closing}"
