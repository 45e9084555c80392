"""`generate --pdf`, when a PDF is not as its Word file."""

import pytest

from tests.pdf import samples
from tests.support.stuck_office import StuckOffice
from tests.support.systems import minutary, running_embedded

pytestmark = pytest.mark.programs


def written(out, suffix):
    return sorted(path.stem for path in [*out.glob(suffix), *out.glob(f"extracts/{suffix}")])


def test_a_pdf_that_is_not_whole_is_left_out_and_fails_the_run(cranes, out):
    cranes.write_draft("2", samples.with_embedded_page())
    cranes.write_draft("3", samples.with_unknown_characters())
    for _ in range(2):  # A PDF with empty boxes is made again, since a font may have come.
        told = minutary("generate", cranes.save(), "--out", out, "--pdf", status=1).stderr
        assert "warning FONT_MISSING: The PDF of extracts/3.docx" in told
        assert "PDF_INCOMPLETE: The PDF of extracts/2.docx is withheld" in told
        assert told.splitlines()[-1].startswith("PDF_INCOMPLETE: The PDF of protocol.docx")
        assert written(out, "*.docx") == ["1", "2", "3", "protocol"]
        assert written(out, "*.pdf") == ["1", "3"]


@pytest.mark.parametrize("hangs_at", ["a file", "its start"])
def test_the_word_files_are_written_when_libreoffice_hangs(cranes, out, tmp_path, hangs_at):
    program = StuckOffice(tmp_path).program
    if hangs_at == "its start":
        program.write_text("#!/bin/sh\nexec sleep 600\n")
    office = {"MINUTARY_OFFICE_COMMAND": str(program), "MINUTARY_OFFICE_SECONDS": "1"}
    with running_embedded(tmp_path / "server", **office) as server:
        options = "--out", out, "--pdf", "--server", server.url
        told = minutary("generate", cranes.save(), *options, status=1).stderr
    named = "protocol.docx" if hangs_at == "a file" else "a file"
    assert f"LibreOffice did not finish {named} in 1 seconds" in told
    assert written(out, "*.docx") == ["1", "2", "3", "protocol"]
    assert written(out, "*.pdf") == []


def test_a_servers_warnings_and_refusals_reach_the_command(cranes, out, tmp_path):
    with running_embedded(tmp_path / "server") as server:
        options = "--out", out, "--pdf", "--server", server.url
        cranes.write_draft("3", samples.with_unknown_characters())
        told = minutary("generate", cranes.save(), *options).stderr
        assert "warning FONT_MISSING: The PDF of extracts/3.docx" in told
        cranes.write_draft("3", samples.with_embedded_page())
        told = minutary("generate", cranes.save(), *options, status=1).stderr
    assert "PDF_INCOMPLETE: The PDF of extracts/3.docx is withheld" in told
    assert written(out, "*.docx") == ["1", "2", "3", "protocol"]
    assert written(out, "*.pdf") == ["1", "2"]
