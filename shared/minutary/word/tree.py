"""Reads and edits WordprocessingML trees, keeping the order that the schema demands."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from lxml import etree

from minutary.word.namespaces import URIS, VAL, W14, W, tags

Element = etree._Element

_ORDERS = {
    W + "p": tags("pPr"),
    W + "r": tags("rPr"),
    W + "tc": tags("tcPr"),
    W + "tblPr": tags(
        """tblStyle tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize tblW jc"""
    ),
    W + "numPr": tags("ilvl numId"),
    W + "lvl": tags("start"),
    W + "lvlOverride": tags("startOverride"),
    W + "style": tags("pPr rPr"),
    W + "tcPr": tags("cnfStyle tcW gridSpan hMerge vMerge"),
    W + "pPr": tags(
        """pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers
        pBdr shd tabs suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE
        autoSpaceDN bidi adjustRightInd snapToGrid spacing ind contextualSpacing mirrorIndents
        suppressOverlap jc textDirection textAlignment textboxTightWrap outlineLvl divId cnfStyle
        rPr sectPr"""
    ),
    W + "rPr": tags(
        """rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint
        noProof snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect
        bdr shd fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath"""
    )
    + tags(
        """glow shadow reflection textOutline textFill scene3d props3d ligatures numForm numSpacing
        stylisticSets cntxtAlts""",
        W14,
    ),
    W + "sectPr": tags(
        """headerReference footerReference footnotePr endnotePr type pgSz pgMar paperSrc pgBorders
        lnNumType pgNumType cols"""
    ),
}
_RANKS = {parent: {tag: at for at, tag in enumerate(order)} for parent, order in _ORDERS.items()}
_LAST = 1000
OFF = ("0", "false", "off")


def child(parent: Element | None, tag: str) -> Element | None:
    """Like `find`, at a fraction of its cost. Most of what is looked for comes first."""
    if parent is None:
        return None
    try:
        leading = parent[0]
    except IndexError:
        return None
    return leading if leading.tag == tag else next(parent.iterchildren(tag), None)


def value(parent: Element | None, name: str) -> str | None:
    """The `w:val` of the child called `w:name`."""
    found = child(parent, W + name)
    return None if found is None else found.get(VAL)


def integer(text: str | None, default: int = 0) -> int:
    """Google Docs writes 240 as 240.0, and generated files write anything."""
    try:
        return round(float(text or ""))
    except (ValueError, OverflowError):
        return default


def last(layers: Sequence[Element], name: str) -> Element | None:
    """The property that wins among layers of properties, of which later ones outrank earlier."""
    found = (child(layer, W + name) for layer in reversed(layers))
    return next((each for each in found if each is not None), None)


def last_value(layers: Sequence[Element], name: str, attribute: str = "val") -> str | None:
    found = (each for layer in reversed(layers) for each in layer.iterchildren(W + name))
    return next(filter(None, (each.get(W + attribute) for each in found)), None)


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get(VAL) not in OFF


def place(parent: Element, new: Element) -> Element:
    """Add `new` where the schema wants it, in place of any child of its name."""
    if (old := child(parent, str(new.tag))) is not None:
        parent.replace(old, new)
        return new
    ranks = _RANKS.get(str(parent.tag), {})
    rank = ranks.get(str(new.tag), _LAST)
    for other in parent:
        if ranks.get(str(other.tag), _LAST) > rank:
            other.addprevious(new)
            return new
    parent.append(new)
    return new


def ensure(parent: Element, *path: str) -> Element:
    """The descendant at a path of `w:` names, made if it is not there."""
    for name in path:
        found = child(parent, W + name)
        parent = place(parent, parent.makeelement(W + name)) if found is None else found
    return parent


def ensure_first(parent: Element, tag: str) -> Element:
    """Like `ensure` for a child that goes first, at a fraction of its cost."""
    if (found := child(parent, tag)) is not None:
        return found
    parent.insert(0, made := etree.SubElement(parent, tag))
    return made


def remove(element: Element | None) -> None:
    if element is not None and (parent := element.getparent()) is not None:
        parent.remove(element)


def remove_all(elements: Iterable[Element]) -> None:
    for element in list(elements):
        remove(element)


def unwrap(wrapper: Element, content: Element | None = None) -> None:
    """Put the children of `content`, or else the wrapper's own, in the wrapper's place."""
    if wrapper.getparent() is not None:
        for inner in list(wrapper if content is None else content):
            wrapper.addprevious(inner)
        remove(wrapper)


def ancestor(element: Element, *names: str) -> Element | None:
    return next(element.iterancestors(*names), None)


def attribute_finder(*names: str) -> Callable[[Element], list[Any]]:
    """Finds attributes such as `r:*` under a root. An XPath union would take quadratic time."""
    prefixes = {prefix: URIS[prefix] for prefix in (name.partition(":")[0] for name in names)}
    paths = [etree.XPath(f"descendant-or-self::*/@{name}", namespaces=prefixes) for name in names]
    return lambda root: [each for path in paths for each in path(root)]


def first(root: Element, *names: str) -> Element | None:
    return next(root.iter(*names), None)
