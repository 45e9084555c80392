import asyncio
from contextlib import aclosing

import pytest

from minutary.client import ApiError
from minutary.files.directory import DirectoryStore
from minutary.store.database import Database
from minutary_janitor.service import Janitor
from minutary_janitor.settings import JanitorSettings
from tests.end_to_end.runs import Agenda
from tests.support.meetings import MeetingFolder


def sweep_all_that_has_ended(system):
    if system.on_kafka:
        eager = {"MINUTARY_RETENTION_DAYS": "0", "MINUTARY_TASK_SECONDS": "0.001"}
        assert '"event": "swept"' in system.run("run", "task-janitor", "--once", **eager).stderr
        return

    async def sweep():
        files = DirectoryStore(system.folder / "files")
        async with aclosing(Database.sqlite(system.folder / "minutary.db")) as database:
            settings = JanitorSettings(retention_days=0, task_seconds=0.001)
            await Janitor(database, files, settings).sweep()

    # SQLite has one writer, so the server's own janitor would run between its transactions.
    served = system.service("api-gateway")
    served.kill()
    asyncio.run(sweep())
    served.start()


def test_the_janitor_spares_running_tasks_and_all_records(system, cranes, gate, tmp_path):
    cranes.add_prkk()
    recorded = Agenda(system, cranes)
    first, _ = recorded.generate()
    cranes.write_draft("1", "Rent it instead.")
    second, _ = recorded.upload().generate()
    cranes.write_draft("2", b"%PDF-1.7")
    failed = recorded.upload().run()
    journal = system.client.journal(failed.task_id)
    orphans = [system.folder / "files" / each.subject for each in journal if each.action == "save"]
    busy = MeetingFolder(tmp_path / "busy")
    busy.write_draft("3", gate.draft)
    running = Agenda(system, busy)
    task_id = running.submit()
    gate.wait_for()
    assert orphans

    sweep_all_that_has_ended(system)

    with pytest.raises(ApiError, match="no task"):
        system.client.status(failed.task_id)
    assert not any(orphan.exists() for orphan in orphans)
    gate.open()
    assert running.wait(task_id).status == "COMPLETED"
    for record in (first, second):
        system.client.download_archive(record.protocol_id, tmp_path / "all.zip")
        assert system.client.meeting(record.protocol_id).number == "7"
    cranes.write_draft("2", "Mended.")
    assert recorded.upload().generate()[1] == ["2"]
