"""PDFs from the real LibreOffice: the machine's own, and a current one."""

import pytest

from minutary.errors import ErrorCode, Refusal
from minutary.pdf import libreoffice
from tests.documents.builders import generate, meeting_of, question
from tests.pdf import samples
from tests.support import docx_writing as w
from tests.support.current_office import current_office
from tests.support.pdfs import pdf_text, to_pdfs
from tests.word import drafts

pytestmark = pytest.mark.programs


def test_whole_pdfs_are_given_as_pdf_a_and_the_others_are_named(each_office, tmp_path):
    records = generate(meeting_of(question(title="Заём")))
    whole = {
        "protocol": records.protocol,
        "extract": records.extracts["1"],
        "charts": samples.with_charts(2),
        "equation": samples.with_equation(),
        "notes": drafts.with_notes("red"),
        "narrow": w.word_file(w.table(*[["Задолженность" * 9, "1" * 90]] * 20)),
        "fields": w.word_file(w.p(w.field_of("TITLE", result="The saved title"))),
        "kazakh": w.word_file("Қазақстан, әділ, Việt Nam, 150 ₽, مرحبا, שלום"),
        "boxes": samples.with_unknown_characters(),
    }

    made = to_pdfs(
        tmp_path,
        damaged=b"PK\x03\x04 not really",
        wide=samples.with_text_off_the_page(),
        embedded=samples.with_embedded_page(),
        **whole,
    )

    assert [(problem.file, problem.code) for problem in made.problems] == [
        ("damaged", ErrorCode.SOURCE_UNREADABLE),
        ("wide", ErrorCode.PDF_INCOMPLETE),
        ("embedded", ErrorCode.PDF_INCOMPLETE),
    ]
    assert '"150 000 000 roubles"' in made.problems[1].message
    assert list(made.pdfs) == list(whole)
    assert sorted(tmp_path.glob("*.pdf")) == sorted(made.pdfs.values())
    assert all(b"<pdfaid:part>2</pdfaid:part>" in pdf.read_bytes() for pdf in made.pdfs.values())
    bookmark = "1. Заём".encode("utf-16-be").hex().upper().encode()
    assert bookmark in made.pdfs["protocol"].read_bytes()
    assert "days" in pdf_text(made.pdfs["equation"].read_bytes())
    assert pdf_text(made.pdfs["fields"].read_bytes()).strip() == "The saved title"
    (warning,) = made.warnings
    assert (warning.file, warning.code) == ("boxes", ErrorCode.FONT_MISSING)
    assert "(2 in all): \U00017000 (U+17000), \U0001b170 (U+1B170)." in warning.message


def test_a_lost_chart_or_equation_is_noticed(objects_disabled, tmp_path):
    made = to_pdfs(tmp_path, charts=samples.with_charts(2), equation=samples.with_equation())
    assert made.pdfs == {}
    assert "0 of the Word file's 2 charts" in made.problems[0].message
    assert "0 of the Word file's 1 equations. Install LibreOffice Math" in made.problems[1].message


def test_an_odt_draft_keeps_its_chart_and_equation_or_is_refused(tmp_path, request, monkeypatch):
    contents = [samples.with_charts(), samples.with_equation()]
    program = str(current_office())
    with libreoffice.converted(program, contents, "docx", "odt", 120) as saved:
        chart, equation = (each.read_bytes() for each in saved)
    monkeypatch.setenv("MINUTARY_OFFICE_COMMAND", program)

    def extract(draft):
        made = generate(meeting_of(question(sourceFileId="a.odt")), {"a.odt": draft})
        return w.unzipped(made.extracts["1"])["word/document.xml"]

    assert b"<c:chart " in extract(chart)
    assert b">days</m:t>" in extract(equation)
    request.getfixturevalue("objects_disabled")
    with pytest.raises(Refusal, match="lost a chart"):
        extract(chart)
    with pytest.raises(Refusal, match=r"lost an equation.*libreoffice-math"):
        extract(equation)


@pytest.fixture
def objects_disabled(tmp_path, monkeypatch):
    """A LibreOffice that draws no charts or equations, as an administrator's policy can make it."""
    profile = tmp_path / "profile.xcu"
    profile.write_text(
        libreoffice.PROFILE.read_text().replace("DisableMacrosExecution", "DisableActiveContent")
    )
    monkeypatch.setattr(libreoffice, "PROFILE", profile)
    monkeypatch.setenv("MINUTARY_OFFICE_COMMAND", str(current_office()))
