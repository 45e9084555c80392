"""The XML namespaces of a Word file, and the fixed prefix that Minutary gives each."""

import zlib
from functools import cache

OOXML = "http://schemas.openxmlformats.org/"
_OFFICE = "http://schemas.microsoft.com/office/"
_LEGACY = "urn:schemas-microsoft-com:"

URIS = {
    "w": f"{OOXML}wordprocessingml/2006/main",
    "r": f"{OOXML}officeDocument/2006/relationships",
    "m": f"{OOXML}officeDocument/2006/math",
    "mc": f"{OOXML}markup-compatibility/2006",
    "sl": f"{OOXML}schemaLibrary/2006/main",
    "a": f"{OOXML}drawingml/2006/main",
    "c": f"{OOXML}drawingml/2006/chart",
    "dgm": f"{OOXML}drawingml/2006/diagram",
    "lc": f"{OOXML}drawingml/2006/lockedCanvas",
    "pic": f"{OOXML}drawingml/2006/picture",
    "wp": f"{OOXML}drawingml/2006/wordprocessingDrawing",
    "v": f"{_LEGACY}vml",
    "o": f"{_LEGACY}office:office",
    "w10": f"{_LEGACY}office:word",
    "mv": f"{_LEGACY}mac:vml",
    "mo": f"{_OFFICE}mac/office/2008/main",
    "oel": f"{_OFFICE}2019/extlst",
    "a14": f"{_OFFICE}drawing/2010/main",
    "aink": f"{_OFFICE}drawing/2016/ink",
    "am3d": f"{_OFFICE}drawing/2017/model3d",
    "dsp": f"{_OFFICE}drawing/2008/diagram",
    "cx": f"{_OFFICE}drawing/2014/chartex",
    "cx1": f"{_OFFICE}drawing/2015/9/8/chartex",
    "cx2": f"{_OFFICE}drawing/2015/10/21/chartex",
    **{f"cx{n}": f"{_OFFICE}drawing/2016/5/{n + 6}/chartex" for n in range(3, 9)},
    "wne": f"{_OFFICE}word/2006/wordml",
    "w14": f"{_OFFICE}word/2010/wordml",
    "w15": f"{_OFFICE}word/2012/wordml",
    "w16": f"{_OFFICE}word/2018/wordml",
    "w16cex": f"{_OFFICE}word/2018/wordml/cex",
    "w16cid": f"{_OFFICE}word/2016/wordml/cid",
    "w16du": f"{_OFFICE}word/2023/wordml/word16du",
    "w16sdtdh": f"{_OFFICE}word/2020/wordml/sdtdatahash",
    "w16sdtfl": f"{_OFFICE}word/2024/wordml/sdtformatlock",
    "w16se": f"{_OFFICE}word/2015/wordml/symex",
    "wp14": f"{_OFFICE}word/2010/wordprocessingDrawing",
    "wp15": f"{_OFFICE}word/2012/wordprocessingDrawing",
    "wpc": f"{_OFFICE}word/2010/wordprocessingCanvas",
    "wpg": f"{_OFFICE}word/2010/wordprocessingGroup",
    "wpi": f"{_OFFICE}word/2010/wordprocessingInk",
    "wps": f"{_OFFICE}word/2010/wordprocessingShape",
}
_PREFIXES = {uri: prefix for prefix, uri in URIS.items()}

W, R, M, MC, A, WP, WPS, W14, W15, VML, OFFICE = (
    f"{{{URIS[prefix]}}}"
    for prefix in ("w", "r", "m", "mc", "a", "wp", "wps", "w14", "w15", "v", "o")
)
VAL = W + "val"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
DECLARATION = b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'


def prefix_of(uri: str) -> str:
    """A prefix depends on the URI alone, so XML from any two files can share one root."""
    return _PREFIXES.get(uri) or f"n{zlib.crc32(uri.encode()):x}"


@cache
def tags(names: str, namespace: str = W) -> tuple[str, ...]:
    return tuple(namespace + name for name in names.split())
