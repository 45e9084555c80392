"""Drafts with the things that are hardest to carry. `mark` tells one copy from another."""

from io import BytesIO

import openpyxl

from tests.support import docx_writing as w

RED, BLUE = "red", "blue"


def with_notes(mark):
    def part(kind):
        content = w.p(
            f"{mark} {kind}", '<w:hyperlink r:id="rId1"><w:r/></w:hyperlink>', w.picture()
        )
        separator = f'<w:{kind} w:type="separator" w:id="0"><w:p/></w:{kind}>'
        link = w.Related("hyperlink", f"https://example.org/{mark}/{kind}?a=1&b=2")
        notes = separator + w.note(1, content, kind=kind) + w.note(2, "Unused", kind=kind)
        return notes, {"rId1": link, "rPicture": w.image(mark)}

    text = w.p(mark, w.note_mark(1), w.note_mark(1, "endnote"))
    return w.word_file(text, footnotes=part("footnote"), endnotes=part("endnote"))


def with_picture(mark):
    return w.word_file(w.p(w.picture()), links={"rPicture": w.image(mark)})


def with_picture_bullet(mark):
    shape = '<v:shape id="_x0000_i1025"><v:imagedata r:id="rId1"/></v:shape>'
    bullet = f'<w:numPicBullet w:numPicBulletId="0"><w:pict>{shape}</w:pict></w:numPicBullet>'
    level = w.val("numFmt", "bullet") + w.val("lvlText", "*") + w.val("lvlPicBulletId", 0)
    definition = (
        f'<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0">{w.val("start", 1)}{level}</w:lvl>'
        "</w:abstractNum>"
    )
    numbering = bullet + definition + w.list_of(), {"rId1": w.image(mark)}
    return w.word_file(w.item(mark), numbering=numbering)


def with_text_box(mark):
    box = w.text_box(w.p(w.bookmarked("inside", f"{mark} in a box"), style="Boxed"))
    return w.word_file(w.p(box), styles=w.style("Boxed", rPr=w.font(mark)))


def workbook(mark):
    book, content = openpyxl.Workbook(), BytesIO()
    book.active["A1"] = f"{mark} figures"
    book.save(content)
    return content.getvalue()


def with_chart(mark, data=None):
    sheet_type = f"{w.OFFICE_TYPE}.spreadsheetml.sheet"
    data = data or w.Related("package", "../embeddings/Sheet.xlsx", workbook(mark), sheet_type)
    plot = '<c:chart><c:plotArea><c:pieChart><c:varyColors val="1"/></c:pieChart></c:plotArea>'
    fill = '<c:spPr><a:solidFill><a:schemeClr val="accent1"/></a:solidFill></c:spPr>'
    xml = w.root("c:chartSpace", f'{plot}</c:chart>{fill}<c:externalData r:id="rId1"/>')
    content_type = f"{w.OFFICE_TYPE}.drawingml.chart+xml"
    chart = w.Related("chart", "charts/chart1.xml", xml, content_type, {"rId1": data})
    graphic = w.drawing("c", '<c:chart r:id="rChart"/>')
    links = {"rChart": chart, "rTheme": w.theme(f"{mark} font", "AA0000")}
    return w.word_file(w.p(f"<w:r>{graphic}</w:r>"), links=links)


def with_two_diagrams(mark):
    paragraphs, links = [], {"rTheme": w.theme(f"{mark} font", "AA0000")}
    for at in (1, 2):
        extension = f'<dsp:dataModelExt relId="rDrawing{at}" minVer="{w.NAMESPACES["dgm"]}"/>'
        words = "<dgm:t><a:bodyPr/><a:p><a:r><a:t>Step</a:t></a:r></a:p></dgm:t>"
        model = (
            f'<dgm:ptLst><dgm:pt modelId="1"><dgm:prSet phldrT="{mark} {at}"/>{words}'
            "</dgm:pt></dgm:ptLst>"
            f'<dgm:extLst><a:ext uri="{w.NAMESPACES["dsp"]}">{extension}</a:ext></dgm:extLst>'
        )
        shapes = (
            f'<dsp:spTree><dsp:nvGrpSpPr><dsp:cNvPr id="0" name="{mark} {at}"/><dsp:cNvGrpSpPr/>'
            "</dsp:nvGrpSpPr><dsp:grpSpPr/></dsp:spTree>"
        )
        links[f"rData{at}"] = w.Related(
            "diagramData",
            f"diagrams/data{at}.xml",
            w.root("dgm:dataModel", model),
            f"{w.OFFICE_TYPE}.drawingml.diagramData+xml",
        )
        links[f"rDrawing{at}"] = w.Related(
            f"{w.MICROSOFT}/2007/relationships/diagramDrawing",
            f"diagrams/drawing{at}.xml",
            w.root("dsp:drawing", shapes),
            "application/vnd.ms-office.drawingml.diagramDrawing+xml",
        )
        graphic = w.drawing("dgm", f'<dgm:relIds r:dm="rData{at}" r:lo="" r:qs="" r:cs=""/>')
        paragraphs.append(w.p(f"<w:r>{graphic}</w:r>"))
    return w.word_file(*paragraphs, links=links)


