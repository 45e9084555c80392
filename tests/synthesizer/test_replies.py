import asyncio
from uuid import uuid4

import pytest

from minutary.documents.snapshot import Snapshot
from minutary.documents.template_set import load_template_set
from minutary.events import ExtractRequested, Fault, ProtocolFailed
from minutary.files.directory import DirectoryStore
from minutary.limits import Limits
from minutary.meeting import DirectoryFolder, read_meeting
from minutary.stored_file import StoredFile
from minutary.workers.pool import Pool, PoolSettings
from minutary_synthesizer.failed_tasks import FailedTasks
from minutary_synthesizer.synthesis import Synthesis
from tests.support.meetings import text_in


@pytest.fixture
def synthesize(cranes):
    with Pool(PoolSettings(workers=1)) as pool:
        yield Synthesis(DirectoryStore(cranes.path), pool, Limits())


@pytest.fixture
async def requests(cranes, synthesize):
    async def saved(content):
        return StoredFile.of(await synthesize.files.save(content, "file"), content)

    meeting = read_meeting(DirectoryFolder(cranes.path), Limits()).meeting
    snapshot = Snapshot(
        sequence=1,
        meeting=meeting,
        files={
            key: StoredFile.of(key, (cranes.path / key).read_bytes()) for key in meeting.file_ids
        },
        kit=await saved(load_template_set("finance", "en", {}, None).to_bytes()),
        content_fingerprint="",
        warnings=(),
    )
    alike = {"task_id": uuid4(), "agenda_id": uuid4(), "requested_by": "orlova", "attempt": 1}
    alike |= {"snapshot": await saved(snapshot.model_dump_json().encode()), "corrected": False}
    return [ExtractRequested(position=at, turn=at, **alike) for at in range(3)]


async def test_a_tasks_questions_share_one_reading_of_its_snapshot(synthesize, requests):
    replies = await asyncio.gather(*map(synthesize, requests))
    loaded = [entry.subject for reply in replies for entry in reply.journal]
    assert loaded.count(requests[0].snapshot.key) == 1
    assert "of crane 3" in text_in(await synthesize.files.load(replies[2].piece.extract_key))


async def test_a_draft_that_changed_after_loading_is_refused(synthesize, requests, cranes):
    cranes.write_draft("2", "Slipped in afterwards.")
    reply = await synthesize(requests[1])
    assert (reply.fault, reply.problem.code) == (Fault.REFUSED, "SOURCE_CHANGED")
    assert reply.problem.message.startswith("Question 2, file drafts/2.docx")


async def test_work_for_a_failed_task_is_dropped_whether_begun_or_not():
    failed, doomed, begun = FailedTasks(), uuid4(), asyncio.Event()

    async def endless():
        begun.set()
        await asyncio.Event().wait()

    under_way = asyncio.create_task(failed.unless_failed(doomed, endless()))
    await begun.wait()
    news = ProtocolFailed(task_id=doomed, agenda_id=uuid4(), error_code="X", error_message="X")
    await failed.on_events([news])
    assert await under_way is None
    assert await failed.unless_failed(doomed, endless()) is None
    assert await failed.unless_failed(uuid4(), asyncio.sleep(0, "made")) == "made"
