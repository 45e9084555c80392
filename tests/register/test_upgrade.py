"""What release 1.0.0 stored joins the register."""

import asyncio
import shutil
from uuid import UUID

import pytest
import sqlalchemy as sa

from minutary.files.directory import DirectoryStore
from minutary.limits import Limits
from minutary.store import protocols
from minutary.store.register import decisions, text_index
from minutary.store.register.decisions import DecisionFilter
from minutary.store.register.scope import Scope
from minutary.store.schema import migrate
from minutary.stored_file import digest_of_file
from minutary.workers.pool import Pool, PoolSettings
from minutary_orchestrator import register_upkeep
from minutary_orchestrator.register_upkeep import RegisterUpkeep
from minutary_orchestrator.steps.dependencies import StepDependencies
from tests.compatibility.record import RELEASES
from tests.compatibility.test_releases import restore
from tests.support.databases import open_postgres
from tests.support.systems import minutary, running_embedded
from tests.support.waiting import wait_until

RELEASE = RELEASES / "1.0.0"
PROTOCOL_ID = UUID("63d60d41-361f-4e46-965e-48f59815efde")


@pytest.fixture(scope="module")
def pool():
    with Pool(PoolSettings(workers=1)) as running:
        yield running


@pytest.fixture
async def upgraded(database_url, tmp_path, pool):
    """The release's PostgreSQL and files, migrated."""
    await restore(database_url, RELEASE / "database.sql")
    shutil.unpack_archive(RELEASE / "files.zip", tmp_path)
    async with open_postgres(database_url) as database:
        await migrate(database)
        yield StepDependencies(database, DirectoryStore(tmp_path), Limits(), pool)


async def catch_up(deps):
    return list((await RegisterUpkeep(deps).catch_up(asyncio.Event())).values())


async def found(deps, words=""):
    async with deps.database.read_only() as tx:
        rows = await decisions.page(tx, Scope(None), DecisionFilter(words), 100)
    return {row["number"]: row["text"] for row in rows}


async def edition_of(deps):
    async with deps.database.read_only() as tx:
        return (await protocols.find(tx, PROTOCOL_ID)).edition


async def test_an_interrupted_upgrade_is_finished_by_the_next_run(upgraded, tmp_path, monkeypatch):
    async def interrupt(*_):
        raise asyncio.CancelledError

    with monkeypatch.context() as patched:
        patched.setattr(text_index, "add", interrupt)
        with pytest.raises(asyncio.CancelledError):
            await catch_up(upgraded)
    assert await found(upgraded) == {}

    assert (await catch_up(upgraded), await catch_up(upgraded)) == ([True], [])
    assert await found(upgraded, "purchases") == {
        number: f"Approve the purchase of crane {number}." for number in "123"
    }
    assert await found(upgraded, "loan") == {"4": "Extend the loan by a year."}
    documents = (await edition_of(upgraded)).documents.values()
    assert [f.sha256 for f in documents] == [digest_of_file(tmp_path / f.key) for f in documents]


@pytest.mark.parametrize(("lost", "searchable"), [("block", ["2", "3"]), ("snapshot", [])])
async def test_a_lost_file_keeps_out_only_its_text_until_it_is_back(
    upgraded, tmp_path, lost, searchable
):
    edition = await edition_of(upgraded)
    file = tmp_path / (
        edition.parts[0].piece.block_key if lost == "block" else edition.snapshot_key
    )
    backup = file.rename(tmp_path / "backup")
    assert await catch_up(upgraded) == [False]
    assert (len(await found(upgraded)), list(await found(upgraded, "purchase"))) == (4, searchable)

    backup.rename(file)
    assert await catch_up(upgraded) == [True]
    assert list(await found(upgraded, "purchase")) == ["1", "2", "3"]


async def test_a_version_that_an_old_orchestrator_records_is_picked_up(upgraded, monkeypatch):
    async def until_shown(version):
        while True:
            async with upgraded.database.read_only() as tx:
                rows = await decisions.page(tx, Scope(None), DecisionFilter(), 1)
            if [row["version"] for row in rows] == [version]:
                return
            await asyncio.sleep(0.01)

    monkeypatch.setattr(register_upkeep, "POLL_SECONDS", 0.01)
    running = asyncio.create_task(RegisterUpkeep(upgraded).run(stop := asyncio.Event()))
    async with asyncio.timeout(60):
        await until_shown(1)
        async with upgraded.database.begin() as tx:
            for statement in RECORD_AS_RELEASED:
                await tx.execute(sa.text(statement))
        await until_shown(2)
    stop.set()
    await running


RECORD_AS_RELEASED = (
    "INSERT INTO protocols SELECT gen_random_uuid(), agenda_id, 2, committee_type, edition, "
    "created_by, created_at FROM protocols",
    "UPDATE agendas SET protocol_id = (SELECT protocol_id FROM protocols WHERE version = 2)",
)


@pytest.fixture
def board(tmp_path):
    """The data that the release left in the example's output folder."""
    shutil.unpack_archive(RELEASE / "embedded.zip", tmp_path)
    return tmp_path / "board/out/.minutary"


def test_serve_upgrades_by_itself_and_a_rebuild_keeps_statuses(board):
    with running_embedded(board) as system:
        client = system.client
        wait_until(lambda: list(client.decisions()))
        before = list(client.decisions())
        assert [each.finalized for each in client.decisions("rents")] == [True]
        assert list(client.decisions("gauges")) == []
        done = client.change_action(next(client.actions()).action_id, "done")
        assert "Another Minutary" in minutary("register", "--data", board, status=1).stderr
        system.sql("UPDATE decisions SET title = 'Spoilt'")

    assert "register: 1." in minutary("register", "--rebuild", "--data", board).stdout
    with running_embedded(board) as system:
        assert list(system.client.decisions()) == before
        assert list(system.client.actions(["done"])) == [done]
