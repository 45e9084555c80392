"""Replaces a draft's theme fonts and colours with plain values: a package has one theme."""

import colorsys
import re
from copy import deepcopy

from lxml import etree

from minutary.limits import MB
from minutary.runtime.caching import sized_cache
from minutary.word.namespaces import DECLARATION, URIS, VAL, W14, WPS, A, W, tags
from minutary.word.package import parse_part
from minutary.word.parsing import serialise
from minutary.word.tree import (
    Element,
    ancestor,
    attribute_finder,
    child,
    ensure_first,
    first,
    integer,
    remove,
)

SETTINGS = re.compile(rb"<(?:\w+:)?(?:clrSchemeMapping|themeFontLang)\b[^>]*>")
"""The two settings that bear on a theme."""

_SLOTS = {"dark1": "dk1", "light1": "lt1", "dark2": "dk2", "light2": "lt2"}
_SLOTS |= {"hyperlink": "hlink", "followedHyperlink": "folHlink"}
_ROLES = {"t1": "dark1", "bg1": "light1", "t2": "dark2", "bg2": "light2"}
_ROLE_NAMES = {"t1": "tx1 text1", "bg1": "bg1 background1", "t2": "tx2 text2"}
_ROLE_NAMES |= {"bg2": "bg2 background2"}
_SCRIPTS = {"ja": "Jpan", "ko": "Hang", "zh": "Hans", "zh-TW": "Hant", "zh-HK": "Hant"}
_SCRIPTS |= {"ar": "Arab", "fa": "Arab", "he": "Hebr", "th": "Thai", "hi": "Deva"}
_FONT_ATTRIBUTES = {
    W + "asciiTheme": W + "ascii",
    W + "hAnsiTheme": W + "hAnsi",
    W + "eastAsiaTheme": W + "eastAsia",
    W + "cstheme": W + "cs",
}
_COLOUR_ATTRIBUTES = {
    W + "themeColor": (W + "color", W + "themeTint", W + "themeShade"),
    W + "themeFill": (W + "fill", W + "themeFillTint", W + "themeFillShade"),
}
_FILLS = tags("noFill solidFill gradFill blipFill pattFill grpFill", A)
_SHAPE_ORDER = (*tags("xfrm custGeom prstGeom", A), *_FILLS, *tags("ln effectLst effectDag", A))
_AFTER_LATIN = tags("ea cs sym hlinkClick hlinkMouseOver rtl extLst", A)
_DSP = f"{{{URIS['dsp']}}}"
_themed = attribute_finder("w:themeColor", "w:themeFill")


class Theme:
    def __init__(self, data: bytes, settings: bytes) -> None:
        self.size = len(data) + len(settings)
        chosen = dict(re.findall(r'(\w+)="([^"]*)"', settings.decode(errors="replace")))
        root = parse_part(data, "theme.xml") if data else etree.Element("absent")
        self._elements = first(root, A + "themeElements")
        self._colours = _colours(first(root, A + "clrScheme"), chosen)
        self._fonts = _fonts(root, chosen)
        self._formats = first(root, A + "fmtScheme")

    def resolve(self, root: Element) -> None:
        """Make everything under `root` look the same without this theme."""
        for fonts in root.iter(W + "rFonts"):
            self._resolve_fonts(fonts)
        for reference in _themed(root):
            self._resolve_colour(reference.getparent(), reference.attrname)
        for style in root.iter(WPS + "style"):
            self._resolve_shape(style)
        self.resolve_drawing(root)

    def resolve_drawing(self, root: Element) -> None:
        for each in root.iter(A + "schemeClr", W14 + "schemeClr", *tags("latin ea cs", A)):
            if font := self._fonts.get(each.get("typeface", "")):
                each.set("typeface", font)
            namespace, attribute = (A, "val") if each.tag == A + "schemeClr" else (W14, W14 + "val")
            if colour := self._colours.get(each.get(attribute, "")):
                each.tag = namespace + "srgbClr"
                each.set(attribute, colour)

    def resolve_diagram(self, root: Element) -> None:
        """SmartArt's text names no font: its shape's style picks one of the theme's."""
        self.resolve_drawing(root)
        for run in root.iter(A + "r"):
            pick = child(child(ancestor(run, _DSP + "sp"), _DSP + "style"), A + "fontRef")
            font = self._fonts.get(f"{'minor' if pick is None else pick.get('idx')}Ascii")
            properties = ensure_first(run, A + "rPr")
            if font and child(properties, A + "latin") is None:
                at = sum(each.tag not in _AFTER_LATIN for each in properties)
                properties.insert(at, properties.makeelement(A + "latin", typeface=font))

    def as_override(self) -> bytes:
        """The part that gives a chart a theme of its own; empty if there is no theme."""
        return self._schemes_in("themeOverride")

    def as_part(self) -> bytes:
        """The theme for a document that has none; empty if there is no theme."""
        return self._schemes_in("theme", "themeElements")

    def _schemes_in(self, name: str, *inner: str) -> bytes:
        if self._elements is None:
            return b""
        root = holder = etree.Element(A + name, nsmap={"a": URIS["a"]})
        for each in inner:
            holder = etree.SubElement(holder, A + each)
        schemes = self._elements.iterchildren(*tags("clrScheme fontScheme fmtScheme", A))
        holder.extend(map(deepcopy, schemes))
        for picture in list(root.iter(A + "blip")):
            picture.attrib.clear()
        return DECLARATION + serialise(root)

    def _resolve_fonts(self, fonts: Element) -> None:
        for name, slot in fonts.items():
            if plain := _FONT_ATTRIBUTES.get(name):
                del fonts.attrib[name]
                if font := self._fonts.get(slot):
                    fonts.set(plain, font)

    def _resolve_colour(self, element: Element, attribute: str) -> None:
        plain, tint_name, shade_name = _COLOUR_ATTRIBUTES[attribute]
        plain = VAL if element.tag == W + "color" else plain
        colour = self._colours.get(element.attrib.pop(attribute))
        tint, shade = (element.attrib.pop(name, "") for name in (tint_name, shade_name))
        # Word saves a tinted colour's value beside it, rounded in its own way.
        saved = (tint or shade) and element.get(plain, "auto") != "auto"
        if colour and not saved:
            element.set(plain, _tinted(colour, tint, shade))

    def _resolve_shape(self, style: Element) -> None:
        """A shape's style picks its fill, line and effects from the theme's lists."""
        shape = child(style.getparent(), WPS + "spPr")
        if shape is None:
            return
        fill = self._format(style, "fillRef", "fillStyleLst")
        if fill is not None and next(shape.iterchildren(*_FILLS), None) is None:
            _add_to_shape(shape, fill)
        if (line := self._format(style, "lnRef", "lnStyleLst")) is not None:
            _underlay_line(shape, line)
        effects = child(self._format(style, "effectRef", "effectStyleLst"), A + "effectLst")
        if effects is not None and first(shape, A + "effectLst", A + "effectDag") is None:
            _add_to_shape(shape, effects)

    def _format(self, style: Element, reference_name: str, list_name: str) -> Element | None:
        reference = child(style, A + reference_name)
        index = 0 if reference is None else integer(reference.get("idx"))
        if index > 1000:
            index, list_name = index - 1000, "bgFillStyleLst"
        formats = child(self._formats, A + list_name)
        if reference is None or formats is None or not 0 < index <= len(formats):
            return None
        found = deepcopy(formats[index - 1])
        if not len(reference) or first(found, A + "blip") is not None:
            return None
        for stand_in in list(found.iter(A + "schemeClr")):
            if stand_in.get("val") == "phClr":
                colour = deepcopy(reference[0])
                colour.extend(list(stand_in))
                stand_in.addprevious(colour)
                remove(stand_in)
        return found


