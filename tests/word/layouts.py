"""Drafts laid out for other pages than the template's."""

from tests.support import docx_writing as w

EMU = 635
LINKS = {"rPicture": w.image("red")}


def page(width=11906, height=16838, left=567, right=567):
    return (
        f'<w:pgSz w:w="{width}" w:h="{height}"/><w:pgMar w:top="1134" w:right="{right}" '
        f'w:bottom="1134" w:left="{left}" w:header="567" w:footer="567" w:gutter="0"/>'
    )


NARROW_MARGINS = page()
"""Its text is 10,772 twips wide."""
A3 = page(16838, 23811)
"""Its text is 15,704 twips wide."""


def table(widths, cells, *, before="", after="", row=""):
    """One row. `before` and `after` are properties on either side of the table's width."""
    sides = ("top", "left", "bottom", "right", "insideH", "insideV")
    lines = "".join(f'<w:{side} w:val="single" w:sz="4"/>' for side in sides)
    properties = (
        f'{before}<w:tblW w:w="{sum(widths)}" w:type="dxa"/>{after}'
        f'<w:tblBorders>{lines}</w:tblBorders><w:tblLayout w:type="fixed"/>'
    )
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    content = "".join(
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr>'
        f"{cell if cell.startswith('<') else w.p(cell)}</w:tc>"
        for width, cell in zip(widths, cells, strict=True)
    )
    return (
        f"<w:tbl><w:tblPr>{properties}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>"
        f"<w:tr><w:trPr>{row}</w:trPr>{content}</w:tr></w:tbl>"
    )


def _outline(width, height):
    return (
        f'<a:xfrm><a:off x="0" y="0"/><a:ext cx="{width * EMU}" cy="{height * EMU}"/></a:xfrm>'
        '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
    )


def _sized(drawing, width, height):
    return drawing.replace('cx="914400" cy="914400"', f'cx="{width * EMU}" cy="{height * EMU}"')


def picture(width, height):
    shape = f"<pic:spPr>{_outline(width, height)}</pic:spPr>"
    stretched = "<a:stretch><a:fillRect/></a:stretch></pic:blipFill>"
    drawing = w.picture().replace("<pic:spPr/>", shape).replace("</pic:blipFill>", stretched)
    return _sized(drawing, width, height)


def box(text, width, height):
    line = '<a:ln><a:solidFill><a:srgbClr val="000000"/></a:solidFill></a:ln>'
    shape = (
        f'<wps:wsp><wps:cNvSpPr txBox="1"/><wps:spPr>{_outline(width, height)}{line}</wps:spPr>'
        f"<wps:txbx><w:txbxContent>{w.p(text)}</w:txbxContent></wps:txbx><wps:bodyPr/></wps:wsp>"
    )
    choice = (
        f'<mc:Choice Requires="wps">{_sized(w.drawing("wps", shape), width, height)}</mc:Choice>'
    )
    return f"<w:r><mc:AlternateContent>{choice}</mc:AlternateContent></w:r>"


def floating(run, x, y, across="page", down="page", wrap="<wp:wrapNone/>"):
    """A run from `picture` or `box`, at a position."""
    start = (
        '<wp:anchor simplePos="0" relativeHeight="1" behindDoc="0" locked="0" layoutInCell="1" '
        'allowOverlap="1"><wp:simplePos x="0" y="0"/>'
    ) + "".join(
        f'<wp:position{axis} relativeFrom="{base}"><wp:posOffset>{offset * EMU}</wp:posOffset>'
        f"</wp:position{axis}>"
        for axis, base, offset in (("H", across, x), ("V", down, y))
    )
    run = run.replace("<wp:inline>", start).replace("</wp:inline>", "</wp:anchor>")
    return run.replace("<wp:docPr", f"{wrap}<wp:docPr")


def old_box(text, style):
    content = f"<v:textbox><w:txbxContent>{w.p(text)}</w:txbxContent></v:textbox>"
    return f'<w:r><w:pict><v:rect style="{style}">{content}</v:rect></w:pict></w:r>'


def stops(*positions, kind="right"):
    listed = "".join(f'<w:tab w:val="{kind}" w:pos="{each}"/>' for each in positions)
    return f"<w:tabs>{listed}</w:tabs>"


TAB = "<w:r><w:tab/></w:r>"
PAGE_BREAK = '<w:r><w:br w:type="page"/></w:r>'
SUM = "150\u00a0000\u00a0000"
_ON_PAGE = '<w:tblpPr w:vertAnchor="page" w:horzAnchor="page" w:tblpX="600" w:tblpY="900"/>'
_FRAME = '<w:framePr w:w="3000" w:hAnchor="page" w:vAnchor="page" w:x="8000" w:y="600"/>'
_OLD_ON_PAGE = (
    "position:absolute;margin-left:420pt;margin-top:30pt;width:150pt;height:40pt;"
    "mso-position-horizontal-relative:page;mso-position-vertical-relative:page"
)


def _draft(*blocks, section=NARROW_MARGINS, **parts):
    return w.word_file(*blocks, section=section, links=LINKS, **parts)


AWKWARD = {
    "wide table": _draft("Lend:", table([1795] * 6, [*"ABCDE", SUM])),
    "table on A3": _draft("Lend:", table([1570] * 10, [*"ABCDEFGHI", SUM]), section=A3),
    "nested table": _draft(
        "Lend:", table([1700, 14000], ["A", table([6800] * 2, ["B", SUM]) + w.p()]), section=A3
    ),
    "tab stop in a style": _draft(
        w.p("Lend:", TAB, SUM, style="Sum"), styles=w.style("Sum", pPr=stops(15704)), section=A3
    ),
    "indent": _draft("Lend:", w.p(SUM, props='<w:ind w:left="12000"/>'), section=A3),
    "indent into the margin": _draft(
        "Lend:",
        w.p(SUM, props='<w:ind w:right="-2500"/>' + w.val("jc", "right")),
        section=page(right=3000),
    ),
    "large picture": _draft("Lend:", w.p(picture(15000, 21000)), SUM, section=A3),
    "wide text box": _draft("Lend:", w.p(box(SUM, 15000, 800)), section=A3),
    "table on the page": _draft("Lend:", table([4500] * 2, ["A", SUM], before=_ON_PAGE), w.p()),
    "frame on the page": _draft("Lend:", w.p(SUM, props=_FRAME)),
    "box on the page": _draft(w.p(floating(box(SUM, 3000, 900), 8500, 3000), "Lend:")),
    "old box on the page": _draft("Lend:", w.p(old_box(SUM, _OLD_ON_PAGE))),
    "diagram on the page": _draft(
        "Lend:",
        w.p(floating(box("A", 3000, 900), 600, 2000)),
        w.p(floating(box(SUM, 3000, 900), 12500, 4000)),
        section=A3,
    ),
    "box below the end": _draft(
        w.p("Lend:", floating(box(SUM, 3000, 2500), 7500, 400, "column", "paragraph"))
    ),
    "page breaks": _draft(w.p(PAGE_BREAK), w.p("Lend: ", SUM, PAGE_BREAK), *[w.p()] * 70),
}
"""Each says `Lend:` and then the sum."""
