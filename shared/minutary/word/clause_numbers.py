"""Puts a prefix before the numbers of a body's clauses, so that 1 and 1.1 read 3.1 and 3.1.1."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice

from minutary.word.fields import Field, find_fields
from minutary.word.geometry import length_of
from minutary.word.namespaces import VAL, W
from minutary.word.numbering import LIST_IDENTITY, ListItem, Numbering, list_items
from minutary.word.outline import characters, units
from minutary.word.source import NOTE_KINDS, WordFile
from minutary.word.tree import Element, ancestor, child, ensure, integer, remove_all, value
from minutary.word.trimming import resume_numbers

_NUMBER = re.compile(r"\d+(?:\.\d+)*")
_FIRST_FIGURE = re.compile(r"[^%\d]*(?=%1|\d)")
"""What stands before the top level's number in a level's text, such as `§ ` or nothing."""
_CHARACTER_WIDTH = 100
_NUMBER_SWITCHES = {"\\n", "\\r", "\\w"}


@dataclass(frozen=True)
class Renumbered:
    numbers: dict[str, str]
    """Each clause's new number by its old one, with no full stop."""
    passed_over: list[str]
    """The first paragraph of each other list that might be taken for clauses."""
    typed: list[str]
    """The text of each paragraph and note, without what cross-reference fields show."""


def prefix_clauses(source: WordFile, prefix: str, end: int | None) -> Renumbered:
    """Renumbers the clauses among the first `end` items of the outline, and references to them."""
    source.unshare_numbering()
    allowed = {each for unit in islice(units(source.body), end) for each in unit.iter(W + "p")}
    candidates = [each for each in _numbered(source) if each.paragraph in allowed]
    lists = _clause_lists(candidates, source.numbering)
    clauses = [each for each in candidates if each.list_id in lists]
    if clauses and _number(clauses[0]).startswith(f"{prefix}."):
        return Renumbered({}, [], [])

    _set_others_apart(source, clauses)
    widening = _CHARACTER_WIDTH * (len(prefix) + 1)
    _prefix_levels(source.numbering, lists, prefix, widening)
    labels = {each.paragraph: each.label for each in _numbered(source)}
    changed = [each for each in clauses if labels[each.paragraph] != each.label]
    for each in changed:
        _widen(each.paragraph, widening)

    stories = [source.body, *_notes(source)]
    fields = [each for story in stories for each in find_fields(story) if _shows_a_number(each)]
    _update_references(fields, source.body, clauses, changed, prefix)
    shown = {text for each in fields for text in each.result}
    return Renumbered(
        numbers={_number(each): f"{prefix}.{_number(each)}" for each in changed},
        passed_over=[f"{e.label} {_text(e.paragraph)}" for e in _lookalikes(candidates, clauses)],
        typed=[_text(each, shown) for story in stories for each in story.iter(W + "p")],
    )


def _numbered(source: WordFile) -> list[ListItem]:
    return [each for each in list_items(source.body, source.numbering, source.styles) if each.label]


def _clause_lists(items: Sequence[ListItem], numbering: Numbering) -> set[int]:
    """The first list that counts in figures, and each that goes on from it.

    Authors often make 2.1 or the 3 after a table with a new list. One that begins at 1 again
    enumerates something inside a clause.
    """
    verdicts: dict[int, bool] = {}
    reached = 0
    for item in items:
        number = _number(item) if _begins_with_top_level(item, numbering) else ""
        top, _, deeper = number.partition(".")
        if item.list_id not in verdicts:
            in_text = ancestor(item.paragraph, W + "tc", W + "txbxContent") is None
            goes_on = top == str(reached if deeper else reached + 1)
            verdicts[item.list_id] = goes_on if reached else in_text and bool(top)
        if top and verdicts[item.list_id]:
            reached = int(top)
    return {list_id for list_id, is_clause in verdicts.items() if is_clause}


def _begins_with_top_level(item: ListItem, numbering: Numbering) -> bool:
    level = numbering.levels(item.list_id)[len(item.counts) - 1]
    before = _FIRST_FIGURE.match(value(level, "lvlText") or "")
    return before is not None and item.label[before.end() :][:1].isdecimal()


def _set_others_apart(source: WordFile, clauses: Sequence[ListItem]) -> None:
    """Gives a copy of the clauses' definition to paragraphs that share it, such as an annex's."""
    numbering, items = source.numbering, _numbered(source)
    definitions, paragraphs = {e.definition for e in clauses}, {e.paragraph for e in clauses}
    copies: dict[int, int] = {}
    for item in items:
        if item.definition in definitions and item.paragraph not in paragraphs:
            if item.list_id not in copies:
                copies[item.list_id] = _copy_list(numbering, item)
            named = ensure(item.paragraph, "pPr", "numPr")
            ensure(named, "ilvl").set(VAL, str(len(item.counts) - 1))
            ensure(named, "numId").set(VAL, str(copies[item.list_id]))
    if copies:
        resume_numbers(source, {each.paragraph: each.counts for each in items})


