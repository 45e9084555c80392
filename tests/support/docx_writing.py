"""Small Word files, written as XML so that a test can say exactly what is in one."""

import posixpath
import zipfile
from dataclasses import dataclass, field
from io import BytesIO
from xml.sax.saxutils import escape, quoteattr

from PIL import Image

OOXML = "http://schemas.openxmlformats.org"
MICROSOFT = "http://schemas.microsoft.com/office"
OFFICE_TYPE = "application/vnd.openxmlformats-officedocument"
NAMESPACES = {
    "w": f"{OOXML}/wordprocessingml/2006/main",
    "r": f"{OOXML}/officeDocument/2006/relationships",
    "m": f"{OOXML}/officeDocument/2006/math",
    "mc": f"{OOXML}/markup-compatibility/2006",
    "a": f"{OOXML}/drawingml/2006/main",
    "c": f"{OOXML}/drawingml/2006/chart",
    "dgm": f"{OOXML}/drawingml/2006/diagram",
    "pic": f"{OOXML}/drawingml/2006/picture",
    "wp": f"{OOXML}/drawingml/2006/wordprocessingDrawing",
    "dsp": f"{MICROSOFT}/drawing/2008/diagram",
    "wps": f"{MICROSOFT}/word/2010/wordprocessingShape",
    "w14": f"{MICROSOFT}/word/2010/wordml",
    "v": "urn:schemas-microsoft-com:vml",
    "o": "urn:schemas-microsoft-com:office:office",
}
XMLNS = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
PORTRAIT = '<w:pgSz w:w="11906" w:h="16838"/>'
LANDSCAPE = '<w:pgSz w:w="16838" w:h="11906" w:orient="landscape"/>'
TRACKED = 'w:id="900" w:author="Tracker" w:date="2026-01-01T00:00:00Z"'


@dataclass
class Related:
    """A part and the relationship to it. Without `data`, `target` is outside the package."""

    kind: str
    target: str
    data: bytes | str | None = None
    content_type: str = "application/xml"
    links: dict = field(default_factory=dict)


def word_file(*blocks, styles="", run_defaults="", paragraph_defaults="", links=None, **parts):
    """A block is XML, or else a paragraph's text. With `styles=None` there is no styles part.

    Other keywords give the content of `numbering`, `footnotes`, `settings` and so on: as XML, or
    as XML and its links. `section` is the content of the last `sectPr`.
    """
    section = parts.pop("section", PORTRAIT)
    if styles is not None:
        parts["styles"] = (
            f"<w:docDefaults><w:rPrDefault><w:rPr>{run_defaults}</w:rPr></w:rPrDefault>"
            f"<w:pPrDefault><w:pPr>{paragraph_defaults}</w:pPr></w:pPrDefault></w:docDefaults>"
            + ("" if 'w:type="paragraph" w:default' in styles else style("Normal", default=True))
            + styles
        )
    links = dict(links or {})
    for kind, content in parts.items():
        xml, inner = (content, {}) if isinstance(content, str) else content
        links[f"r{kind}"] = word_part(kind, kind, xml, inner)
    body = f"<w:body>{_blocks(blocks)}<w:sectPr>{section}</w:sectPr></w:body>"
    main_type = f"{OFFICE_TYPE}.wordprocessingml.document.main+xml"
    main = Related(
        "officeDocument", "word/document.xml", root("w:document", body), main_type, links
    )
    entries, types = {}, {}
    _add_links("", {"rId1": main}, entries, types)
    overrides = "".join(f'<Override PartName="/{n}" ContentType="{t}"/>' for n, t in types.items())
    entries["[Content_Types].xml"] = (
        f'<Types xmlns="{OOXML}/package/2006/content-types"><Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{overrides}</Types>'
    )
    return zipped(entries)


def _add_links(owner, links, entries, types):
    folder, name = posixpath.split(owner)
    written = []
    for key, each in links.items():
        kind = each.kind if "/" in each.kind else f"{NAMESPACES['r']}/{each.kind}"
        mode = ' TargetMode="External"' if each.data is None else ""
        target = quoteattr(each.target)
        written.append(f'<Relationship Id="{key}" Type="{kind}" Target={target}{mode}/>')
        if each.data is not None:
            part = posixpath.normpath(posixpath.join(folder, each.target))
            entries[part], types[part] = each.data, each.content_type
            _add_links(part, each.links, entries, types)
    if written:
        start = f'<Relationships xmlns="{OOXML}/package/2006/relationships">'
        xml = f"{start}{''.join(written)}</Relationships>"
        entries[posixpath.join(folder, "_rels", f"{name}.rels")] = xml


