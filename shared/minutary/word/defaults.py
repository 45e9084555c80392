"""Folds a draft's document defaults into its root styles: a package has only one set."""

from copy import deepcopy

from lxml import etree

from minutary.word.fragment import Style
from minutary.word.namespaces import URIS, VAL, W14, W, tags
from minutary.word.parsing import Namespaces, parse
from minutary.word.placeholders import seal, unseal
from minutary.word.tree import Element, child, ensure, place

_FONT = "Times New Roman"
_BORDERS = "".join(f'<{at} w:val="nil"/>' for at in ("top", "left", "bottom", "right", "between"))
# What Word assumes where a file says nothing. Any other property is a switch that is off.
_NEUTRAL = parse(
    f"""<style xmlns="{URIS["w"]}" xmlns:w="{URIS["w"]}" xmlns:w14="{URIS["w14"]}"><pPr>
    <widowControl/><kinsoku/><wordWrap/><overflowPunct/><autoSpaceDE/><autoSpaceDN/>
    <adjustRightInd/><snapToGrid/><pBdr>{_BORDERS}</pBdr><shd w:val="nil"/>
    <spacing w:before="0" w:after="0" w:line="240" w:lineRule="auto" w:beforeLines="0"
        w:afterLines="0" w:beforeAutospacing="0" w:afterAutospacing="0"/>
    <ind w:left="0" w:right="0" w:start="0" w:end="0" w:firstLine="0" w:firstLineChars="0"/>
    <jc w:val="left"/><textAlignment w:val="auto"/><outlineLvl w:val="9"/>
    </pPr><rPr>
    <rFonts w:ascii="{_FONT}" w:hAnsi="{_FONT}" w:eastAsia="{_FONT}" w:cs="{_FONT}"/>
    <snapToGrid/><color w:val="auto"/><spacing w:val="0"/><w w:val="100"/><kern w:val="0"/>
    <position w:val="0"/><sz w:val="20"/><szCs w:val="20"/><u w:val="none"/>
    <effect w:val="none"/><bdr w:val="nil"/><shd w:val="nil"/><vertAlign w:val="baseline"/>
    <em w:val="none"/><w14:ligatures w14:val="none"/>
    </rPr></style>""".encode()
)
_SWITCHES = tags(
    """keepNext keepLines pageBreakBefore suppressLineNumbers suppressAutoHyphens topLinePunct bidi
    contextualSpacing mirrorIndents suppressOverlap b bCs i iCs caps smallCaps strike dstrike
    outline shadow emboss imprint noProof vanish webHidden rtl cs"""
)
# Each attribute of these is inherited by itself.
_BY_ATTRIBUTE = (*tags("rFonts spacing ind lang"), W14 + "ligatures")
_FIRST_LINE = tags("firstLine hanging")
_SIDES = {W + "left": W + "start", W + "right": W + "end"}
_SIDES |= {new: old for old, new in _SIDES.items()}


def fold_defaults(style: Style, own: bytes, host: bytes, namespaces: Namespaces) -> bytes:
    """Rewrites a root style to look the same over the `host` defaults as over its `own`.

    A table style outranks the defaults but not a paragraph style. So what a table style has a say
    in is folded into that style, and left out of the styles of the paragraphs in the table.
    """
    holder = namespaces.element("w:style", unseal(style.definition))
    own_defaults, host_defaults = (namespaces.element("w:style", each) for each in (own, host))
    for group in ("pPr", "rPr"):
        for wanted in _differences(own_defaults, host_defaults, group):
            name = f"{group}/{etree.QName(wanted).localname}"
            if (name in style.from_table) == (style.kind == "table"):
                _underlay(ensure(holder, group), wanted)
    return seal(namespaces.content(holder))


def _differences(own: Element, host: Element, group: str) -> list[Element]:
    wanted, present = ensure(own, group), ensure(host, group)
    for each in present:
        if (neutral := _neutral(each, group)) is not None:
            _underlay(wanted, neutral)
    return [each for each in wanted if not _same(each, child(present, str(each.tag)))]


def _neutral(present: Element, group: str) -> Element | None:
    """Returns the property that cancels this one, if there is such."""
    neutral = child(child(_NEUTRAL, W + group), str(present.tag))
    if neutral is None:
        return present.makeelement(present.tag, {VAL: "0"}) if present.tag in _SWITCHES else None
    names = {W + "firstLine" if name in _FIRST_LINE else name for name in present.attrib}
    undoing = present.makeelement(present.tag)
    for name, text in neutral.items():
        if name in names or present.tag not in _BY_ATTRIBUTE:
            undoing.set(name, text)
    for side in neutral:
        etree.SubElement(undoing, side.tag, dict(side.attrib))
    return undoing


def _underlay(properties: Element, lower: Element) -> None:
    """Adds a default to `properties`, as far as they don't set it themselves."""
    upper = child(properties, str(lower.tag))
    if upper is None or (VAL in lower.attrib and _lacks_value(upper)):
        # A list's indent outranks the defaults, but not the style that names the list.
        if lower.tag != W + "ind" or child(properties, W + "numPr") is None:
            place(properties, deepcopy(lower))
    elif lower.tag in _BY_ATTRIBUTE:
        given = [name for name, text in upper.items() if text]
        taken = {*given, *map(_SIDES.get, given)}
        taken |= set(_FIRST_LINE) if taken & set(_FIRST_LINE) else set()
        upper.attrib.update({name: text for name, text in lower.items() if name not in taken})


def _lacks_value(each: Element) -> bool:
    return each.tag in tags("sz szCs color jc") and not each.get(VAL)


def _same(one: Element, other: Element | None) -> bool:
    return (
        other is not None
        and (one.tag, dict(one.attrib), len(one)) == (other.tag, dict(other.attrib), len(other))
        and all(map(_same, one, other))
    )
