from contextlib import aclosing

import pytest

from minutary.files.readiness import is_store_ready
from minutary.files.settings import FileStoreSettings, open_file_store
from minutary.telemetry.health import Health
from minutary_cli.local.ports import free_port


@pytest.mark.programs
@pytest.mark.parametrize("wrong", [None, "SECRET_ACCESS_KEY", "ENDPOINT"])
async def test_s3_is_ready_only_if_it_answers_and_accepts_our_keys(seaweedfs, monkeypatch, wrong):
    mistake = {f"MINUTARY_S3_{wrong}": f"http://127.0.0.1:{free_port()}"} if wrong else {}
    for name, value in (seaweedfs.variables | mistake).items():
        monkeypatch.setenv(name, value)
    async with aclosing(open_file_store(FileStoreSettings())) as files:
        health = Health(readiness={"files": lambda: is_store_ready(files)})
        assert await health.missing() == (["files"] if wrong else [])
