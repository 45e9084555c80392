"""Converts Strict OOXML to Transitional, which all other code expects."""

import re

from lxml import etree

from minutary.word.namespaces import OOXML, URIS, WP, WPS, W, tags
from minutary.word.tree import Element, ancestor

MARK = b"http://purl.oclc.org/ooxml/"
_URI = re.compile(rb"""((?:xmlns(?::[\w.-]+)?|Type|uri)=["'])%s(\w+)/""" % re.escape(MARK))
_LENGTH = re.compile(r"(-?\d+(?:\.\d+)?)(mm|cm|in|pt|pc|pi|%)")
_POINTS = {"mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72, "pt": 1, "pc": 12, "pi": 12}
_IN_HALF_POINTS = tags("sz szCs kern position hps hpsRaise hpsBaseText size")
_IN_WHOLE_PERCENT = tags("w zoom")
_WORDS = tags("val name instr alias tag tooltip anchor displayText value")
_WITH_LENGTH_AS_VALUE = tags("spacing trHeight defaultTabStop fitText w") + _IN_HALF_POINTS
_SHAPE = tags("wsp cNvSpPr cNvCnPr txbx linkedTxbx bodyPr style", WP)
_CONTAINERS = {WP + "wsp": "wps", WP + "wgp": "wpg", WP + "grpSp": "wpg", WP + "wpc": "wpc"}


def with_transitional_uris(data: bytes) -> bytes:
    return _URI.sub(rb"\1%s\2/2006/" % OOXML.encode(), data)


def make_transitional(root: Element) -> None:
    for element in root.iter(etree.Element):
        for name, text in element.items():
            if text[-1:] in "mntci%" and (length := _LENGTH.fullmatch(text)):
                _convert(element, name, float(length[1]), length[2])
    _rename_shapes(root)


def _convert(element: Element, name: str, amount: float, unit: str) -> None:
    """Strict gives a unit with each measure, where Transitional implies one."""
    tag = str(element.tag)
    if tag.startswith(W) and (name not in _WORDS or tag in _WITH_LENGTH_AS_VALUE):
        if unit == "%":
            scale = 1.0 if tag in _IN_WHOLE_PERCENT else 50
        else:
            scale = _POINTS[unit] * (2 if tag in _IN_HALF_POINTS else 20)
    elif unit == "%" and "/drawingml/" in tag and name not in ("name", "descr", "title"):
        scale = 1 if "/chart}" in tag else 1000
    else:
        return
    element.set(name, str(round(amount * scale)))


def _rename_shapes(root: Element) -> None:
    """Strict has shapes, groups and canvases in the namespace of their anchors."""
    renamed = []
    for element in root.iter(WP + "*"):
        own = element if element.tag in _CONTAINERS else ancestor(element, *_CONTAINERS)
        text = ancestor(element, "{*}txbxContent", *_CONTAINERS)
        if own is not None and (own is element or text is own):
            prefix = _CONTAINERS[str(own.tag)]
            renamed.append((element, WPS if element.tag in _SHAPE else f"{{{URIS[prefix]}}}"))
    for element, namespace in renamed:
        element.tag = namespace + etree.QName(element).localname
    for content in root.iter("{*}txbxContent"):
        content.tag = W + "txbxContent"
