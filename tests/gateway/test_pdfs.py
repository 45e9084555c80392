"""PDFs that are not whole, and requests for PDFs that nobody waits for."""

import json
import socket
import zipfile
from io import BytesIO
from urllib.parse import urlsplit

import pytest

from minutary.client import Client
from tests.pdf import samples
from tests.support.docx_writing import word_file
from tests.support.gateway import problem
from tests.support.stuck_office import StuckOffice
from tests.support.waiting import wait_until


def recorded(gateway, second_extract):
    def document(label):
        return second_extract if label == "extract 2" else word_file(label)

    return f"/api/v2/protocol/{gateway.record_protocol(gateway.upload(), document)}"


@pytest.mark.programs
def test_a_pdf_that_lost_text_is_refused_and_not_logged_as_downloaded(gateway, logs):
    url = recorded(gateway, samples.with_text_off_the_page())
    for path in ("extracts/2/file", "archive"):
        refusal = problem(gateway.http.get(f"{url}/{path}?format=pdf"), 502, "PDF_INCOMPLETE")
        assert '"150 000 000 roubles"' in refusal["detail"]
        assert [each["file"] for each in refusal["problems"]] == ["extracts/2.docx"]
    assert "downloaded" not in [entry["event"] for entry in logs]


@pytest.mark.programs
def test_characters_with_no_font_are_told_in_a_header_and_in_the_archive(gateway):
    url = recorded(gateway, samples.with_unknown_characters())
    answer = gateway.http.get(f"{url}/archive?format=pdf")
    told = json.loads(answer.headers["Minutary-Warning"])
    assert (told["code"], "U+17000" in told["message"]) == ("FONT_MISSING", True)
    with zipfile.ZipFile(BytesIO(answer.content)) as archive:
        (warning,) = json.loads(archive.read("protocol.json"))["warnings"]
    assert (warning["file"], warning["message"]) == ("extracts/2.docx", told["message"])


@pytest.mark.programs
def test_the_client_warns_of_characters_with_no_font(gateway, tmp_path):
    protocol_id = recorded(gateway, samples.with_unknown_characters()).rpartition("/")[2]
    with Client(gateway.url) as client, pytest.warns(UserWarning, match=r"U\+17000"):
        saved = client.download_extract(protocol_id, "2", tmp_path / "2.pdf", pdf=True)
    assert saved.read_bytes().startswith(b"%PDF")


def test_an_abandoned_pdf_stops_libreoffice_and_leaves_nothing(
    gateway, logs, monkeypatch, tmp_path
):
    office, url = StuckOffice(tmp_path), recorded(gateway, word_file("Text"))
    monkeypatch.setenv("MINUTARY_OFFICE_COMMAND", str(office.program))
    address = urlsplit(gateway.url)
    with socket.create_connection((address.hostname, address.port)) as connection:
        request = f"GET {url}/file?format=pdf HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n"
        connection.sendall(request.encode())
        office.child_id()
        assert list(office.folder().glob("*.docx"))
    wait_until(office.has_ended)
    wait_until(lambda: not office.folder().exists())
    assert "downloaded" not in [entry["event"] for entry in logs]
