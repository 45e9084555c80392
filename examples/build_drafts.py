"""Writes the examples' Word files. They are committed; run this only to change them."""

from io import BytesIO
from pathlib import Path

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm, Pt
from docx.text.paragraph import Paragraph
from PIL import Image, ImageDraw, ImageFont

HERE = Path(__file__).parent
W = nsdecls("w")
CLAUSES = 90  # a list id that python-docx's blank document leaves free
STYLES = {"Normal", "Default Paragraph Font", "Normal Table", "No List", "Table Grid"}


def blank(font: str = "Times New Roman", size: int = 12) -> Document:
    document = docx.Document()
    for style in [style for style in document.styles if style.name not in STYLES]:
        style.delete()
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = font, Pt(size)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(5), 1
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin, page.right_margin = Cm(3), Cm(1)
    define_clauses(document)
    return document


def define_clauses(document: Document) -> None:
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="decimal"/>'
        f'<w:lvlText w:val="{label}"/>'
        f'<w:pPr><w:ind w:left="{567 * (depth + 1)}" w:hanging="567"/></w:pPr></w:lvl>'
        for depth, label in enumerate(["%1.", "%1.%2."])
    )
    document.part.numbering_part.element[:] = [
        parse_xml(f'<w:abstractNum {W} w:abstractNumId="0">{levels}</w:abstractNum>'),
        parse_xml(f'<w:num {W} w:numId="{CLAUSES}"><w:abstractNumId w:val="0"/></w:num>'),
    ]


def clause(document: Document, text: str, depth: int = 0) -> Paragraph:
    paragraph = document.add_paragraph(text)
    paragraph.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY
    paragraph.paragraph_format.keep_with_next = text.endswith(":")
    numbering = paragraph._p.get_or_add_pPr().get_or_add_numPr()
    numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = depth, CLAUSES
    return paragraph


def table(document: Document, *rows: str) -> None:
    cells = [row.split(" | ") for row in rows]
    grid = document.add_table(len(cells), len(cells[0]), "Table Grid")
    for index, (row, texts) in enumerate(zip(grid.rows, cells, strict=True)):
        for column, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            paragraph = cell.paragraphs[0]
            paragraph.add_run(text).bold = index == 0
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if column else WD_ALIGN_PARAGRAPH.LEFT
            layout = paragraph.paragraph_format
            layout.space_before = layout.space_after = Pt(2)
            layout.keep_with_next = index < len(cells) - 1