def zipped(entries):
    content = BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in entries.items():
            entry = name if isinstance(name, zipfile.ZipInfo) else zipfile.ZipInfo(name)
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def unzipped(content):
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(content, changes, part=None):
    """The file with texts replaced in one part, or in all. Each must be found."""
    entries = unzipped(content)
    for old, new in changes.items():
        names = [name for name in ([part] if part else entries) if old.encode() in entries[name]]
        assert names, old
        entries |= {name: entries[name].replace(old.encode(), new.encode()) for name in names}
    return zipped(entries)


def root(tag, content):
    return f'<{tag} {XMLNS} mc:Ignorable="w14">{content}</{tag}>'


def word_part(kind, tag, content, links=None):
    content_type = f"{OFFICE_TYPE}.wordprocessingml.{kind}+xml"
    return Related(kind, f"{kind}.xml", root(f"w:{tag}", content), content_type, links or {})


def _blocks(blocks):
    return "".join(each if each.startswith("<") else p(each) for each in blocks)


def p(*runs, style=None, props=""):
    """A run is XML, or else its text."""
    props = f'<w:pStyle w:val="{style}"/>{props}' if style else props
    content = "".join(each if each.startswith("<") else r(each) for each in runs)
    return f"<w:p><w:pPr>{props}</w:pPr>{content}</w:p>" if props else f"<w:p>{content}</w:p>"


def r(text, props=""):
    props = props and f"<w:rPr>{props}</w:rPr>"
    return f'<w:r>{props}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def val(name, value):
    return f'<w:{name} w:val="{value}"/>'


def font(name):
    return f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}"/>'


def table(*rows, style=None):
    named = val("tblStyle", style) if style else ""
    grid = '<w:gridCol w:w="2000"/>' * len(rows[0])
    cells = ("".join(f"<w:tc>{_blocks([cell])}</w:tc>" for cell in row) for row in rows)
    content = "".join(f"<w:tr>{each}</w:tr>" for each in cells)
    return f"<w:tbl><w:tblPr>{named}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{content}</w:tbl>"


def style(key, name=None, *, kind="paragraph", based_on=None, default=False, **properties):
    """Keywords such as `rPr` give the properties, in the schema's order."""
    flag = ' w:default="1"' if default else ""
    content = val("name", name or key) + (val("basedOn", based_on) if based_on else "")
    content += "".join(f"<w:{tag}>{xml}</w:{tag}>" for tag, xml in properties.items())
    return f'<w:style w:type="{kind}"{flag} w:styleId="{key}">{content}</w:style>'


def in_list(list_id=1, level=0):
    return f"<w:numPr>{val('ilvl', level)}{val('numId', list_id)}</w:numPr>"


def item(text, list_id=1, level=0):
    return p(text, props=in_list(list_id, level))


def list_definition(number=0, *, start=1, head="", styles=()):
    """Three levels: 1., 1.1. and 1.1.1. `styles` names the style that each is linked to."""
    levels = "".join(
        f'<w:lvl w:ilvl="{at}">{val("start", 1 if at else start)}{val("numFmt", "decimal")}'
        + "".join(val("pStyle", each) for each in styles[at : at + 1])
        + val("lvlText", "%1.%2.%3."[: 3 * at + 3])
        + f'<w:pPr><w:ind w:left="{720 * (at + 1)}" w:hanging="360"/></w:pPr></w:lvl>'
        for at in range(3)
    )
    content = val("nsid", f"1234ABC{number}") + head + levels
    return f'<w:abstractNum w:abstractNumId="{number}">{content}</w:abstractNum>'


def list_of(list_id=1, definition=0, restart=None):
    override = f'<w:lvlOverride w:ilvl="0">{val("startOverride", restart)}</w:lvlOverride>'
    content = val("abstractNumId", definition) + ("" if restart is None else override)
    return f'<w:num w:numId="{list_id}">{content}</w:num>'


def note(number, *blocks, kind="footnote"):
    return f'<w:{kind} w:id="{number}">{_blocks(blocks)}</w:{kind}>'


def note_mark(number, kind="footnote"):
    return f'<w:r><w:{kind}Reference w:id="{number}"/></w:r>'


def bookmarked(name, content, number=0):
    content = content if content.startswith("<") else r(content)
    start = f'<w:bookmarkStart w:id="{number}" w:name="{name}"/>'
    return f'{start}{content}<w:bookmarkEnd w:id="{number}"/>'


