"""What each release stored and sent opens whole in this one."""

import asyncio
import json
import shutil
from importlib.metadata import version
from uuid import UUID
from zipfile import ZipFile

import asyncpg
import pytest

from minutary.events import EVENT_TYPES, Envelope, Topic
from minutary_cli.local.service import SERVICES
from tests.compatibility.record import RELEASES, answers_about
from tests.support.meetings import text_in
from tests.support.systems import minutary, running_on_kafka


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


def messages_of(release):
    recorded = map(json.loads, (release / "messages.jsonl").read_bytes().splitlines())
    return [
        Envelope(Topic(m["topic"]), m["key"].encode(), m["headers"], m["body"].encode())
        for m in recorded
    ]


def still_has(now, then):
    """Whether `now` says all that `then` did. It may say more."""
    if isinstance(then, dict):
        return all(key in now and still_has(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(still_has, now, then))
    return now == then


async def restore(url, dump):
    connection = await asyncpg.connect(url)
    await connection.execute(dump.read_text(encoding="utf-8"))
    await connection.close()


def test_this_release_has_recorded_every_type_of_message():
    recorded = messages_of(RELEASES / version("minutary"))
    assert {message.headers["ce_type"] for message in recorded} == set(EVENT_TYPES)


def test_its_messages_are_read_with_nothing_lost(release):
    for message in messages_of(release):
        assert still_has(message.decode().model_dump(mode="json"), json.loads(message.body))


def folders_of(release):
    with ZipFile(release / "embedded.zip") as archive:
        examples = sorted({name.partition("/")[0] for name in archive.namelist()})
    return [pytest.param(release, each, id=f"{release.name} {each}") for each in examples]


@pytest.mark.parametrize(
    ("release", "example"), [each for one in sorted(RELEASES.iterdir()) for each in folders_of(one)]
)
def test_its_finalized_folder_is_returned_as_signed_and_can_be_corrected(
    release, example, tmp_path
):
    shutil.unpack_archive(release / "embedded.zip", tmp_path)
    meeting, out = tmp_path / example / "meeting", tmp_path / example / "out"
    signed = (out / "protocol.docx").read_bytes()
    (out / "protocol.docx").unlink()
    assert "(version 1, finalized)" in minutary("generate", meeting, "--out", out).stdout
    assert (out / "protocol.docx").read_bytes() == signed

    with (meeting / "meeting.yaml").open("a", encoding="utf-8") as file:
        file.write("\ncorrection: {date: 2027-01-15, reason: A misprint}\n")
    assert "(0 made" in minutary("generate", meeting, "--out", out).stdout
    corrected = text_in(out / "protocol.docx")
    assert "A misprint" in corrected
    assert set(text_in(signed).splitlines()) <= set(corrected.splitlines())


def test_its_database_migrates_and_its_tasks_in_flight_finish(
    release, kafka, database_url, tmp_path
):
    asyncio.run(restore(database_url, release / "database.sql"))
    shutil.unpack_archive(release / "files.zip", tmp_path / "files")
    without_janitor = [name for name in SERVICES if name != "task-janitor"]
    with running_on_kafka(tmp_path, kafka, database_url, without_janitor) as system:
        system.publish(*messages_of(release))
        client = system.client
        of_cranes = client.tasks(agenda_id=next(client.tasks()).agenda_id)
        tasks = [client.wait(task.task_id, 120) for task in of_cranes][::-1]
        assert [task.error_code for task in tasks] == (
            [None, "SOURCE_UNREADABLE", "CANCELLED", None, None]
        )
        # A task that this release loads may lay the correction out anew, as one more version.
        signed, *corrected = (
            text_in(client.download_protocol(each.protocol_id, tmp_path / "protocol.docx"))
            for each in client.versions(tasks[0].agenda_id)
        )
        assert ("of crane 2" in signed, len(corrected) in (1, 2)) == (True, True)
        assert all("Rent it instead." in text and "of crane 3" in text for text in corrected)
        assert client.record(tasks[0].protocol_id).finalized_at
        assert system.messages(Topic.DEAD_LETTERS) == []
        if release.name != "1.0.0":  # It had no signatures, links or register.
            then = json.loads((release / "answers.json").read_bytes())
            assert all(then.values())
            assert still_has(answers_about(client, UUID(then["record"][0]["protocolId"])), then)
