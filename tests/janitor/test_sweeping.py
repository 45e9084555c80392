import asyncio
import os
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa
from structlog.testing import capture_logs

from minutary.files.directory import DirectoryStore
from minutary.files.refusals import forbidden
from minutary.journal import JournalEntry
from minutary.runtime import clock
from minutary.store import agendas, journal, kept_files, tables, tasks
from minutary_janitor.service import Janitor
from minutary_janitor.settings import JanitorSettings
from tests.support.databases import a_request


@pytest.fixture
async def janitor(database, tmp_path):
    async with database.begin() as tx:
        await tx.execute(sa.update(tables.founding).values(at=ago(100)))
    return Janitor(database, DirectoryStore(tmp_path / "files"), JanitorSettings(janitor_batch=3))


def ago(days):
    return clock.now() - timedelta(days=days)


async def add_task(database, status, days, saved=()):
    request, ended = a_request(), status in ("COMPLETED", "FAILED")
    times = {"created_at": ago(days), "completed_at": ago(days) if ended else None}
    saves = {"at": ago(days), "system": "file-store", "action": "save", "result": "ok"}
    async with database.begin() as tx:
        await tasks.create(tx, request)
        this = sa.update(tables.tasks).filter_by(id=request.task_id)
        await tx.execute(this.values(status=status, **times))
        await journal.add(tx, request.task_id, [JournalEntry(subject=k, **saves) for k in saved])
    return request.task_id


async def column(database, name):
    table, _, field = name.partition(".")
    async with database.begin() as tx:
        return set(await tx.scalars(sa.select(tables.metadata.tables[table].c[field])))


async def add_file(janitor, root, days, kept=False):
    key = await janitor.files.save(b"content", "extract.docx")
    os.utime(root / "files" / key, (ago(days).timestamp(),) * 2)
    async with janitor.database.begin() as tx:
        await kept_files.keep(tx, [key] if kept else [])
    return root / "files" / key, key


async def test_it_deletes_tasks_that_finished_over_a_week_ago_and_logs_the_count(janitor, database):
    expired = {await add_task(database, s, 7.1) for s in ["COMPLETED", "FAILED"] * 4}
    lasting = ("COMPLETED", 6.9), ("IN_PROGRESS", 30), ("PENDING", 30)
    spared = {await add_task(database, *each) for each in lasting}
    with capture_logs() as logs:
        await janitor.sweep()
    assert logs[-1]["tasks"] == 8
    assert await column(database, "tasks.id") == await column(database, "journal.task_id") == spared
    assert await column(database, "purged_tasks.id") == expired


async def test_two_janitors_at_once_share_the_work(janitor, database, tmp_path):
    for _ in range(20):
        await add_task(database, "FAILED", 8)
        await add_file(janitor, tmp_path, 1)
    both = await asyncio.gather(janitor.sweep(), janitor.sweep())
    assert sum(swept.tasks for swept in both) == 20
    assert list((tmp_path / "files").rglob("*.docx")) == []


async def test_it_deletes_only_old_files_of_ours_that_nothing_can_need(janitor, database, tmp_path):
    await add_task(database, "IN_PROGRESS", 2)
    orphan, _ = await add_file(janitor, tmp_path, 3)
    recorded, _ = await add_file(janitor, tmp_path, 3, kept=True)
    of_the_running_task, _ = await add_file(janitor, tmp_path, 1)
    foreign = orphan.with_name("contract.docx")
    foreign.touch()
    os.utime(foreign, (0, 0))
    await janitor.sweep()
    assert set(orphan.parent.iterdir()) == {recorded, of_the_running_task, foreign}


async def test_a_new_database_spares_the_files_of_the_one_before_it(janitor, tmp_path):
    theirs, _ = await add_file(janitor, tmp_path, 101)
    ours, _ = await add_file(janitor, tmp_path, 99)
    await janitor.sweep()
    assert (theirs.exists(), ours.exists()) == (True, False)


async def test_a_store_that_refuses_to_list_stops_nothing(janitor):
    def refuse(_):
        raise forbidden("the bucket")

    janitor.files.own_files = refuse
    with capture_logs() as logs:
        assert await janitor.sweep_if_due() is False
    assert logs[-1]["errorCode"] == "FORBIDDEN"


async def test_a_file_younger_than_the_task_deadline_may_belong_to_an_upload(janitor, tmp_path):
    file, _ = await add_file(janitor, tmp_path, 0.2)
    await janitor.sweep()
    assert file.exists()


async def test_where_a_store_cant_list_the_journal_tells_of_orphans(janitor, database, tmp_path):
    janitor.files.can_list = janitor.files.can_delete = False
    orphan, orphan_key = await add_file(janitor, tmp_path, 8)
    recorded, recorded_key = await add_file(janitor, tmp_path, 8, kept=True)
    await add_task(database, "FAILED", 8, saved=[orphan_key, recorded_key])
    assert (await janitor.sweep()).orphans.left == [orphan_key]
    janitor.files.can_delete = True
    assert (await janitor.sweep()).orphans.deleted == 1
    assert (orphan.exists(), recorded.exists()) == (False, True)
    assert await column(database, "stray_files.key") == set()


async def test_it_forgets_old_ids_and_agendas_that_never_were(janitor, database):
    old, recent = a_request().task_id, a_request().task_id
    async with database.begin() as tx:
        for some_id, days in ((old, 31), (recent, 0.1)):
            await tx.execute(sa.insert(tables.purged_tasks).values(id=some_id, purged_at=ago(days)))
            await agendas.lock(tx, some_id)
            this = sa.update(tables.agendas).filter_by(id=some_id)
            await tx.execute(this.values(updated_at=ago(days)))
    await janitor.sweep()
    assert await column(database, "purged_tasks.id") == {recent}
    assert await column(database, "agendas.id") == {recent}


async def test_a_missed_sweep_is_made_up_for_once(janitor, database):
    async with database.begin() as tx:
        await tx.execute(sa.insert(tables.sweeps).values(finished_at=ago(3)))
    assert [await janitor.sweep_if_due(), await janitor.sweep_if_due()] == [True, False]


@pytest.mark.parametrize(
    ("zone", "now", "due"),
    [
        ("UTC", "2026-04-18T02:59", "2026-04-17T03:00"),
        ("UTC", "2026-04-18T03:00", "2026-04-18T03:00"),
        ("Europe/Moscow", "2026-04-18T00:01", "2026-04-18T00:00"),
        ("Asia/Tokyo", "2026-04-18T19:00", "2026-04-18T18:00"),
    ],
)
def test_a_sweep_is_due_daily_at_three(zone, now, due):
    now, due = (datetime.fromisoformat(each).replace(tzinfo=UTC) for each in (now, due))
    assert JanitorSettings(janitor_zone=zone).last_due(now) == due
