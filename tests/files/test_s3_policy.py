"""The manual's access policy, on a server that enforces it."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.manual import example
from tests.support.minio import Minio
from tests.support.refusals import refused
from tests.support.systems import running_on_kafka

pytestmark = pytest.mark.programs


@pytest.fixture(scope="module")
def variables(tmp_path_factory):
    with Minio(tmp_path_factory.mktemp("minio")) as minio:
        variables = minio.bucket_under(example("file-stores.md", "S3", "json"))
        minio.put("drafts/loan.docx", b"a draft")
        minio.put("payroll/march.xlsx", b"not ours")
        yield variables


def test_every_service_becomes_ready_and_makes_a_protocol(
    variables, tmp_path, kafka, database_url, cranes
):
    with running_on_kafka(tmp_path / "system", kafka, database_url, **variables) as system:
        assert all(service.is_ready() for service in system.services)
        task_id = system.client.submit(system.client.upload(cranes.path).agenda_id)
        assert system.client.wait(task_id).status == "COMPLETED"


async def test_it_allows_all_that_a_store_does_and_no_other_file(variables, open_store):
    store = open_store(variables)
    assert await store.load("drafts/loan.docx") == b"a draft"
    with refused("SOURCE_NOT_FOUND"):
        await store.load("drafts/missing.docx")
    with refused("FORBIDDEN"):
        await store.load("payroll/march.xlsx")

    key = await store.save(bytes(12_000_000), "draft.docx")  # Large enough to go in parts.
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    assert key in [own async for own in store.own_files(tomorrow)]
    await store.delete(key)
    with refused("SOURCE_NOT_FOUND"):
        await store.load(key)