def ole_object(at, kind="Embed"):
    shape = '<v:shape id="_x0000_i1025" type="#_x0000_t75"><v:imagedata r:id="rPicture"/></v:shape>'
    shape_type = '<v:shapetype id="_x0000_t75" coordsize="21600,21600"/>' if at == 1 else ""
    link = (
        f'<o:OLEObject Type="{kind}" ProgID="Package" ShapeID="_x0000_i1025"'
        f' ObjectID="_140767727{at}" r:id="rObject{at}"/>'
    )
    return w.p(f"<w:r><w:object>{shape_type}{shape}{link}</w:object></w:r>")


def with_two_objects(mark):
    content_type = f"{w.OFFICE_TYPE}.oleObject"
    links = {
        f"rObject{at}": w.Related("oleObject", f"embeddings/{at}.bin", f"{mark} {at}", content_type)
        for at in (1, 2)
    }
    return w.word_file(ole_object(1), ole_object(2), links=links | {"rPicture": w.image(mark)})


def with_check_box_and_signature_line(mark):
    control = '<v:shape id="_x0000_i1025"/><w:control w:name="Agreed" w:shapeid="_x0000_i1025"/>'
    line = (
        '<v:shape id="_x0000_i1026"><o:signatureline id="{DEE0514B-13E8-4674-A831-46E3CDB18BB4}"'
        f' o:suggestedsigner="{mark}"/></v:shape>'
    )
    return w.word_file(w.p(f"<w:r><w:object>{control}</w:object><w:pict>{line}</w:pict></w:r>"))


def with_sources(mark):
    cited = w.control(w.field_of("CITATION Ash06", result=f"({mark}, 2006)"), "<w:citation/>")
    listed = w.control(w.p(w.field_of("BIBLIOGRAPHY", result="Ash, 2006")), "<w:bibliography/>")
    return w.word_file(w.p(cited, w.note_mark(1)), footnotes=w.note(1, listed))


def with_references(mark):
    return w.word_file(
        w.p(w.bookmarked("Terms", f"{mark} terms")),
        w.p(w.field_of(" REF Te", "rms \\h ", result="above")),
        w.p(f'<w:fldSimple w:instr="PAGEREF terms">{w.r("1")}</w:fldSimple>'),
        w.p(w.field_of('HYPERLINK \\l "Terms"', result="jump")),
        w.p(f'<w:hyperlink w:anchor="Terms">{w.r("go")}</w:hyperlink>'),
    )


def with_numbered_headings(mark):
    styles = "".join(
        w.style(f"H{at}", f"heading {at}", based_on="Normal", pPr=w.in_list(1, at - 1))
        for at in (1, 2)
    )
    blocks = w.p(f"{mark} part", style="H1"), w.p(f"{mark} clause", style="H2")
    numbering = w.list_definition(styles=("H1", "H2")) + w.list_of()
    return w.word_file(*blocks, *blocks, styles=styles, numbering=numbering)


def with_restarted_list(mark):
    items = [w.item(f"{mark} a"), w.item(f"{mark} b", level=1), w.item(f"{mark} c")]
    items += [w.item(f"{mark} d", 2), w.item(f"{mark} e", 2)]
    return w.word_file(
        *items, numbering=w.list_definition() + w.list_of() + w.list_of(2, restart=1)
    )


def with_styled_table(mark):
    first_row = '<w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr><w:tcPr>{}</w:tcPr>'.format(
        '<w:shd w:val="clear" w:fill="000000" w:themeFill="accent1"/>'
    )
    grid = w.style("Grid", kind="table", pPr='<w:spacing w:after="0"/>', rPr=w.val("sz", 16))
    return w.word_file(
        w.table([f"{mark} cell"], style="Grid"),
        f"{mark} outside",
        styles=grid.replace("</w:style>", f"{first_row}</w:tblStylePr></w:style>"),
        run_defaults=w.font("Georgia") + w.val("sz", 22),
        paragraph_defaults='<w:spacing w:after="160" w:line="259" w:lineRule="auto"/>',
        links={"rTheme": w.theme("Calibri", "AA0000")},
    )


def in_landscape(mark):
    return w.word_file(w.table([f"{mark} wide"]), section=w.LANDSCAPE + '<w:cols w:num="2"/>')


def holding(data, content_type="text/html", name="chunk.html"):
    chunk = w.Related("aFChunk", name, data, content_type)
    return w.word_file("Before", '<w:altChunk r:id="rChunk"/>', links={"rChunk": chunk})


HARDEST = (
    with_notes,
    with_picture,
    with_picture_bullet,
    with_text_box,
    with_chart,
    with_two_diagrams,
    with_two_objects,
    with_check_box_and_signature_line,
    with_sources,
    with_references,
    with_numbered_headings,
    with_restarted_list,
    with_styled_table,
    in_landscape,
)
