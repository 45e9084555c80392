"""Writes a template's table of contents afresh for each document.

Page numbers can't be known here, so each is a PAGEREF field with no result, for the program that
lays out the pages to fill in. The TOC field itself is not kept: LibreOffice never updates one, nor
the fields inside it.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import dropwhile

from lxml import etree

from minutary.documents.templating.page_width import tab_stops
from minutary.documents.templating.tags import TagError
from minutary.locales.messages import message
from minutary.word import xml_text
from minutary.word.fields import Field, find_fields
from minutary.word.geometry import page_of
from minutary.word.markers import SLOT
from minutary.word.namespaces import URIS, VAL, W, tags
from minutary.word.numbering import Numbering, list_items
from minutary.word.stylesheet import Stylesheet
from minutary.word.tree import (
    Element,
    ancestor,
    child,
    ensure,
    first,
    integer,
    last_value,
    remove,
    remove_all,
    unwrap,
    value,
)

CONTENTS = "minutaryContents"
_OF_CAPTIONS = re.compile(r"\\[ac]\b", re.IGNORECASE)
_LEVELS = re.compile(r'\\o\s*"?(\d)-(\d)', re.IGNORECASE)
_STYLES = re.compile(r'\\t\s*"([^"]*)"', re.IGNORECASE)
_VISIBLE = tags("t br drawing pict sectPr")
_PAGE_NUMBER = (
    '<w:r><w:tab/></w:r><w:r><w:fldChar w:fldCharType="begin" w:dirty="true"/></w:r>'
    '<w:r><w:instrText xml:space="preserve"> PAGEREF {} \\h </w:instrText></w:r>'
    '<w:r><w:fldChar w:fldCharType="separate"/></w:r><w:r><w:t xml:space="preserve"> </w:t></w:r>'
    '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
)


@dataclass(frozen=True)
class ContentsEntry:
    text: str
    bookmark: str
    level: int = 1


def mark_contents(body: Element) -> list[TagError]:
    """Put a mark in place of each table of contents, whose old entries may repeat tags,
    and blank the other page numbers that the template refers to.

    Returns a mistake for each table that can't be written.
    """
    mistakes = []
    for field in find_fields(body):
        is_contents = field.keyword == "TOC"
        if field.keyword in ("INDEX", "TOA") or (is_contents and _OF_CAPTIONS.search(field.code)):
            reason = message(
                "template.index_field",
                "an index or a table of figures can't be kept up to date; delete it",
            )
            mistakes.append(TagError(reason, field.code.strip()))
        elif is_contents and (paragraph := ancestor(field.start, W + "p")) is not None:
            _replace_by_mark(field, paragraph, body)
        elif field.keyword == "PAGEREF":
            _forget_result(field)
    return mistakes


def _forget_result(page_reference: Field) -> None:
    """Blanks a page reference, whose number was the template's own page."""
    page_reference.start.set(W + "dirty", "true")
    for text in page_reference.result:
        if (text.text or "").isalnum():
            text.text = " "


def _replace_by_mark(field: Field, paragraph: Element, body: Element) -> None:
    mark = etree.Element(CONTENTS, code=field.code)
    paragraphs = [paragraph]
    inside = [field.start]
    if not field.is_simple:
        inside = []
        for each in dropwhile(lambda element: element is not field.start, body.iter()):
            if each.tag == W + "p":
                paragraphs.append(each)
            elif each.tag in tags("hyperlink fldSimple") or _is_in_run(each):
                inside.append(each)
            if each is field.end:
                break
    remove_all(inside)
    if first(paragraph, W + "t") is None:
        paragraph.addprevious(mark)
    else:
        paragraph.addnext(mark)
    remove_all(each for each in paragraphs if first(each, *_VISIBLE) is None)
    # Word's own frame around a table of contents offers to update the field.
    if (control := ancestor(mark, W + "sdt")) is not None:
        unwrap(control, child(control, W + "sdtContent"))


def _is_in_run(element: Element) -> bool:
    parent = element.getparent()
    return parent is not None and parent.tag == W + "r"


def write_contents(
    body: Element,
    questions: Mapping[str, tuple[str, str, int]],
    numbering: Numbering,
    styles: Stylesheet,
) -> None:
    """`questions` has the label, title and level of each question, by the name of its bookmark."""
    for mark in list(body.iter(CONTENTS)):
        code = mark.get("code", "")
        labels = {item.paragraph: item.label for item in list_items(body, numbering, styles)}
        entries = list(_entries(body, questions, _Headings(code, styles), labels))
        sections = mark.xpath("following::w:sectPr", namespaces={"w": URIS["w"]})
        width = page_of(sections[0] if sections else None).column
        for entry in entries:
            mark.addprevious(_paragraph(entry, "\\n" not in code.lower(), width, styles))
        remove(mark)


