"""Older formats, through the real LibreOffice; and what happens without it."""

import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from minutary.documents import draft_conversion
from minutary.errors import Refusal
from tests.documents.builders import generate, lines, meeting_of, packed, parts, question, word_file
from tests.support.pdfs import to_pdfs

RTF = rb"{\rtf1\ansi\ansicpg1251 \'c2\'fb\'e4\'e0\'f2\'fc a loan.\par}"


def made_from(content):
    return generate(meeting_of(question(sourceFileId="old.docx")), {"old.docx": content})


def saved_as(kind, content, folder):
    (folder / "draft.docx").write_bytes(content)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "draft.docx"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return (folder / f"draft.{kind}").read_bytes()


@pytest.fixture
def requests():
    """A web server's address, and the paths that were asked of it."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def parse_request(self):
            asked.append(self.raw_requestline)
            return super().parse_request()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.mark.programs
@pytest.mark.parametrize("kind", ["doc", "odt"])
def test_an_older_format_is_converted_whatever_its_name(kind, tmp_path):
    # Word ends every file with a paragraph, and without one LibreOffice mangles a .doc's table.
    made = made_from(saved_as(kind, word_file("Выдать кредит.", (["Сумма", "100"],), ""), tmp_path))
    assert made.block("РЕШИЛИ:", until="Решение принято") == ["Выдать кредит.", "Сумма", "100"]
    assert [warning.code for warning in made.warnings] == ["DRAFT_CONVERTED"]


@pytest.mark.programs
def test_a_converted_prkk_file_is_a_docx_and_the_same_each_time():
    rtf = rb"{\rtf1\ansi RESOLVED: to lend.\par Certified a true extract\par}"
    meeting = meeting_of({"title": "Loan", "kind": "prkk", "prkkExtractFileId": "in.rtf"})
    first, second = (generate(meeting, {"in.rtf": rtf}) for _ in range(2))
    assert lines(first.extracts["1"]) == ["RESOLVED: to lend.", "Certified a true extract"]
    assert first == second


@pytest.mark.programs
def test_nothing_that_a_file_links_to_is_loaded(each_office, requests, tmp_path):
    url, asked = requests
    (tmp_path / "private.txt").write_text("private words")
    odt = linked_odt(f"{url}/picture.png", (tmp_path / "private.txt").as_uri())
    field = rf'{{\field{{\*\fldinst INCLUDEPICTURE "{url}/picture.png" \\d}}{{\fldrslt}}}}'

    converted = draft_conversion.to_docx(odt, "odt")
    to_pdfs(tmp_path, linked=converted)
    made = made_from(RTF[:-1] + field.encode() + b"}")

    assert "Выдать a loan." in lines(made.protocol)
    assert "Own words" in lines(converted)
    assert not any(b"private words" in part for part in parts(converted).values())
    assert asked == []


def linked_odt(picture, text_file):
    prefixes = {"office": "office", "text": "text", "draw": "drawing", "svg": "svg-compatible"}
    urn = "urn:oasis:names:tc:opendocument:xmlns:{}:1.0"
    declared = " ".join(f'xmlns:{key}="{urn.format(name)}"' for key, name in prefixes.items())
    kind = "application/vnd.oasis.opendocument.text"
    content = f"""<office:document-content {declared} xmlns:xlink="http://www.w3.org/1999/xlink">
        <office:body><office:text><text:p>Own words</text:p>
        <text:p><draw:frame svg:width="1cm" svg:height="1cm" text:anchor-type="as-char">
        <draw:image xlink:href="{picture}" xlink:actuate="onLoad"/></draw:frame></text:p>
        <text:p><draw:frame svg:width="9cm" svg:height="3cm" text:anchor-type="as-char">
        <draw:object xlink:href="{text_file}" xlink:actuate="onLoad"/></draw:frame>
        <draw:frame svg:width="9cm" svg:height="3cm" text:anchor-type="as-char">
        <draw:object xlink:href="{picture}.odt" xlink:actuate="onLoad"/></draw:frame>
        <draw:frame svg:width="9cm" svg:height="3cm" text:anchor-type="as-char">
        <draw:floating-frame xlink:href="{picture}.html" xlink:actuate="onLoad"/>
        </draw:frame></text:p>
        <text:section text:name="s">
        <text:section-source xlink:href="{text_file}" text:filter-name="Text"/><text:p/>
        </text:section></office:text></office:body></office:document-content>"""
    manifest = f"""<m:manifest xmlns:m="{urn.format("manifest")}">
        <m:file-entry m:full-path="/" m:media-type="{kind}"/>
        <m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>"""
    return packed({"mimetype": kind, "content.xml": content, "META-INF/manifest.xml": manifest})


def test_without_libreoffice_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setenv("MINUTARY_OFFICE_COMMAND", "no-such-program")
    with pytest.raises(Refusal, match=r"^Question 1, file old\.docx: it is a \.rtf file.*LibreO"):
        made_from(RTF)
