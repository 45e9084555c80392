"""Finds the lists whose definitions drafts can share, since Word holds only so many.

Bullets count nothing, so equal bulleted lists become one list. A numbered list must stay a list of
its own, but can restart a definition that an earlier draft has finished with.
"""

from collections import defaultdict
from copy import deepcopy

from minutary.word.fragment import SharedList
from minutary.word.look import apply_look_to_numbers
from minutary.word.namespaces import W, tags
from minutary.word.numbering import LIST_IDENTITY, Numbering, in_lists, once_if_shared
from minutary.word.parsing import Namespaces
from minutary.word.source import WordFile
from minutary.word.stylesheet import Formats
from minutary.word.tree import Element, first, integer, remove_all, value

_TIES = tags("pStyle rStyle lvlPicBulletId numPr lvlRestart")


def restartable_lists(
    body: Element, notes: list[Element], formats: Formats, source: WordFile
) -> set[int]:
    """Returns the lists that begin afresh when only their top level is restarted."""
    if first(body, W + "numId") is None or any(first(e, W + "numId") is not None for e in notes):
        return set()
    lists: defaultdict[Element, set[int]] = defaultdict(set)
    unfit = set()
    boxed = {each for box in body.iter(W + "txbxContent") for each in box.iter(W + "p")}
    for paragraph, own, definition in in_lists(formats, source.numbering):
        if paragraph in boxed or not (definition in lists or _can_open(paragraph, own.depth)):
            unfit.add(definition)
        lists[definition].add(own.list_id)
    alone = (ids for each, ids in lists.items() if len(ids) == 1 and each not in unfit)
    return {list_id for ids in alone for list_id in ids}


def _can_open(item: Element, depth: int) -> bool:
    """A reader may skip an empty item, and the restart with it."""
    return depth == 0 and first(item, W + "t") is not None


@once_if_shared
def as_shared(
    numbering: Numbering, list_id: int, restartable: bool, restyled: bool
) -> tuple[SharedList, Namespaces] | None:
    """Returns a list and the namespaces that it needs, if its definition can be shared."""
    if (definition := _shareable(numbering, list_id, restartable)) is None:
        return None
    numbering.styles.theme.resolve(definition)
    if restyled:
        apply_look_to_numbers(definition)
    levels, namespaces = definition.iterchildren(W + "lvl"), Namespaces()
    top = next((each for each in levels if not integer(each.get(W + "ilvl"))), None)
    start = None if _is_bulleted(definition) else integer(value(top, "start"))
    return SharedList(namespaces.content(definition), start), namespaces


def _shareable(numbering: Numbering, list_id: int, restartable: bool) -> Element | None:
    """Returns a copy of a list's definition without its file's ids, if it can be shared."""
    definition = numbering.definition(list_id)
    if definition is None or first(numbering.lists[list_id], W + "lvlOverride") is not None:
        return None
    bulleted = _is_bulleted(definition)
    if not bulleted and not restartable:
        return None
    copy = deepcopy(definition)
    remove_all(copy.iterchildren(*LIST_IDENTITY))
    for level in copy.iterchildren(W + "lvl"):
        level.attrib.pop(W + "tplc", None)
        if bulleted and not integer(level.get(W + "ilvl")):
            # A style that names a list gets its top level without this link back.
            remove_all(level.iterchildren(W + "pStyle"))
    return copy if first(copy, *_TIES) is None else None


def _is_bulleted(definition: Element) -> bool:
    return all(value(each, "numFmt") == "bullet" for each in definition.iterchildren(W + "lvl"))
