"""Word files with what a PDF is likeliest to lose."""

from tests.support import docx_writing as w

_SQUARE = (
    '<a:xfrm><a:off x="0" y="0"/><a:ext cx="914400" cy="914400"/></a:xfrm>'
    '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
    '<a:solidFill><a:srgbClr val="0000AA"/></a:solidFill>'
)


def with_equation():
    fraction = "".join(
        f"<m:{part}><m:r><m:t>{text}</m:t></m:r></m:{part}>"
        for part, text in (("num", "rate+12"), ("den", "days"))
    )
    return w.word_file("Interest is", f"<w:p><m:oMath><m:f>{fraction}</m:f></m:oMath></w:p>")


def with_charts(count=1):
    """Pie charts with no word in them, and a shape that could be taken for one."""
    points = "".join(f'<c:pt idx="{at}"><c:v>{at + 1}</c:v></c:pt>' for at in range(3))
    values = f'<c:val><c:numLit><c:ptCount val="3"/>{points}</c:numLit></c:val>'
    fill = '<c:spPr><a:solidFill><a:srgbClr val="AA0000"/></a:solidFill></c:spPr>'
    series = f'<c:ser><c:idx val="0"/><c:order val="0"/>{fill}{values}</c:ser>'
    plot = f"<c:chart><c:plotArea><c:pieChart>{series}</c:pieChart></c:plotArea></c:chart>"
    xml, content_type = w.root("c:chartSpace", plot), f"{w.OFFICE_TYPE}.drawingml.chart+xml"
    links = {
        f"rChart{at}": w.Related("chart", f"charts/chart{at}.xml", xml, content_type)
        for at in range(count)
    }
    charts = (w.drawing("c", f'<c:chart r:id="{key}"/>') for key in links)
    shape = f"<wps:wsp><wps:cNvSpPr/><wps:spPr>{_SQUARE}</wps:spPr><wps:bodyPr/></wps:wsp>"
    drawings = (*charts, w.drawing("wps", shape))
    return w.word_file("Shares:", *(w.p(f"<w:r>{each}</w:r>") for each in drawings), links=links)


def with_text_off_the_page():
    frame = '<w:tblInd w:w="14000" w:type="dxa"/><w:tblLayout w:type="fixed"/>'
    table = w.table(["150 000 000 roubles"]).replace("<w:tblPr>", f"<w:tblPr>{frame}")
    return w.word_file("To lend", table, "Chair")


def with_unknown_characters():
    """They are Nushu and Tangut, which few machines have a font for."""
    return w.word_file("The buyer is \U0001b170\U00017000 Ltd.")


def with_embedded_page():
    page = w.Related("aFChunk", "page.html", "<p>The rate is 12%.</p>", "text/html")
    return w.word_file("Terms:", '<w:altChunk r:id="rPage"/>', links={"rPage": page})
