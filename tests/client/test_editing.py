"""What a secretary does in the console, done through the client."""

import datetime as dt
import zipfile

import pytest

from minutary.client import ApiError, Client
from tests.support.docx_writing import word_file
from tests.support.gateway import meeting, running_gateway, zipped
from tests.support.meetings import text_in

LOAN, DRAFT = "проекты/заём №1 (50%).docx", word_file("Lend.")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editing")
    with running_gateway(folder) as gateway, Client(gateway.url) as opened:
        yield opened


def made(client, **changes):
    held = meeting(**changes)
    held["questions"][0]["sourceFileId"] = LOAN
    agenda_id = client.put_meeting(held).agenda_id
    assert client.put_file(agenda_id, LOAN, DRAFT, if_revision=1).problems == ()
    return agenda_id


def test_a_meeting_is_read_changed_and_taken_back(client, tmp_path):
    agenda_id = made(client)
    first, revision = client.current_meeting(agenda_id)
    client.put_meeting(first | {"place": "Leeds"}, agenda_id, if_revision=revision)
    [lacking] = client.remove_file(agenda_id, LOAN, if_revision=3).problems
    assert lacking.path == "questions[0].sourceFileId"
    paths = [[change.path for change in each.changes or ()] for each in client.revisions(agenda_id)]
    assert paths == [[f"files.{LOAN}"], ["place"], [f"files.{LOAN}"], []]
    assert client.restore(agenda_id, revision, if_revision=4).problems == ()
    assert client.current_meeting(agenda_id) == (first, 5)
    assert client.download_file(agenda_id, LOAN, tmp_path / "a.docx").read_bytes() == DRAFT


@pytest.mark.parametrize(
    "change",
    [
        lambda client, at: client.put_meeting(meeting(), at, if_revision=1),
        lambda client, at: client.upload(zipped(), at, if_revision=1),
        lambda client, at: client.put_file(at, LOAN, word_file("Refuse."), if_revision=1),
        lambda client, at: client.remove_file(at, LOAN, if_revision=1),
        lambda client, at: client.restore(at, 1, if_revision=1),
        lambda client, at: client.delete(at, if_revision=1),
    ],
    ids=["put_meeting", "upload", "put_file", "remove_file", "restore", "delete"],
)
def test_a_change_of_a_revision_that_is_not_the_latest_is_refused(client, change):
    agenda_id = made(client)
    with pytest.raises(ApiError) as refusal:
        change(client, agenda_id)
    assert (refusal.value.status, client.agenda(agenda_id).revision) == (412, 2)


def test_a_second_meeting_under_one_number_is_warned_of_found_and_deleted(client):
    first = made(client, number="41", date="2024-02-01")
    second = client.put_meeting(meeting(number="41", date="2024-02-02"))
    [warning] = second.warnings
    assert (warning.code, str(first) in warning.message) == ("DUPLICATE_MEETING", True)

    def found():
        matching = client.agendas("secret", state="new", until=dt.date(2024, 12, 31))
        return [each.agenda_id for each in matching]

    assert found() == [second.agenda_id, first]
    client.delete(second.agenda_id)
    assert found() == [first]


def test_the_next_meeting_gets_its_papers(client, tmp_path):
    following = client.next_agenda(made(client)).agenda_id
    held, revision = client.current_meeting(following)
    with pytest.raises(ApiError, match="date"):
        client.download_papers(following, tmp_path / "papers.zip")
    held |= {"date": "2026-04-25", "questions": [{"title": "Crane hire", "decision": "Hire."}]}
    client.put_meeting(held, following, if_revision=revision)
    papers = zipfile.ZipFile(client.download_papers(following, tmp_path / "papers.zip"))
    assert held["number"] == "8/2026"
    assert "Crane hire" in text_in(papers.read("ballots/ada.docx"))
