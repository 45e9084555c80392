"""Cuts a body down to some items of its outline, without changing what is left."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import islice, pairwise

from lxml import etree

from minutary.word.namespaces import VAL, M, W, tags
from minutary.word.numbering import ListItem, Numbering, list_items
from minutary.word.outline import OBJECTS, characters, units
from minutary.word.source import WordFile
from minutary.word.tree import Element, child, ensure, first, integer, remove, remove_all, value

_CONTENT = (W + "t", M + "t", *OBJECTS)
_PROPERTIES = tags("tblPr tblGrid sdtPr sdtEndPr sectPr")


def marked(body: Element, name: str) -> range | None:
    """The items that a bookmark covers, or else a content control with that tag or title."""
    for start, end in _bounds(body, name.lower()):
        places = {unit: at for at, unit in enumerate(units(body))}
        covered = [_place_of(each, places) for each in _content_between(body, start, end)]
        if found := [at for at in covered if at is not None]:
            return range(found[0], found[-1] + 1)
    return None


def _bounds(body: Element, name: str) -> Iterator[tuple[Element, Element]]:
    """Word keeps only the first bookmark of a name."""
    for start in body.iter(W + "bookmarkStart"):
        if start.get(W + "name", "").lower() == name:
            ends = (
                e for e in body.iter(W + "bookmarkEnd") if e.get(W + "id") == start.get(W + "id")
            )
            yield from ((start, end) for end in islice(ends, 1))
            break
    for control in body.iter(W + "sdt"):
        properties = child(control, W + "sdtPr")
        if name in (
            (value(properties, key) or "").strip().lower() for key in ("tag", "alias")
        ) and (first(control, *_CONTENT) is not None):
            yield control, list(control.iter())[-1]
            break


def _content_between(body: Element, start: Element, end: Element) -> Iterator[Element]:
    """A range that ends where a paragraph starts doesn't take that paragraph."""
    inside = False
    for each in body.iter():
        inside = inside or each is start
        if inside and each.tag in _CONTENT:
            yield each
        if each is end:
            return


def _place_of(element: Element, places: dict[Element, int]) -> int | None:
    return next((places[e] for e in (element, *element.iterancestors()) if e in places), None)


def keep(source: WordFile, wanted: Iterable[int]) -> None:
    """Remove every item of the outline but these."""
    source.unshare_numbering()
    body = source.body
    everything = list(units(body))
    places = sorted({at for at in wanted if 0 <= at < len(everything)})
    kept = [everything[at] for at in places]
    if not kept:
        del body[:]
        return
    gaps = [(above, below) for above, below in pairwise(places) if below > above + 1]
    shown = {
        item.paragraph: item.counts for item in list_items(body, source.numbering, source.styles)
    }
    if places[0] > 0 or gaps:
        _keep_numbers(source, {each for unit in kept for each in unit.iter(W + "p")})
    # The last section is described by the first break at or after its end.
    later = (s for unit in everything[places[-1] :] for s in unit.iter(W + "sectPr"))
    if (section := next(later, None)) is not None:
        remove_all(body.iterchildren(W + "sectPr"))
        body.append(section)
    _remove_beside(kept[0], body, preceding=True)
    _remove_beside(kept[-1], body, preceding=False)
    _restart_merges(kept[0])
    for above, below in gaps:
        _close_gap(everything[above], everything[above + 1 : below], everything[below], body)
    if gaps:
        resume_numbers(source, shown)


def remove_start(body: Element, item: int, length: int) -> None:
    """Remove the first `length` characters of a paragraph of the outline."""
    for element, text in list(characters(list(units(body))[item])):
        if length >= len(text):
            remove(element)
        elif length > 0:
            element.text = text[length:]
        length -= len(text)