class _Headings:
    """Which paragraphs a TOC field's code asks for."""

    def __init__(self, code: str, styles: Stylesheet) -> None:
        self._styles = styles
        levels, named = _LEVELS.search(code), _STYLES.search(code)
        self._levels = range(int(levels[1]), int(levels[2]) + 1) if levels else range(1, 10)
        if named and not re.search(r"\\[ou]\b", code, re.IGNORECASE):
            self._levels = range(0)
        pairs = re.findall(r"([^,;]+)[,;]\s*(\d)", named[1]) if named else []
        self._named = {styles.named(name.strip()): int(level) for name, level in pairs}

    def level_of(self, paragraph: Element) -> int | None:
        if paragraph.tag != W + "p" or ancestor(paragraph, W + "txbxContent") is not None:
            return None
        style = self._styles.find(value(child(paragraph, W + "pPr"), "pStyle"), "paragraph")
        if style is not None and style in self._named:
            return self._named[style]
        level = heading_level(paragraph, self._styles)
        return level if level in self._levels else None


def heading_level(paragraph: Element, styles: Stylesheet) -> int | None:
    """From 1 to 9. A built-in heading style has its level whether or not it says so."""
    style = styles.find(value(child(paragraph, W + "pPr"), "pStyle"), "paragraph")
    named = re.fullmatch(r"heading ([1-9])", value(style, "name") or "", re.IGNORECASE)
    level = integer(last_value(styles.paragraph_layers(paragraph), "outlineLvl"), 9) + 1
    return int(named[1]) if named else level if level <= 9 else None


def _entries(
    body: Element,
    questions: Mapping[str, tuple[str, str, int]],
    headings: _Headings,
    labels: Mapping[Element, str],
) -> Iterator[ContentsEntry]:
    """Every question, and the template's own headings, in the order of the text."""
    above: list[ContentsEntry] = []
    listed = set()
    for at, each in enumerate(list(body.iter(W + "p", W + "bookmarkStart"))):
        if (name := each.get(W + "name", "")) in questions and name not in listed:
            listed.add(name)
            label, title, depth = questions[name]
            # A template may head each block with the question's title itself.
            if (
                above
                and above[-1].level >= depth
                and " ".join(title.split()).casefold() in above[-1].text.casefold()
            ):
                name = above.pop().bookmark
            yield from (*above, ContentsEntry(f"{label} {title}", name, depth))
            above = []
        elif (level := headings.level_of(each)) and (text := _text_of(each)):
            text = f"{labels.get(each, '')} {text}".strip()
            above.append(ContentsEntry(text, _bookmarked(each, f"_Contents{at}"), level))
    yield from above


def _text_of(paragraph: Element) -> str:
    own = (e for e in paragraph.iter(*tags("t tab br")) if ancestor(e, W + "p") is paragraph)
    return " ".join("".join(e.text or "" if e.tag == W + "t" else " " for e in own).split())


def _bookmarked(paragraph: Element, name: str) -> str:
    """Bookmarks a paragraph at its first words, since a page break may come before them."""
    for old in paragraph.iter(W + "bookmarkStart"):
        if old.get(W + "name", "").startswith("_Contents"):
            return old.get(W + "name", "")
    words = next(each for each in paragraph if first(each, W + "t") is not None)
    words.addprevious(words.makeelement(W + "bookmarkStart", {W + "id": name, W + "name": name}))
    etree.SubElement(paragraph, W + "bookmarkEnd", {W + "id": name})
    return name


def _paragraph(entry: ContentsEntry, paged: bool, width: int, styles: Stylesheet) -> Element:
    text = xml_text(" ".join(entry.text.split()))
    paragraph = etree.fromstring(
        f'<w:p xmlns:w="{URIS["w"]}"><w:hyperlink w:anchor="{entry.bookmark}">'
        f"<w:r><w:t>{text}</w:t></w:r></w:hyperlink>"
        f"{_PAGE_NUMBER.format(entry.bookmark) if paged else ''}</w:p>"
    )
    if (style := styles.named(f"toc {entry.level}")) is not None:
        ensure(paragraph, "pPr", "pStyle").set(VAL, style.get(W + "styleId", ""))
    elif entry.level > 1:
        ensure(paragraph, "pPr", "ind").set(W + "left", str(240 * (entry.level - 1)))
    if paged:
        stops = [{VAL: "clear", W + "pos": str(at)} for at in tab_stops(paragraph, styles)]
        stops = [stop for stop in stops if stop[W + "pos"] != str(width)]
        for stop in (*stops, {VAL: "right", W + "leader": "dot", W + "pos": str(width)}):
            etree.SubElement(ensure(paragraph, "pPr", "tabs"), W + "tab", stop)
    return paragraph


def start_on_its_own_page(block: Element) -> None:
    """Make a page break at the start of a block a property of its first words' paragraph.

    The block's bookmark then falls on the new page, where the table of contents must send a reader.
    """
    page_break = None
    for each in block.iter(*_VISIBLE, W + "tbl", SLOT):
        if page_break is None and each.tag == W + "br" and each.get(W + "type") == "page":
            page_break = each
        elif page_break is None or each.tag != W + "t":
            return
        else:
            old, new = ancestor(page_break, W + "p"), ancestor(each, W + "p")
            remove(page_break if old is new else old)
            if new is not None:
                ensure(new, "pPr", "pageBreakBefore").attrib.clear()
            return