def footnote(document: Document, paragraph: Paragraph, text: str) -> None:
    mark = document.styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER, builtin=True)
    mark.font.superscript = True
    raised = f'<w:rPr><w:rStyle w:val="{mark.style_id}"/></w:rPr>'
    notes = (
        f'<w:footnotes {W}><w:footnote w:id="1"><w:p><w:r>{raised}<w:footnoteRef/></w:r><w:r>'
        f'<w:rPr><w:sz w:val="20"/></w:rPr><w:t xml:space="preserve"> {text}</w:t></w:r></w:p>'
        "</w:footnote></w:footnotes>"
    )
    name = PackURI("/word/footnotes.xml")
    part = Part(name, CONTENT_TYPE.WML_FOOTNOTES, notes.encode(), document.part.package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    paragraph._p.append(parse_xml(f'<w:r {W}>{raised}<w:footnoteReference w:id="1"/></w:r>'))


def bar_chart(document: Document, bars: dict[str, int], caption: str) -> None:
    image = Image.new("RGB", (1200, 400), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(30)
    for index, (name, value) in enumerate(bars.items()):
        middle, top = 160 + index * 220, 340 - value * 14
        pen.rectangle((middle - 60, top, middle + 60, 340), "#35608d")
        pen.text((middle, top - 10), f"{value}%", "black", font, "ms")
        pen.text((middle, 382), name, "black", font, "ms")
    pen.line((40, 340, 1160, 340), "black", 2)
    png = BytesIO()
    image.quantize(16).save(png, "PNG")
    picture = document.add_paragraph()
    picture.add_run().add_picture(png, width=Cm(11))
    picture.paragraph_format.keep_with_next = True
    label = document.add_paragraph()
    label.add_run(caption).italic = True
    picture.alignment = label.alignment = WD_ALIGN_PARAGRAPH.CENTER


def credit_line() -> Document:
    d = blank()
    clause(d, "Открыть ООО «Северная верфь-сервис» возобновляемую кредитную линию на условиях:")
    clause(d, "лимит задолженности — 120 000 000 (сто двадцать миллионов) рублей;", 1)
    clause(d, "срок — 24 месяца, срок каждого транша — не более 180 дней;", 1)
    rate = clause(d, "ставка — ключевая ставка Банка России плюс 2,75 процентного пункта.", 1)
    footnote(d, rate, "Ставка изменяется со дня, следующего за днём изменения ключевой ставки.")
    clause(d, "Принять в обеспечение следующее имущество:")
    table(
        d,
        "Предмет залога | Оценка, тыс. руб. | Дисконт | Залог, тыс. руб.",
        "Здание цеха | 140 000 | 30 % | 98 000",
        "Портальный кран | 45 000 | 40 % | 27 000",
        "Итого | 185 000 | — | 125 000",
    )
    return d


def limit_schedule() -> Document:
    d = blank()
    d.add_paragraph().add_run("График снижения лимита задолженности").bold = True
    d.paragraphs[-1].alignment = WD_ALIGN_PARAGRAPH.CENTER
    table(
        d,
        "С даты | Лимит, тыс. руб.",
        "1 мая 2026 г. | 120 000",
        "1 ноября 2027 г. | 80 000",
        "1 февраля 2028 г. | 40 000",
    )
    return d


def guarantee() -> Document:
    d = blank()
    clause(d, "Выдать АО «Волжский элеватор» гарантию исполнения договора поставки зерна:")
    clause(d, "сумма — 35 000 000 (тридцать пять миллионов) рублей;", 1)
    clause(d, "срок действия — по 31 декабря 2026 г. включительно;", 1)
    clause(d, "вознаграждение — 2,2 % годовых, уплачивается ежеквартально.", 1)
    clause(d, "До выдачи гарантии получить поручительство основного акционера принципала.")
    return d


def concentration() -> Document:
    d = blank()
    clause(d, "Установить предельные доли отраслей в корпоративном кредитном портфеле:")
    clause(d, "торговля — 25 %, промышленность — 25 %;", 1)
    clause(d, "строительство — 15 %, со снижением фактической доли по графику:", 1)
    shares = {"03.2026": 19, "04.2026": 18, "05.2026": 17, "06.2026": 16, "07.2026": 15}
    bar_chart(d, shares, "Доля строительной отрасли на начало месяца")
    clause(d, "Сделки сверх лимита выносить на рассмотрение правления.")
    return d


def overdraft() -> Document:
    d = blank()
    clause(d, "Установить ООО «Полярная логистика» лимит овердрафта 18 000 000 рублей на год.")
    clause(d, "Предоставить овердрафт без обеспечения.")
    return d


def restructuring() -> Document:
    """A finished extract from another body: only its middle goes into the protocol."""
    d = blank()
    for line in ("АО «Банк Заречье»", "ВЫПИСКА ИЗ ПРОТОКОЛА № 9", "комитета по проблемным активам"):
        d.add_paragraph().add_run(line).bold = True
        d.paragraphs[-1].alignment = WD_ALIGN_PARAGRAPH.CENTER
    for line in (
        "14 апреля 2026 г.",
        "Присутствовали:",
        "1. Соколов Д.А.",
        "2. Левин М.Б.",
        "3. Ершов Г.Н.",
        "Кворум имеется.",
        "2. О реструктуризации задолженности ООО «Тепличный комплекс Ока»",
    ):
        d.add_paragraph(line)
    for label, text in (
        ("СЛУШАЛИ:", " Ершова Г.Н. о финансовом положении заёмщика."),
        ("ГОЛОСОВАЛИ:", " «за» — 3, «против» — 0, «воздержались» — 0."),
        ("РЕШИЛИ:", ""),
    ):
        d.add_paragraph().add_run(label).bold = True
        d.paragraphs[-1].add_run(text)
        d.paragraphs[-1].paragraph_format.keep_with_next = True
    clause(d, "Продлить срок возврата кредита на 12 месяцев, до 30 июня 2028 г.")
    clause(d, "Предоставить отсрочку погашения основного долга до 1 октября 2026 г.")
    d.add_paragraph()
    d.add_paragraph("Председатель\t\t______________\tД.А. Соколов")
    d.add_paragraph("Выписка верна\t______________\tД.И. Мельникова")
    return d


def roof() -> Document:
    d = blank()
    clause(d, "Провести в 2026 году капитальный ремонт кровли дома:")
    clause(d, "предельная стоимость работ — 4 200 000 рублей;", 1)
    clause(d, "источник финансирования — специальный счёт фонда капитального ремонта;", 1)
    clause(d, "срок окончания работ — 30 сентября 2026 г.", 1)
    clause(d, "Уполномочить председателя правления подписать договор подряда и акты приёмки.")
    return d


def chief_executive() -> Document:
    d = blank("Calibri", 11)
    d.add_paragraph(
        "Orders for the first two months were 9% ahead of budget, led by tide gauges. "
        "Deliveries of pressure sensors had slipped by three weeks while a second supplier "
        "was being qualified."
    )
    d.add_paragraph(
        "Asked whether the delay put any contract at risk, the chief executive said that "
        "every customer affected had accepted a new date."
    )
    return d


def accounts() -> Document:
    d = blank("Calibri", 11)
    clause(d, "That the accounts for the year ended 31 December 2025 be approved.")
    dividend = clause(d, "That a final dividend of 6.5 pence per ordinary share be recommended.")
    footnote(d, dividend, "Payable on 29 May 2026 to those on the register on 8 May 2026.")
    clause(d, "That the following results be announced to shareholders:")
    table(
        d,
        "£ thousand | 2025 | 2024",
        "Revenue | 18,420 | 16,905",
        "Operating profit | 2,310 | 1,984",
        "Net cash | 3,075 | 2,460",
    )
    return d


def lease() -> Document:
    d = blank("Calibri", 11)
    clause(d, "That the Company take a lease of Unit 7, Avon Reach, on these terms:")
    clause(d, "a term of ten years from 1 July 2026, which the Company may end after six;", 1)
    clause(d, "a rent of £142,000 a year, reviewed in the fifth year.", 1)
    clause(d, "That any two directors, other than Daniel Whitlock, be authorised to sign it.")
    return d


FILES = {
    "credit-committee/drafts/credit-line.docx": credit_line,
    "credit-committee/attachments/limit-schedule.docx": limit_schedule,
    "credit-committee/drafts/guarantee.docx": guarantee,
    "credit-committee/drafts/concentration.docx": concentration,
    "credit-committee/drafts/overdraft.docx": overdraft,
    "credit-committee/extracts/restructuring.docx": restructuring,
    "board/narrative/chief-executive.docx": chief_executive,
    "board/drafts/accounts.docx": accounts,
    "board/drafts/lease.docx": lease,
    "homeowners/drafts/roof.docx": roof,
}


def save(document: Document, path: Path) -> None:
    """Without the blank document's thumbnail and spare style sheet, which outweigh the text."""
    for relationships in (document.part.rels, document.part.package.rels):
        for key, relationship in list(relationships.items()):
            if relationship.reltype.endswith(("thumbnail", "stylesWithEffects", "customXml")):
                del relationships[key]
    path.parent.mkdir(parents=True, exist_ok=True)
    document.save(str(path))


if __name__ == "__main__":
    for name, write in FILES.items():
        save(write(), HERE / name)
