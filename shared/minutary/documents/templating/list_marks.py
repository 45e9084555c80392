"""Marks where a template's Word lists must restart, or show a question's number.

Word counts a list on through a document, and starts each block's lists at 1. Two kinds of list
must be told otherwise: one that numbers a question's heading, and one that a loop prints anew in
each turn. A mark is put where that begins, for `renumbering` to act on.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from minutary.documents.templating.contents import heading_level
from minutary.documents.templating.nesting import TagPair
from minutary.documents.templating.places import PlaceKind
from minutary.documents.templating.renumbering import MARK, key_of
from minutary.documents.templating.tags import Tag, TagError
from minutary.locales.messages import message
from minutary.word.namespaces import MC, W
from minutary.word.numbering import list_items
from minutary.word.source import WordFile
from minutary.word.tree import Element, ancestor, first, value

_LOOP_VARIABLE = re.compile(r"for\s+(\w+)\s+in\b")
_COUNTING_FIELDS = {"SEQ", "AUTONUM", "AUTONUMLGL", "AUTONUMOUT", "LISTNUM"}


@dataclass(frozen=True)
class _ListItem:
    """A numbered paragraph."""

    paragraph: Element
    at: int
    level: int
    shows_outer_levels: bool
    is_heading: bool


class ListMarks:
    """Reads a body whose tags have been taken, and have not yet left their paragraphs."""

    def __init__(
        self, body: Element, tags: list[Tag], pairs: list[TagPair], word: WordFile
    ) -> None:
        self._pairs = pairs
        self._at = {paragraph: at for at, paragraph in enumerate(body.iter(W + "p"))}
        texts = [tag for tag in tags if tag.place.content is PlaceKind.TEXT]
        self._values = [tag for tag in texts if tag.kind == "{"]
        steering = (tag.holder(tag.scope) for tag in texts if tag.scope and tag.kind != "{")
        gone = {paragraph for holder in steering for paragraph in holder.iter(W + "p")}
        self._printed = {
            paragraph: at
            for paragraph, at in self._at.items()
            if paragraph not in gone and ancestor(paragraph, MC + "Fallback") is None
        }
        self._lists: dict[str, list[_ListItem]] = {}
        for each in list_items(body, word.numbering, word.styles):
            if each.label and each.paragraph in self._printed:
                level = len(each.counts) - 1
                pattern = value(word.numbering.levels(each.list_id)[level], "lvlText") or ""
                outer = any(f"%{number}" in pattern for number in range(1, level + 1))
                heading = heading_level(each.paragraph, word.styles) is not None
                item = _ListItem(each.paragraph, self._at[each.paragraph], level, outer, heading)
                self._lists.setdefault(key_of(each, word.numbering), []).append(item)

    def mark_loops(self) -> None:
        """Add marks to the start of each turn of a loop, and of each call of a macro."""
        for pair in self._pairs:
            if pair.keyword not in ("for", "macro") or not (span := self._span(pair)):
                continue
            name = _LOOP_VARIABLE.match(pair.opener.code)
            variable = name[1] if name else ""
            of_questions = bool(variable and self._printing(variable, "title|link|block", span))
            numbered = dict(self._question_lists(variable, span)) if of_questions else {}
            for key, items in self._lists.items():
                if key in numbered:
                    pair.opener.after += _mark(key, numbered[key], variable)
                elif self._restarts(items, span, variable):
                    pair.opener.after += _mark(key)

    def marks_for_question(self) -> str:
        """The marks for the start of a template that prints one question, as `question`."""
        span = range(len(self._at))
        numbered = self._question_lists("question", span)
        return "".join(_mark(key, level, "question") for key, level in numbered)

    def _question_lists(self, variable: str, span: range) -> Iterator[tuple[str, int]]:
        """The lists that stand for the question's number in `span`, and down to which level."""
        for tag in self._printing(variable, "title", span):
            self._check_heading(tag, variable, span)
        titles = self._paragraphs(self._printing(variable, "title|link", span))
        content = self._paragraphs(self._printing(variable, "decision|block", span))
        content_at = max(map(self._at.__getitem__, content), default=-1)
        labelled = self._paragraphs(self._printing(variable, "label|number", span))
        for key, items in self._lists.items():
            if not (tops := _outermost(items, span)):
                continue
            top, once = tops[0], not any(self._nested(item, span, "for") for item in tops)
            titled = all(item.paragraph in titles for item in tops)
            leads = len(tops) == 1 and top.at < content_at and not self._is_lines(top)
            # "1) 3.1. Title" in a list of some of the questions counts that list.
            counts_itself = not content and top.paragraph in labelled
            if content and top.shows_outer_levels and not titled:
                if all(item.level >= top.level for item in items):
                    yield key, top.level - 1
            elif once and (titled or leads) and not counts_itself:
                yield key, top.level

    def _check_heading(self, title: Tag, variable: str, span: range) -> None:
        """Refuse a numbering that can't be made to show the question's number."""
        paragraph = title.holder("p")
        if paragraph in self._paragraphs(self._printing(variable, "label|number", span)):
            return
        titles = self._paragraphs(self._printing(variable, "title", span))
        shared = any(
            any(item.paragraph is paragraph and item.is_heading for item in tops)
            and any(item.paragraph not in titles for item in tops)
            for tops in (_outermost(items, span) for items in self._lists.values())
        )
        codes = "".join(text.text or "" for text in paragraph.iter(W + "instrText"))
        codes += " ".join(each.get(W + "instr", "") for each in paragraph.iter(W + "fldSimple"))
        # In the protocol's loop such a field does count the questions.
        counted = not span.start and not _COUNTING_FIELDS.isdisjoint(codes.upper().split())
        if counted or (shared and self._printing(variable, "decision|block", span)):
            raise TagError(
                message(
                    "template.same_heading_number",
                    "Word would give every question's heading the same number; remove its "
                    "numbering and write {{{{ question.label }}}}",
                ),
                title.near,
            )

    def _restarts(self, items: list[_ListItem], span: range, variable: str) -> bool:
        """Whether each turn prints a whole list, rather than adding to one."""
        tops = _outermost(items, span)
        if not tops or any(item.shows_outer_levels for item in tops):
            return False
        inner = [nested for item in tops for nested in self._nested(item, span, "for")]
        own = {item.paragraph for item in items}
        # With nothing between one turn's items and the next turn's, they read as one list.
        if not any(
            at in span and paragraph not in own and not any(at in each for each in inner)
            for paragraph, at in self._printed.items()
            if first(paragraph, W + "t") is not None
        ):
            return False
        whole = range(-1, len(self._at))
        begun_outside = any(not self._nested(item, whole, "for", "macro") for item in items)
        certain = any(not self._nested(item, span, "if") for item in tops)
        lines = any(map(self._is_lines, tops)) and self._printing(variable, "block", span)
        return bool(inner or lines or (len(tops) > 1 and certain and not begun_outside))

    def _span(self, pair: TagPair) -> range:
        """The paragraphs that start inside a block."""
        if pair.opener.place.content is not PlaceKind.TEXT:
            return range(0)
        start, end = (self._at[tag.holder("p")] for tag in pair)
        return range(start + 1, end + 1)

    def _nested(self, item: _ListItem, span: range, *keywords: str) -> list[range]:
        """The blocks of these kinds that are inside `span` and around the item."""
        spans = (self._span(pair) for pair in self._pairs if pair.keyword in keywords)
        return [s for s in spans if item.at in s and s != span and s.start >= span.start]

    def _printing(self, variable: str, attributes: str, span: range) -> list[Tag]:
        pattern = re.compile(rf"(?<![\w.]){variable}\.(?:{attributes})\b")
        found = (tag for tag in self._values if pattern.search(tag.code))
        return [tag for tag in found if self._at[tag.holder("p")] in span]

    def _is_lines(self, item: _ListItem) -> bool:
        """Whether a `{{p … }}` makes it into any number of items."""
        return item.paragraph in self._paragraphs([tag for tag in self._values if tag.scope])

    @staticmethod
    def _paragraphs(tags: list[Tag]) -> set[Element]:
        return {tag.holder("p") for tag in tags}


def _outermost(items: list[_ListItem], span: range) -> list[_ListItem]:
    inside = [item for item in items if item.at in span]
    level = min((item.level for item in inside), default=0)
    return [item for item in inside if item.level == level]


def _mark(key: str, level: int = 0, question: str = "") -> str:
    number = f' level="{level}" number="{{{{ {question}|as_number }}}}"' if question else ""
    return f'<{MARK} list="{key}"{number}/>'