@sized_cache(4 * MB, 16, lambda data, settings: len(data) + len(settings))
def cached_theme(data: bytes, settings: bytes) -> Theme:
    """Most drafts have one of a few themes."""
    return Theme(data, settings)


def _add_to_shape(shape: Element, new: Element) -> None:
    if new.tag in _SHAPE_ORDER:
        earlier = _SHAPE_ORDER[: _SHAPE_ORDER.index(str(new.tag))]
        shape.insert(sum(each.tag in earlier for each in shape), new)


def _underlay_line(shape: Element, line: Element) -> None:
    own = child(shape, A + "ln")
    if own is None:
        _add_to_shape(shape, line)
        return
    own.attrib.update({name: text for name, text in line.items() if name not in own.attrib})
    fill = next(line.iterchildren(*_FILLS), None)
    if fill is not None and next(own.iterchildren(*_FILLS), None) is None:
        own.insert(0, fill)


def _colours(scheme: Element | None, chosen: dict[str, str]) -> dict[str, str]:
    """Returns the theme's colours by every name that WordprocessingML or DrawingML has."""
    slots = {
        etree.QName(slot).localname: colour
        for slot in (() if scheme is None else scheme)
        for each in slot
        if re.fullmatch("[0-9A-Fa-f]{6}", colour := each.get("lastClr") or each.get("val", ""))
    }
    colours = slots | {name: slots[slot] for name, slot in _SLOTS.items() if slot in slots}
    for role, usual in _ROLES.items():
        if colour := colours.get(chosen.get(role, usual), ""):
            colours |= dict.fromkeys(_ROLE_NAMES[role].split(), colour)
    return colours


def _fonts(root: Element, chosen: dict[str, str]) -> dict[str, str]:
    fonts: dict[str, str] = {}
    for group, short in (("major", "+mj"), ("minor", "+mn")):
        scheme = first(root, f"{A}{group}Font")
        faces = {
            each.get("script") or etree.QName(each).localname: each.get("typeface", "")
            for each in (() if scheme is None else scheme)
        }
        latin = faces.get("latin", "")
        east, bidi = (
            faces.get(_script(chosen.get(language, ""))) or faces.get(slot, "")
            for language, slot in (("eastAsia", "ea"), ("bidi", "cs"))
        )
        fonts |= {f"{group}Ascii": latin, f"{group}HAnsi": latin, f"{short}-lt": latin}
        fonts |= {f"{group}EastAsia": east, f"{short}-ea": east}
        fonts |= {f"{group}Bidi": bidi, f"{short}-cs": bidi}
    return fonts


def _script(language: str) -> str:
    return _SCRIPTS.get(language) or _SCRIPTS.get(language[:2], "")


def _tinted(colour: str, tint: str, shade: str) -> str:
    if not re.fullmatch("[0-9A-Fa-f]{2}", tint or shade):
        return colour
    amount = int(tint or shade, 16) / 255
    hue, light, saturation = colorsys.rgb_to_hls(*(each / 255 for each in bytes.fromhex(colour)))
    light = light * amount + (1 - amount if tint else 0)
    rgb = colorsys.hls_to_rgb(hue, light, saturation)
    return bytes(round(each * 255) for each in rgb).hex().upper()
