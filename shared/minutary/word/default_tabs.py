"""Fits lines that are laid out by pressing Tab many times, with no tab stops of their own.

On a narrower page such a line wraps, and the figure at its end breaks in two. Where its tabs land
is estimated without laying the text out.
"""

from minutary.word.geometry import length_of
from minutary.word.namespaces import VAL, W
from minutary.word.paragraphs import inside
from minutary.word.tree import Element, child, ensure

_STEP = 714
"""Between Word's two usual default stops, half an inch and 1.25 cm."""
_LETTER = 150
"""As in 14-point print. Too wide a guess only moves the line's end further in."""
_FEWEST_TABS = 4
_MOST_TABS = 64
"""Word holds no more stops in a paragraph."""
_MARGIN_OF_ERROR = 1.25


def width_needed(paragraph: Element, width: int) -> int:
    """Estimates the line's length, or returns 0 if it is not laid out by default tabs."""
    _, end = _layout(paragraph)
    return min(end, width) if end <= width * _MARGIN_OF_ERROR else 0


def fit_default_tabs(paragraph: Element, width: int, former_width: int) -> None:
    """Give the line stops of its own, which bring its end within the column."""
    if width_needed(paragraph, former_width) <= width:
        return
    positions, end = _layout(paragraph)
    factor = (positions[-1] - (end - width)) / positions[-1]
    if factor > 0:
        stops = ensure(paragraph, "pPr", "tabs")
        for position in positions:
            placed = {VAL: "left", W + "pos": str(int(position * factor))}
            stops.append(stops.makeelement(W + "tab", placed))


def _layout(paragraph: Element) -> tuple[list[int], int]:
    """Returns where each tab lands, and where the line ends."""
    own = child(paragraph, W + "pPr")
    count = len(paragraph.findall(f"{W}r/{W}tab"))
    if not _FEWEST_TABS <= count <= _MOST_TABS or child(own, W + "tabs") is not None:
        return [], 0
    indent = child(own, W + "ind")
    positions, end = [], max(length_of(indent, "left") + length_of(indent, "firstLine"), 0)
    for piece in (each for run in inside(paragraph, W + "r") for each in run):
        if piece.tag == W + "br":
            return [], 0
        if piece.tag == W + "t":
            end += len(piece.text or "") * _LETTER
        elif piece.tag == W + "tab":
            positions.append(end := (end // _STEP + 1) * _STEP)
    return positions, end
