"""Renumbers a filled body's lists at the marks that `list_marks` left.

From a mark on, a list's items belong to a copy of that list. A copy starts afresh, and if the mark
has a question's number, shows that number.
"""

import re
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import count

from lxml import etree

from minutary.word import Fragment
from minutary.word.namespaces import VAL, W
from minutary.word.numbering import LIST_IDENTITY, ListItem, Numbering, list_items
from minutary.word.stylesheet import Stylesheet
from minutary.word.tree import Element, child, ensure, integer, remove_all

MARK = "minutaryList"
# Word takes two definitions that share any of these for one list.
_IDENTITY = (*LIST_IDENTITY, W + "pStyle")
_FIRST_SIGNATURE = 0x4C000000


@dataclass
class _Turn:
    """The items of one list between a mark and the next."""

    level: int
    number: str | None
    items: list[ListItem] = field(default_factory=list)

    @property
    def is_right(self) -> bool:
        """Whether Word's own count is the one that is wanted."""
        opener = self.items[0]
        if self.number is None:
            return opener.counts[-1] == 1
        return self.level == 0 and str(opener.counts[0]) == self.number


def key_of(item: ListItem, numbering: Numbering) -> str:
    """Names an item's list. Lists with one definition are one, except for those that restart."""
    own = f"-{item.list_id}" if 0 in numbering.restarts(item.list_id) else ""
    return f"{_id_of(item.definition)}{own}"


def _id_of(definition: Element) -> int:
    return integer(definition.get(W + "abstractNumId"))


def renumber(body: Element, numbering: Numbering, styles: Stylesheet) -> Element | None:
    """Takes the marks out. Returns the new root of the numbering part, if the lists need one."""
    turns = _turns(body, numbering, styles)
    etree.strip_elements(body, MARK, with_tail=False)
    if all(turn.is_right for turn in turns):
        return None
    copies = _ListCopies(numbering)
    for turn in turns:
        copies.move(turn)
    return copies.root


def _turns(body: Element, numbering: Numbering, styles: Stylesheet) -> list[_Turn]:
    """The turns that have items."""
    items = {item.paragraph: item for item in list_items(body, numbering, styles)}
    turns: dict[str, list[_Turn]] = {}
    for each in body.iter(MARK, W + "p"):
        if each.tag == MARK and (number := each.get("number")) != "":
            turn = _Turn(integer(each.get("level")), number and number.rstrip(".)"))
            turns.setdefault(each.get("list", ""), []).append(turn)
        elif each in items and (begun := turns.get(key_of(items[each], numbering))):
            begun[-1].items.append(items[each])
    return [turn for each in turns.values() for turn in each if turn.items]


class _ListCopies:
    def __init__(self, numbering: Numbering) -> None:
        self._numbering = numbering
        self.root = deepcopy(numbering.root)
        definitions = list(self.root.iterchildren(W + "abstractNum"))
        self._last_definition = definitions[-1]
        self._last_list = list(self.root.iterchildren(W + "num"))[-1]
        self._ids = count(max(*numbering.lists, *map(_id_of, definitions)) + 1)

    def move(self, turn: _Turn) -> None:
        """Put a turn's items into new lists, which share a new definition."""
        definition, key = self._copy(turn.items[0].definition, turn), next(self._ids)
        definition.set(W + "abstractNumId", str(key))
        definition.insert(0, etree.Element(W + "nsid", {VAL: f"{_FIRST_SIGNATURE + key:08X}"}))
        self._last_definition.addnext(definition)
        self._last_definition = definition
        new_ids: dict[int, str] = {}
        for item in turn.items:
            if item.list_id not in new_ids:
                new_ids[item.list_id] = str(next(self._ids) if new_ids else key)
                copy = self._copy(self._numbering.lists[item.list_id], turn)
                copy.attrib.clear()
                copy.set(W + "numId", new_ids[item.list_id])
                ensure(copy, "abstractNumId").set(VAL, str(key))
                self._last_list.addnext(copy)
                self._last_list = copy
            named = ensure(item.paragraph, "pPr", "numPr")
            ensure(named, "ilvl").set(VAL, str(len(item.counts) - 1))
            ensure(named, "numId").set(VAL, new_ids[item.list_id])

    @staticmethod
    def _copy(original: Element, turn: _Turn) -> Element:
        copy = deepcopy(original)
        remove_all(copy.iter(*_IDENTITY))
        if turn.number is not None:
            _show_number(copy, turn.number, turn.level)
        return copy


def _show_number(holder: Element, number: str, level: int) -> None:
    """A whole number is counted from. Any other, such as 3.1 or 3a, is written into the levels."""
    if level == 0 and re.fullmatch(r"[1-9]\d{0,3}", number, re.ASCII):
        for each in holder.iter(W + "lvl", W + "lvlOverride"):
            if integer(each.get(W + "ilvl")) == 0:
                start = ensure(each, "start" if each.tag == W + "lvl" else "startOverride")
                start.set(VAL, number)
        return
    counter = f"%[1-{level + 1}]"
    literal = number.replace("%", "\uff05")
    for each in holder.iter(W + "lvl"):
        if (text := child(each, W + "lvlText")) is not None:
            text.set(
                VAL, re.sub(f"{counter}(?:.*{counter})?", lambda _: literal, text.get(VAL, ""))
            )


def numbers_headings(styles: Stylesheet) -> bool:
    """Whether a template's Heading 1 style is in a list."""
    chain = styles.chain(styles.named("heading 1"))
    return any(style.find(f"{W}pPr/{W}numPr/{W}numId") is not None for style in chain)


def with_unnumbered_heading(block: Fragment) -> Fragment:
    """Turns off list numbering in the built-in block's heading, which prints its own number."""
    keys = [key for key, style in block.styles.items() if style.name == "heading 1"]
    if not (block.borrows_styles and keys):
        return block
    style = rb'<w:pStyle w:val="\0.%s\0"/>(?:<w:keepNext/>)?' % keys[0].encode()
    return replace(
        block, body=re.sub(style, rb'\g<0><w:numPr><w:numId w:val="0"/></w:numPr>', block.body)
    )
