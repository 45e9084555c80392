"""Accepts tracked changes, as Word's Accept All does."""

from collections import defaultdict, deque

from lxml import etree

from minutary.word.namespaces import VAL, W14, M, W, tags
from minutary.word.tree import (
    Element,
    ancestor,
    child,
    ensure,
    first,
    integer,
    remove,
    remove_all,
    unwrap,
    value,
)

_DELETED = (*tags("del moveFrom"), W14 + "conflictDel")
_INSERTED = (*tags("ins moveTo"), W14 + "conflictIns")
_RECORDS = tags(
    """rPrChange pPrChange sectPrChange tblPrChange tblPrExChange trPrChange tcPrChange
    tblGridChange numberingChange cellIns cellDel cellMerge delText delInstrText
    moveFromRangeStart moveFromRangeEnd moveToRangeStart moveToRangeEnd
    customXmlInsRangeStart customXmlInsRangeEnd customXmlDelRangeStart customXmlDelRangeEnd
    customXmlMoveFromRangeStart customXmlMoveFromRangeEnd
    customXmlMoveToRangeStart customXmlMoveToRangeEnd"""
)
_CONTROL_STARTS = tags("customXmlDelRangeStart customXmlMoveFromRangeStart")
_CONTROL_ENDS = tags("customXmlDelRangeEnd customXmlMoveFromRangeEnd")
_BLOCKS = tags("p tbl sdt customXml altChunk")
_CONTENT = (*tags("r sdt fldSimple"), *tags("oMath oMathPara", M))


def accept_revisions(root: Element) -> bool:
    """Returns whether there were any."""
    # Google Docs leaves a tblGridChange in every table, tracking or not.
    found = {each.tag for each in root.iter(*_DELETED, *_INSERTED, *_RECORDS)}
    if not found:
        return False
    _drop_deleted_controls(root)
    _accept_cell_changes(root)
    etree.strip_elements(root, *_RECORDS, with_tail=False)
    joined = []
    for mark in list(root.iter(*_DELETED)):
        if (paragraph := _accept_deletion(mark)) is not None:
            joined.append(paragraph)
    etree.strip_tags(root, *_INSERTED)
    _drop_emptied_tables(root)
    _join_paragraphs(joined)
    return found != {W + "tblGridChange"}


def _drop_deleted_controls(root: Element) -> None:
    """A deleted content control has a tracked range around each of its two tags."""
    starts = {each.get(W + "id"): each.getparent() for each in root.iter(*_CONTROL_STARTS)}
    deleted = [
        control
        for end in root.iter(*_CONTROL_ENDS)
        if (control := ancestor(end, W + "sdt")) is not None
        and starts.get(end.get(W + "id")) is control.getparent()
    ]
    for control in deleted:
        if (content := child(control, W + "sdtContent")) is not None:
            unwrap(control, content)


def _accept_cell_changes(root: Element) -> None:
    for mark in list(root.iter(W + "cellMerge", W + "cellDel")):
        cell = ancestor(mark, W + "tc")
        if cell is None or ancestor(mark, W + "tcPrChange") is not None:
            continue
        if mark.tag == W + "cellDel":
            _delete_cell(cell)
        elif merge := {"rest": "restart", "cont": "continue"}.get(mark.get(W + "vMerge", "")):
            ensure(cell, "tcPr", "vMerge").set(VAL, merge)


def _delete_cell(cell: Element) -> None:
    """The cell before it takes its columns."""
    before = next(cell.itersiblings(W + "tc", preceding=True), None)
    if before is not None:
        spans = (integer(value(child(each, W + "tcPr"), "gridSpan"), 1) for each in (before, cell))
        span = sum(spans)
        ensure(before, "tcPr", "gridSpan").set(VAL, str(span))
    remove(cell)


def _accept_deletion(mark: Element) -> Element | None:
    """Returns the paragraph, if it is a paragraph's end that was deleted."""
    holder = mark.getparent()
    owner = None if holder is None else holder.getparent()
    remove(mark)
    if holder is None or owner is None:
        return None
    if holder.tag == W + "rPr" and owner.tag == W + "pPr":
        return owner.getparent()
    if holder.tag == W + "trPr" or (holder.tag, owner.tag) == (W + "rPr", W + "r"):
        remove(owner)
    elif holder.tag == M + "ctrlPr":
        _delete_formula_part(owner.getparent())
    elif holder.tag in tags("hyperlink fldSimple smartTag") and first(holder, W + "r") is None:
        # An emptied link still holds its address, and an emptied field its code.
        unwrap(holder)
    return None


def _delete_formula_part(part: Element | None) -> None:
    """A fraction, a root or the like goes once nothing inside it stays."""
    if part is not None and all(ancestor(t, *_DELETED) is not None for t in part.iter(M + "t")):
        remove(part)


def _drop_emptied_tables(root: Element) -> None:
    remove_all(row for row in root.iter(W + "tr") if first(row, W + "tc") is None)
    remove_all(table for table in root.iter(W + "tbl") if first(table, W + "tr") is None)


def _join_paragraphs(paragraphs: list[Element]) -> None:
    """What is left of a paragraph without an end opens the next one, whose properties stand."""
    openings: defaultdict[Element, deque[Element]] = defaultdict(deque)
    for paragraph in reversed(paragraphs):
        following = next(paragraph.itersiblings(*_BLOCKS), None)
        if following is not None and following.tag == W + "p":
            openings[following].extendleft(e for e in reversed(paragraph) if e.tag != W + "pPr")
            remove(paragraph)
        elif first(paragraph, *_CONTENT) is None and not _is_needed(paragraph, following):
            remove(child(paragraph, W + "pPr"))
            unwrap(paragraph)
    for paragraph, content in openings.items():
        at = int(child(paragraph, W + "pPr") is not None)
        paragraph[at:at] = list(content)


def _is_needed(paragraph: Element, following: Element | None) -> bool:
    """A cell, a note or a text box must end with a paragraph."""
    before = next(paragraph.itersiblings(*_BLOCKS, preceding=True), None)
    return following is None and (before is None or before.tag != W + "p")
