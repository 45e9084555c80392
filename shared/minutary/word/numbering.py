"""Reads a file's lists, and computes the numbers that Word shows for them."""

import re
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from minutary.word.namespaces import VAL, W, tags
from minutary.word.stylesheet import Formats, ParagraphFormat, Stylesheet
from minutary.word.tree import Element, child, ensure, integer, value

LIST_IDENTITY = tags("nsid tmpl name styleLink numStyleLink")
"""A list style, a name or a gallery entry would tie a definition to another draft's."""
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_ALPHABETS = {"Letter": "abcdefghijklmnopqrstuvwxyz", "russian": "абвгдежзиклмнопрстуфхцчшщыэюя"}
_LARGEST_FORMATTED = 4000
_LEVEL_PROPERTIES = tags("start numFmt lvlText lvlRestart")
_COUNTER = re.compile(r"%([1-9])")
_MOST_REMEMBERED = 200

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class Numbering:
    def __init__(self, root: Element, styles: Stylesheet) -> None:
        self.root = root
        self.styles = styles
        self.lists = _by_id(root, "num", "numId")
        self._definitions = _by_id(root, "abstractNum", "abstractNumId")
        self._of_style = {value(each, "styleLink"): each for each in self._definitions.values()}
        self.bullets = _by_id(root, "numPicBullet", "numPicBulletId")

    def definition(self, list_id: int) -> Element | None:
        """A definition may only name a list style, which names the list that has the levels."""
        own = self._own_definition(list_id)
        if link := value(own, "numStyleLink"):
            style = self.styles.find(link, "none")
            target = value(child(child(style, W + "pPr"), W + "numPr"), "numId")
            found = self._own_definition(integer(target))
            return self._of_style.get(link, own) if found is None or found is own else found
        return own

    def levels(self, list_id: int) -> dict[int, Element]:
        definition = self.definition(list_id)
        if definition is None:
            return {}
        defined = (*definition.iter(W + "lvl"), *self.lists[list_id].iter(W + "lvl"))
        return {integer(level.get(W + "ilvl")): level for level in defined}

    def restarts(self, list_id: int) -> dict[int, Element]:
        """The `startOverride` of each level that has one."""
        return {
            integer(override.get(W + "ilvl")): start
            for override in self.lists[list_id].iterchildren(W + "lvlOverride")
            for start in override.iterchildren(W + "startOverride")
        }

    def add(self, new_list: Element, definition: Element | None = None) -> int:
        """Gives a list an id, and with `definition`, levels that no other list has."""
        if definition is not None:
            self._definitions[number := max(self._definitions) + 1] = definition
            ensure(new_list, "abstractNumId").set(VAL, str(number))
        self.lists[list_id := max(self.lists) + 1] = new_list
        return list_id

    def _own_definition(self, list_id: int) -> Element | None:
        found = value(self.lists.get(list_id), "abstractNumId") if list_id else None
        return self._definitions.get(integer(found, -1))


class SharedNumbering(Numbering):
    """Shared between drafts that have the same lists and styles, so nothing changes it."""

    def __init__(self, root: Element, styles: Stylesheet) -> None:
        super().__init__(root, styles)
        self.results: dict[tuple[object, ...], Any] = {}


def once_if_shared(
    work_out: Callable[[Numbering, *Arguments], Result],
) -> Callable[[Numbering, *Arguments], Result]:
    """Keeps a function's results with a shared numbering, for the next draft that has it."""

    @wraps(work_out)
    def remembering(numbering: Numbering, *arguments: *Arguments) -> Result:
        if not isinstance(numbering, SharedNumbering):
            return work_out(numbering, *arguments)
        if len(numbering.results) > _MOST_REMEMBERED:
            numbering.results = {}
        key, results = (work_out, *arguments), numbering.results
        if key not in results:
            results[key] = work_out(numbering, *arguments)
        result: Result = results[key]
        return result

    return remembering


class _Level(NamedTuple):
    start: int = 0
    form: str = ""
    text: str = ""
    restart: str | None = None
    in_figures: bool = False
    """Whether it shows the levels above it in figures, whatever their own form."""


_UNDEFINED = _Level()


