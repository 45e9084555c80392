"""The chart's limits leave room for each service's main process and all of its workers."""

import pytest
import yaml

from benchmarks.memory import TARGET_MB
from minutary.limits import MB
from minutary.workers.pool import PoolSettings
from minutary_cli.local.service import GATEWAY, SERVICES
from minutary_gateway.operations.workers import Workers
from tests.deploy.containers import ROOT

VALUES = yaml.safe_load((ROOT / "deploy/helm/minutary/values.yaml").read_text())


def workers_of(service, settings):
    if service != GATEWAY:
        return 0 if service == "task-janitor" else settings.workers
    workers = Workers(settings)
    workers.close()
    return workers.size


@pytest.mark.parametrize("service", SERVICES)
def test_a_limit_holds_the_main_process_and_every_worker_at_its_largest(service, monkeypatch):
    own = VALUES["services"][service]
    for name, value in (VALUES["settings"] | own["settings"]).items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    settings, limit = PoolSettings(), own["resources"]["limits"]["memory"]
    needed = TARGET_MB * MB + workers_of(service, settings) * settings.worker_memory_bytes
    assert needed <= int(limit[:-2]) * {"Mi": MB, "Gi": 1024 * MB}[limit[-2:]] < needed + 512 * MB
