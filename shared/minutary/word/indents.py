"""Fits a paragraph's indents and tab stops to a narrower column."""

from copy import deepcopy

from minutary.word.geometry import Room, length_of
from minutary.word.namespaces import VAL, W
from minutary.word.numbering import Numbering, once_if_shared
from minutary.word.source import WordFile
from minutary.word.stylesheet import Formats, ParagraphFormat, Stylesheet
from minutary.word.tree import Element, child, ensure, place, value

_SPELLINGS = {"start": "left", "end": "right"}
_SMALL = 2268
"""Indents and tab stops up to 4 cm fit wherever a draft can go."""
_FARTHEST_IN_MARGIN = 1134
_SAME_WIDTH = 1.02


def inline_indents(paragraphs: Formats, source: WordFile) -> None:
    """Copy far indents and tab stops from styles and lists to paragraphs, to be fitted there."""
    far: dict[ParagraphFormat, list[Element]] = {}
    for paragraph, own in paragraphs.items():
        if own not in far:
            far[own] = (
                _far_in_list(source.numbering, own) if own.list_id else _far(source.styles, own)
            )
        if far[own]:
            _inline(paragraph, far[own])


@once_if_shared
def _far_in_list(numbering: Numbering, own: ParagraphFormat) -> list[Element]:
    level = numbering.levels(own.list_id).get(own.depth)
    return _far(numbering.styles, own, child(level, W + "pPr"))


def _far(styles: Stylesheet, own: ParagraphFormat, level: Element | None = None) -> list[Element]:
    """The properties that a paragraph inherits, if they have a far indent or tab stop."""
    layers = list(styles.style_layers(own.style_id))
    if level is not None:
        # A list's indent lies just under the layer that names the list.
        naming = [at for at, e in enumerate(layers) if value(child(e, W + "numPr"), "numId")]
        layers.insert(naming[-1] if naming and not own.names_list else len(layers), level)
    far = max(_stops(layers), default=0) > _SMALL or _is_far(_indents(layers))
    return layers if far else []


def _inline(paragraph: Element, inherited: list[Element]) -> None:
    own = ensure(paragraph, "pPr")
    if _is_far(indents := _indents([*inherited, own])):
        _set_indents(own, indents)
    if _has_tabs(paragraph):
        given = {length_of(each, "pos") for each in own.iterfind(f"{W}tabs/{W}tab")}
        if stops := [e for position, e in _stops(inherited).items() if position not in given]:
            _set_stops(own, [*own.iterfind(f"{W}tabs/{W}tab"), *map(deepcopy, stops)])


def width_needed(element: Element, width: int) -> float:
    """The narrowest column in which an `ind` or a `tabs` from one this wide needs no change."""
    if element.tag == W + "tabs":
        farthest = max((length_of(each, "pos") for each in element), default=0)
        return max(farthest, width / _SAME_WIDTH) if farthest > _SMALL else farthest
    start, end = _reach(_indents_in(element))
    return float("inf") if min(start[0], end) < 0 else (start[1] + end) * 4 / 3


def total_indent(paragraph: Element, *, first_line: bool) -> int:
    """How much of the column's width a paragraph's own indents take."""
    indents = _indents(paragraph.findall(W + "pPr"))
    return sum(amount for side, amount in indents.items() if first_line or side != "firstLine")


def fit_indents(paragraph: Element, room: Room, former_width: int) -> None:
    if (own := child(paragraph, W + "pPr")) is None:
        return
    indents = _indents([own])
    if (fitted := _fitted(indents, room, former_width)) != indents:
        _set_indents(own, fitted)
    if child(own, W + "tabs") is not None and _has_tabs(paragraph):
        _fit_stops(own, room.width, former_width)


def _fitted(indents: dict[str, int], room: Room, former_width: int) -> dict[str, int]:
    (nearest, farthest), right = _reach(indents)
    fitted = dict(indents)
    if nearest < -room.spare_left:
        fitted["left"] = indents.get("left", 0) - nearest - room.spare_left
    if right < -room.spare_right:
        fitted["right"] = 0
    # Text keeps at least a quarter of the column, or else the share that it had.
    if (farthest + right) * 4 > room.width * 3 and former_width > room.width * _SAME_WIDTH:
        return {side: amount * room.width // former_width for side, amount in fitted.items()}
    return fitted


def _fit_stops(own: Element, width: int, former_width: int) -> None:
    """Stops that were far off the draft's own page are leftovers that no tab reaches."""
    stops = _stops([own])
    reached = [position for position in stops if position <= former_width + _FARTHEST_IN_MARGIN]
    farthest = max(reached, default=0)
    if farthest <= width and (farthest <= _SMALL or former_width <= width * _SAME_WIDTH):
        return
    factor = width / max(farthest, former_width)
    fixed = min(max(_SMALL // 2, _indents([own]).get("left", 0)), width // 2)
    placed = {length_of(each, "pos"): each for each in own.iterfind(f"{W}tabs/{W}tab")}
    for position in sorted(each for each in stops if each > fixed):
        # The style may have a stop in the old place too.
        cleared = {VAL: "clear", W + "pos": str(position)}
        placed[position] = own.makeelement(W + "tab", cleared)
        placed[moved := max(int(position * factor), fixed + 1)] = stops[position]
        stops[position].set(W + "pos", str(moved))
    _set_stops(own, list(placed.values()))


def _has_tabs(paragraph: Element) -> bool:
    return paragraph.find(f".//{W}r/{W}tab") is not None


def _stops(layers: list[Element]) -> dict[int, Element]:
    lists = (each for layer in layers for each in layer.iterchildren(W + "tabs"))
    found = (each for stops in lists for each in stops.iterchildren(W + "tab"))
    stops = {length_of(each, "pos"): each for each in found}
    return {position: each for position, each in stops.items() if each.get(VAL) != "clear"}


def _set_stops(own: Element, stops: list[Element]) -> None:
    holder = own.makeelement(W + "tabs")
    holder.extend(sorted(stops, key=lambda each: length_of(each, "pos")))
    place(own, holder)


def _indents(layers: list[Element]) -> dict[str, int]:
    """`left`, `right` and `firstLine`, as far as they are set. A hanging indent is negative."""
    found = (each for layer in layers for each in layer.iterchildren(W + "ind"))
    return {side: amount for each in found for side, amount in _indents_in(each).items()}


def _indents_in(element: Element) -> dict[str, int]:
    indents = {
        _SPELLINGS.get(name, name): length_of(element, name)
        for name in ("start", "end", "left", "right", "firstLine")
        if W + name in element.attrib
    }
    if hanging := length_of(element, "hanging"):
        indents["firstLine"] = -hanging
    return indents


def _set_indents(own: Element, indents: dict[str, int]) -> None:
    element = place(own, own.makeelement(W + "ind"))
    for side, amount in indents.items():
        hangs = side == "firstLine" and amount < 0
        element.set(W + ("hanging" if hangs else side), str(-amount if hangs else amount))


def _reach(indents: dict[str, int]) -> tuple[list[int], int]:
    """Where the nearest and the farthest of the lines start, and the right indent."""
    left = indents.get("left", 0)
    return sorted((left, left + indents.get("firstLine", 0))), indents.get("right", 0)


def _is_far(indents: dict[str, int]) -> bool:
    (nearest, farthest), right = _reach(indents)
    return min(nearest, right) < 0 or farthest + right > _SMALL