class ListItem(NamedTuple):
    paragraph: Element
    list_id: int
    definition: Element
    counts: tuple[int, ...]
    """The count at each level, down to the paragraph's own."""
    restarted: tuple[int, ...]
    """The levels at which the list's restart takes effect here. Each does so once."""
    levels: dict[int, _Level]

    @property
    def label(self) -> str:
        """The number that Word shows; empty for a bullet."""
        own = self.levels[len(self.counts) - 1]
        if own.form == "bullet":
            return ""
        pieces = _COUNTER.split(own.text)
        pieces[1::2] = [self._spelt(int(each) - 1, own.in_figures) for each in pieces[1::2]]
        return "".join(pieces)

    def _spelt(self, level: int, in_figures: bool) -> str:
        form = "" if in_figures else self.levels.get(level, _UNDEFINED).form
        return format_number(self.counts[level], form) if level < len(self.counts) else ""


def list_items(body: Element, numbering: Numbering, styles: Stylesheet) -> Iterator[ListItem]:
    return numbered(styles.formats(body), numbering)


def in_lists(
    paragraphs: Formats, numbering: Numbering
) -> Iterator[tuple[Element, ParagraphFormat, Element]]:
    """Each paragraph that is at a level which its list has, with the list's definition."""
    lists = {
        list_id: (definition, _levels(numbering, list_id))
        for list_id in {each.list_id for each in paragraphs.values()}
        if list_id and (definition := numbering.definition(list_id)) is not None
    }
    for paragraph, own in paragraphs.items():
        if own.list_id in lists:
            definition, levels = lists[own.list_id]
            if own.depth in levels and 0 <= own.depth < 9:
                yield paragraph, own, definition


def numbered(paragraphs: Formats, numbering: Numbering) -> Iterator[ListItem]:
    """Numbers every item. Lists that share a definition count together, unless one restarts."""
    counters: dict[Element, dict[int, int]] = {}
    begun: set[tuple[int, int]] = set()
    lists: dict[int, tuple[dict[int, _Level], dict[int, Element]]] = {}
    for paragraph, own, definition in in_lists(paragraphs, numbering):
        list_id, depth = own.list_id, own.depth
        if list_id not in lists:
            lists[list_id] = _levels(numbering, list_id), numbering.restarts(list_id)
        levels, restarts = lists[list_id]
        counts = counters.setdefault(definition, {})
        restarted = []
        for level in range(depth + 1):
            fresh = level == depth or level not in counts
            if fresh and level in restarts and (list_id, level) not in begun:
                counts[level] = integer(restarts[level].get(VAL))
                begun.add((list_id, level))
                restarted.append(level)
            elif fresh:
                counts[level] = counts.get(level, levels.get(level, _UNDEFINED).start - 1) + 1
        for deeper in [level for level in counts if level > depth]:
            if depth < integer(levels.get(deeper, _UNDEFINED).restart, deeper):
                del counts[deeper]
        shown = tuple(map(counts.__getitem__, range(depth + 1)))
        yield ListItem(paragraph, list_id, definition, shown, tuple(restarted), levels)


@once_if_shared
def _levels(numbering: Numbering, list_id: int) -> dict[int, _Level]:
    return {depth: _level(each) for depth, each in numbering.levels(list_id).items()}


def _level(level: Element) -> _Level:
    given = {each.tag: each.get(VAL) for each in level.iterchildren(reversed=True)}
    start, form, text, restart = map(given.get, _LEVEL_PROPERTIES)
    return _Level(integer(start), form or "", text or "", restart, W + "isLgl" in given)


def format_number(number: int, form: str) -> str:
    text = "" if form == "none" else f"{number:02}" if form == "decimalZero" else str(number)
    if form == "decimal" or not 0 < number < _LARGEST_FORMATTED:
        return text
    if form.endswith("Roman"):
        text = ""
        for letters, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            text += letters * times
    for name, alphabet in _ALPHABETS.items():
        if name in form:
            times, at = divmod(number - 1, len(alphabet))
            text = alphabet[at] * (times + 1)
    return text.upper() if "upper" in form.lower() else text


def _by_id(root: Element, tag: str, attribute: str) -> dict[int, Element]:
    return {integer(each.get(W + attribute), -2): each for each in root.iterchildren(W + tag)}