def field_of(*code, result):
    """Each piece of the code has a run of its own. One that is XML is a nested field."""
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{role}"/></w:r>' for role in ("begin", "separate", "end")
    )
    instruction = '<w:r><w:instrText xml:space="preserve">{}</w:instrText></w:r>'
    pieces = (each if each.startswith("<") else instruction.format(escape(each)) for each in code)
    return f"{begin}{''.join(pieces)}{separate}{r(result)}{end}"


def control(content, props=""):
    properties = f"<w:sdtPr>{val('id', 77)}{props}</w:sdtPr>"
    return f"<w:sdt>{properties}<w:sdtContent>{content}</w:sdtContent></w:sdt>"


def deleted(text):
    return f"<w:del {TRACKED}><w:r><w:delText>{text}</w:delText></w:r></w:del>"


def inserted(text):
    return f"<w:ins {TRACKED}>{r(text)}</w:ins>"


def drawing(prefix, graphic):
    return (
        '<w:drawing><wp:inline><wp:extent cx="914400" cy="914400"/><wp:docPr id="1" name="Object"/>'
        f'<a:graphic><a:graphicData uri="{NAMESPACES[prefix]}">{graphic}</a:graphicData>'
        "</a:graphic></wp:inline></w:drawing>"
    )


def picture(key="rPicture", attribute="embed"):
    graphic = (
        '<pic:pic><pic:nvPicPr><pic:cNvPr id="0" name="Picture"/><pic:cNvPicPr/></pic:nvPicPr>'
        f'<pic:blipFill><a:blip r:{attribute}="{key}"/></pic:blipFill><pic:spPr/></pic:pic>'
    )
    return f"<w:r>{drawing('pic', graphic)}</w:r>"


def png(colour):
    content = BytesIO()
    Image.new("RGB", (4, 4), colour).save(content, "PNG")
    return content.getvalue()


def image(colour, name="image1.png"):
    return Related("image", f"media/{name}", png(colour), "image/png")


def text_box(*blocks):
    """As Word writes one: a shape, and the same again for older readers."""
    content = f"<w:txbxContent>{_blocks(blocks)}</w:txbxContent>"
    shape = (
        f"<wps:wsp><wps:cNvSpPr/><wps:spPr/><wps:txbx>{content}</wps:txbx><wps:bodyPr/></wps:wsp>"
    )
    older = (
        '<w:pict><v:shapetype id="_x0000_t202" coordsize="21600,21600" o:spt="202"/>'
        '<v:shape id="Box" o:spid="_x0000_s1026" type="#_x0000_t202">'
        f"<v:textbox>{content}</v:textbox></v:shape></w:pict>"
    )
    return (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="wps">{drawing("wps", shape)}</mc:Choice>'
        f"<mc:Fallback>{older}</mc:Fallback></mc:AlternateContent></w:r>"
    )


def theme(minor_font, accent):
    slots = "dk1 lt1 dk2 lt2 accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink"
    colours = dict.fromkeys(slots.split(), "101010") | {"accent1": accent}
    scheme = "".join(f'<a:{k}><a:srgbClr val="{v}"/></a:{k}>' for k, v in colours.items())
    fonts = "".join(
        f'<a:{group}Font><a:latin typeface="{face}"/><a:ea typeface=""/><a:cs typeface=""/>'
        f"</a:{group}Font>"
        for group, face in (("major", "Cambria"), ("minor", minor_font))
    )
    fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'
    formats = {
        "fillStyleLst": fill,
        "lnStyleLst": f'<a:ln w="12700">{fill}</a:ln>',
        "effectStyleLst": "<a:effectStyle><a:effectLst/></a:effectStyle>",
        "bgFillStyleLst": fill,
    }
    lists = "".join(f"<a:{name}>{each * 3}</a:{name}>" for name, each in formats.items())
    elements = (
        f'<a:themeElements><a:clrScheme name="Own">{scheme}</a:clrScheme>'
        f'<a:fontScheme name="Own">{fonts}</a:fontScheme>'
        f'<a:fmtScheme name="Own">{lists}</a:fmtScheme></a:themeElements>'
    )
    xml = f'<a:theme xmlns:a="{NAMESPACES["a"]}">{elements}</a:theme>'
    return Related("theme", "theme/theme1.xml", xml, f"{OFFICE_TYPE}.theme+xml")
