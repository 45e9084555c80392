"""docker-compose.yml as Compose reads it, and its Minutary containers as local processes."""

import json
import os
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

import httpx
import pytest
import yaml

from minutary.client import Client
from minutary_cli.local.child import running_together
from minutary_cli.local.service import GATEWAY, SERVICES
from tests.deploy.containers import ROOT, Container, image_variables, instruction
from tests.support.meetings import MeetingFolder
from tests.support.programs import program
from tests.support.systems import clean_environment, minutary
from tests.telemetry.collectors import PROMPTLY, HttpCollector

pytestmark = pytest.mark.programs

ONE_SHOT = {"migrate", "api-key"}


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    # Read from elsewhere, so that a developer's .env and minutary.env stay out of it.
    where = "--project-directory", tmp_path_factory.mktemp("compose")
    command = program("docker-compose"), *where, "--file", ROOT / "docker-compose.yml", "config"
    printed = subprocess.check_output([*command, "--format", "json"], env={"PATH": os.defpath})
    return json.loads(printed)["services"]


def test_ports_are_published_on_loopback_only(services):
    ports = [port for service in services.values() for port in service.get("ports", ())]
    assert {port["host_ip"] for port in ports} == {"127.0.0.1"}


def test_whatever_keeps_running_has_a_health_check_and_a_volume(services):
    for name in services.keys() - ONE_SHOT:
        assert services[name]["healthcheck"]["test"], name
        assert "volume" in {mount["type"] for mount in services[name]["volumes"]}, name


def test_synthesizers_can_be_scaled(services):
    assert not {"ports", "container_name"} & services["extract-synthesizer"].keys()


def test_prometheus_scrapes_each_service_at_the_images_port(services):
    (job,) = yaml.safe_load((ROOT / "deploy/prometheus/prometheus.yml").read_text())[
        "scrape_configs"
    ]
    (found,) = job["dns_sd_configs"]
    assert set(found["names"]) == set(SERVICES) <= services.keys()
    assert [str(found["port"])] == [image_variables()["MINUTARY_PORT"]] == instruction("EXPOSE")


@pytest.mark.slow
def test_its_commands_and_variables_make_a_traced_protocol(services, kafka, database_url, tmp_path):
    collector, prefix = HttpCollector(), f"compose-{uuid4().hex[:8]}"
    places = {
        "kafka:9092": kafka.bootstrap_servers,
        "postgresql://minutary:minutary@postgres:5432/minutary": database_url,
        "http://jaeger:4318": collector.url,
        "/var/lib/minutary": str(tmp_path),
    }

    def variables(name):
        given = json.dumps(services[name]["environment"])
        for there, here in places.items():
            given = given.replace(there, here)
        return json.loads(given) | PROMPTLY | {"MINUTARY_TOPIC_PREFIX": prefix}

    key = make_key(services["api-key"], tmp_path / "keys")
    assert make_key(services["api-key"], tmp_path / "keys") == key, "a restart keeps it"
    minutary(*services["migrate"]["command"], environment=clean_environment(**variables("migrate")))
    containers = [
        Container(name, services[name]["command"], variables(name), tmp_path / f"{name}.log")
        for name in SERVICES
    ]
    gateway = containers[SERVICES.index(GATEWAY)]
    with collector, running_together(containers), Client(gateway.url, key) as client:
        for container in containers:
            assert is_healthy(services[container.service], container.port)
        assert httpx.get(f"{gateway.url}/api/v2/agendas").status_code == 401
        agenda = client.upload(MeetingFolder(tmp_path / "meeting").path)
        task = client.wait(client.submit(agenda.agenda_id))
        assert task.status == "COMPLETED"
        assert {span.service for span in collector.trace(task.trace_id)} == set(SERVICES[:3])
    assert not is_healthy(services[GATEWAY], gateway.port)


def make_key(service, folder):
    folder.mkdir(exist_ok=True)
    script = [each.replace("$$", "$") for each in service["command"]]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    subprocess.run([*service["entrypoint"], *script], cwd=folder, env={"PATH": path}, check=True)
    return (folder / "admin-key").read_text().strip()


def is_healthy(service, port):
    _, _, option, script = service["healthcheck"]["test"]
    usual = f":{image_variables()['MINUTARY_PORT']}/"
    assert usual in script
    command = sys.executable, option, script.replace(usual, f":{port}/")
    return subprocess.run(command, capture_output=True).returncode == 0
