"""A download is whole or an error, and is logged only if it was taken."""

import asyncio
import socket
import threading
from urllib.parse import urlsplit

import pytest

from minutary.errors import LinkDown
from tests.support.damage import DAMAGES, code_after, cut_short, remove
from tests.support.gateway import problem
from tests.support.waiting import wait_until


def recorded(gateway, megabytes=0):
    def document(label):
        return label.encode() + bytes(megabytes * 2**20)

    return f"/api/v2/protocol/{gateway.record_protocol(gateway.upload(), document)}"


def stored(gateway, start):
    """The stored file whose content starts so."""
    (path,) = (each for each in gateway.stored_files() if each.read_bytes().startswith(start))
    return path


def asking_for(gateway, path):
    server = urlsplit(gateway.url)
    connection = socket.create_connection((server.hostname, server.port))
    connection.sendall(f"GET {path} HTTP/1.1\r\nHost: {server.netloc}\r\n\r\n".encode())
    return connection


def events(logs):
    return [entry["event"] for entry in logs if entry["event"].startswith("download")]


@pytest.mark.parametrize("megabytes", [0, 2])
def test_a_lost_document_is_an_error_that_names_it(gateway, logs, megabytes):
    for damage in DAMAGES:
        url = recorded(gateway, megabytes)
        key = gateway.http.get(url).json()["externalStorageKey"]
        damage(gateway.files_dir / key)
        for what in ("file", "archive", "file?format=pdf"):
            answer = problem(gateway.http.get(f"{url}/{what}"), 502, code_after(damage))
            assert f": protocol.docx ({key}). " in answer["detail"]
    assert events(logs) == []
    assert gateway.http.get(f"{url}/extracts/1/file").content.startswith(b"extract 1")


def test_an_archive_names_all_that_is_lost_and_nothing_else(gateway):
    url = recorded(gateway)
    first, second = stored(gateway, b"extract 1"), stored(gateway, b"extract 2")
    remove(first)
    cut_short(second)
    detail = problem(gateway.http.get(f"{url}/archive"), 502, "SOURCE_NOT_FOUND")["detail"]
    names = "extracts/1.docx", first.name, "extracts/2.docx", second.name, "protocol.docx"
    assert [name in detail for name in names] == [True, True, True, True, False]


def test_a_damaged_snapshot_is_not_given_out_as_the_meeting(gateway):
    url = recorded(gateway)
    cut_short(stored(gateway, b'{"format":1,"sequence"'))
    answer = problem(gateway.http.get(f"{url}/meeting"), 502, "SOURCE_CHANGED")
    assert "snapshot.json" in answer["detail"]


def test_a_version_with_a_lost_document_is_not_finalized(gateway):
    url = recorded(gateway)
    cut_short(stored(gateway, b"extract 2"))
    answer = problem(gateway.http.post(f"{url}/finalize"), 502, "SOURCE_CHANGED")
    assert "extracts/2.docx" in answer["detail"]
    assert gateway.http.get(url).json()["finalizedAt"] is None


def test_a_store_that_breaks_off_gives_an_error_and_no_half_file(gateway, monkeypatch):
    async def breaking(key):
        yield b"the first half"
        raise LinkDown("The file store went away.")

    url = recorded(gateway, megabytes=1)
    monkeypatch.setattr(gateway.backend.files, "stream", breaking)
    problem(gateway.http.get(f"{url}/file"), 503, "DEPENDENCY_UNAVAILABLE")


def test_a_download_states_its_length_so_that_a_client_can_tell_a_broken_one(gateway):
    answer = gateway.http.get(f"{recorded(gateway, megabytes=3)}/file")
    assert int(answer.headers["content-length"]) == len(answer.content) == 3 * 2**20 + 8


def test_an_abandoned_archive_stops_reading_and_leaves_nothing(
    gateway, logs, monkeypatch, tmp_path
):
    begun, stopped = threading.Event(), threading.Event()

    async def endless(key):
        try:
            yield b"a start"
            begun.set()
            await asyncio.Event().wait()
        finally:
            stopped.set()

    url = recorded(gateway, megabytes=1)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    monkeypatch.setattr(gateway.backend.files, "stream", endless)
    with asking_for(gateway, f"{url}/archive"):
        assert begun.wait(30)
        assert list(scratch.rglob("*.docx"))
    assert stopped.wait(30)
    wait_until(lambda: not list(scratch.rglob("*.docx")))
    assert events(logs) == []


def test_an_archive_that_was_left_halfway_is_not_logged_as_downloaded(gateway, logs):
    with asking_for(gateway, f"{recorded(gateway, megabytes=12)}/archive") as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 200")
        assert len(connection.recv(100_000, socket.MSG_WAITALL)) == 100_000
    wait_until(lambda: events(logs))
    assert events(logs) == ["download broken off"]