def _copy_list(numbering: Numbering, item: ListItem) -> int:
    definition, own = deepcopy(item.definition), deepcopy(numbering.lists[item.list_id])
    for each in (definition, own):
        remove_all(each.iter(*LIST_IDENTITY, W + "pStyle"))
    return numbering.add(own, definition)


def _prefix_levels(numbering: Numbering, lists: Iterable[int], prefix: str, widening: int) -> None:
    # A word joiner keeps Word from reading the prefix's `%1` as a counter.
    literal = prefix.replace("%", "%\u2060")
    for level in {level for each in lists for level in numbering.levels(each).values()}:
        text = value(level, "lvlText") or ""
        if value(level, "numFmt") != "bullet" and (before := _FIRST_FIGURE.match(text)):
            ensure(level, "lvlText").set(VAL, f"{before[0]}{literal}.{text[before.end() :]}")
            _widen(level, widening)


def _widen(holder: Element, widening: int) -> None:
    """Makes room for the longer number in a hanging indent."""
    indent = child(child(holder, W + "pPr"), W + "ind")
    sides = [side for side in ("left", "start") if indent is not None and indent.get(W + side)]
    if indent is not None and sides and length_of(indent, "hanging") > 0:
        for side in (*sides, "hanging"):
            indent.set(W + side, str(length_of(indent, side) + widening))


def _update_references(
    fields: Iterable[Field],
    body: Element,
    clauses: Sequence[ListItem],
    changed: Sequence[ListItem],
    prefix: str,
) -> None:
    """Word updates no field unasked, so a reference's saved result must be the new number."""
    targets = _bookmarked(body, {each.paragraph: each for each in clauses})
    renumbered = {each.paragraph for each in changed}
    for field in fields:
        name = next((word[0] for word in field.words[1:] if word[0][0] != "\\"), "")
        target, texts = targets.get(name.strip('"').lower()), field.result
        if target is None or not texts:
            continue
        shown = "".join(each.text or "" for each in texts)
        if target.paragraph in renumbered:
            if old := _NUMBER.search(shown):
                shown = f"{shown[: old.start()]}{prefix}.{_number(target)}{shown[old.end() :]}"
        elif re.match(rf"\d[\d.]*\s*{re.escape(target.label.rstrip('.'))}", shown):
            # A lettered clause, shown with the number of the one above it: 2(a).
            shown = f"{prefix}.{shown}"
        texts[0].text = shown
        remove_all(texts[1:])


def _bookmarked(body: Element, clauses: Mapping[Element, ListItem]) -> dict[str, ListItem]:
    """The clause in which each bookmark begins, by its name in lower case."""
    found = {}
    for start in body.iter(W + "bookmarkStart"):
        holder = ancestor(start, W + "p")
        paragraph = next(start.itersiblings(W + "p"), start) if holder is None else holder
        if paragraph in clauses:
            found[start.get(W + "name", "").lower()] = clauses[paragraph]
    return found


def _lookalikes(items: Sequence[ListItem], clauses: Sequence[ListItem]) -> list[ListItem]:
    """The first item of each other list outside tables that is numbered as the clauses were."""
    taken = {each.list_id for each in clauses}
    looks = {_NUMBER.sub("1", each.label) for each in clauses[:1] or items[:1]}
    found: dict[int, ListItem] = {}
    for item in items:
        in_table = bool(clauses) and ancestor(item.paragraph, W + "tc") is not None
        if item.list_id not in taken and not in_table and _NUMBER.sub("1", item.label) in looks:
            found.setdefault(item.list_id, item)
    return list(found.values())


def _notes(source: WordFile) -> Iterator[Element]:
    for kind in NOTE_KINDS:
        for reference in source.body.iter(f"{W}{kind}Reference"):
            if (note := source.notes(kind)[1].get(integer(reference.get(W + "id")))) is not None:
                yield note


def _shows_a_number(field: Field) -> bool:
    switches = {word[0].lower() for word in field.words}
    return field.keyword == "REF" and not switches.isdisjoint(_NUMBER_SWITCHES)


def _number(item: ListItem) -> str:
    found = _NUMBER.search(item.label)
    return found[0] if found else ""


def _text(paragraph: Element, hidden: Container[Element] = ()) -> str:
    return "".join("…" if each in hidden else text for each, text in characters(paragraph))