def _close_gap(above: Element, gap: list[Element], below: Element, body: Element) -> None:
    """What is above keeps its own pages, and two tables stay two."""
    sections = [section for unit in gap for section in unit.iterfind(f"{W}pPr/{W}sectPr")]
    ends_section = bool(sections) and first(above, W + "sectPr") is None
    upper, lower = _outermost(above, body), _outermost(below, body)
    if upper is not lower and (ends_section or above.tag == below.tag == W + "tr"):
        separator = body.makeelement(W + "p")
        if ends_section:
            ensure(separator, "pPr").append(sections[0])
        upper.addnext(separator)
    for unit in gap:
        holders = [each for each in unit.iterancestors() if each.tag in tags("tbl sdt")]
        remove(unit)
        remove_all(each for each in holders if first(each, W + "p", *OBJECTS) is None)
    _restart_merges(below)


def _outermost(unit: Element, body: Element) -> Element:
    return next(each for each in (unit, *unit.iterancestors()) if each.getparent() is body)


def _restart_merges(unit: Element) -> None:
    for merge in unit.iterfind(f"{W}tc/{W}tcPr/{W}vMerge"):
        merge.set(VAL, "restart")


def _remove_beside(unit: Element, body: Element, preceding: bool) -> None:
    """Bookmarks that touch the range stay: what is kept may refer to them."""
    for holder in (unit, *unit.iterancestors()):
        if holder is body:
            return
        touching = True
        for each in list(holder.itersiblings(preceding=preceding)):
            touching = touching and each.tag in tags("bookmarkStart bookmarkEnd")
            if not touching and each.tag not in _PROPERTIES:
                remove(each)


def _keep_numbers(source: WordFile, kept: set[Element]) -> None:
    """Make each list start where the part that is cut off has left it."""
    numbering = source.numbering
    begun: set[Element] = set()
    used: set[tuple[int, int]] = set()
    openers: dict[Element, ListItem] = {}
    for item in list_items(source.body, numbering, source.styles):
        if item.paragraph in kept:
            openers.setdefault(item.definition, item)
        elif item.definition not in openers:
            begun.add(item.definition)
            used |= {(item.list_id, level) for level in item.restarted}
    for list_id, level in used:
        remove(numbering.restarts(list_id).get(level))
    for definition, opener in openers.items():
        if definition in begun:
            _start_at(opener, numbering)


def resume_numbers(source: WordFile, shown: dict[Element, tuple[int, ...]]) -> None:
    """Restarts lists wherever an item no longer has the counts that it has in `shown`."""
    resumed: set[Element] = set()
    while True:
        items = list_items(source.body, source.numbering, source.styles)
        moved = (i for i in items if shown.get(i.paragraph, i.counts) != i.counts)
        item = next((each for each in moved if each.paragraph not in resumed), None)
        if item is None:
            return
        resumed.add(item.paragraph)
        _restart(item, dict(enumerate(shown[item.paragraph])), source.numbering)


def _start_at(item: ListItem, numbering: Numbering) -> None:
    levels = numbering.levels(item.list_id)
    top, *deeper = item.counts
    if 0 in levels:
        ensure(levels[0], "start").set(VAL, str(top))
    # A deeper level goes back to its usual start later, so only this one item may differ.
    starts = {
        level: shown
        for level, shown in enumerate(deeper, 1)
        if shown != integer(value(levels.get(level), "start"))
    }
    restarts = numbering.restarts(item.list_id)
    if starts or restarts:
        remove_all(restarts[level] for level in item.restarted)
        _restart(item, starts, numbering)


def _restart(item: ListItem, starts: dict[int, int], numbering: Numbering) -> None:
    named = ensure(item.paragraph, "pPr", "numPr")
    ensure(named, "ilvl").set(VAL, str(len(item.counts) - 1))
    ensure(named, "numId").set(VAL, str(_restarted(item.list_id, starts, numbering)))


def _restarted(list_id: int, starts: dict[int, int], numbering: Numbering) -> int:
    """A new list like this one, with these restarts in place of its own."""
    copy = deepcopy(numbering.lists[list_id])
    remove_all(copy.iter(W + "startOverride"))
    overrides = {integer(e.get(W + "ilvl")): e for e in copy.iterchildren(W + "lvlOverride")}
    for level, start in starts.items():
        if level not in overrides:
            overrides[level] = etree.SubElement(copy, W + "lvlOverride", {W + "ilvl": str(level)})
        ensure(overrides[level], "startOverride").set(VAL, str(start))
    return numbering.add(copy)
