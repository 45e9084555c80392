"""Wrong usage is status 2; a refusal is status 1, with its reason on the last line."""

import socket

import pytest

from minutary_cli.local.ports import free_port
from tests.support.imports import loaded_by
from tests.support.systems import clean_environment, minutary


def reason(*arguments, **variables):
    run = minutary(*arguments, environment=clean_environment(**variables), status=1, timeout=100)
    return run.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    "arguments", [["generate", "x"], ["run", "nobody"], ["run", "api-gateway", "--once"]]
)
def test_wrong_usage(arguments):
    assert "Usage:" in minutary(*arguments, status=2).stderr


def test_help_imports_none_of_the_heavy_libraries():
    imported = loaded_by("import minutary_cli.main")
    assert not {"pydantic", "sqlalchemy", "lxml", "fastapi", "asyncio", "babel"} & imported


def test_a_missing_or_wrong_setting_is_named():
    assert "MINUTARY_DATABASE_URL: it is not set" in reason("run", "task-janitor", "--once")
    assert "MINUTARY_WORKERS" in reason("generate", "x", "--out", "y", MINUTARY_WORKERS="many")


def test_a_server_that_does_not_answer_is_named_without_its_password():
    nobody = f"127.0.0.1:{free_port()}"
    url = f"postgresql://minutary:hunter2@{nobody}/minutary"
    said = reason("migrate", MINUTARY_DATABASE_URL=url, MINUTARY_KAFKA_BOOTSTRAP_SERVERS=nobody)
    assert "PostgreSQL is unavailable" in said
    assert "hunter2" not in said


@pytest.mark.parametrize("servers", ["127.0.0.1:abc", "127.0.0.1:99999", "kafka://127.0.0.1:1"])
def test_a_malformed_kafka_address_is_named(servers):
    assert "host:port" in reason("dead-letters", MINUTARY_KAFKA_BOOTSTRAP_SERVERS=servers)


def test_a_malformed_database_url_is_named_and_not_quoted():
    nobody = f"127.0.0.1:{free_port()}"
    url = f"postgresql://localhost:hun/ter2@{nobody}/minutary"
    said = reason("migrate", MINUTARY_DATABASE_URL=url, MINUTARY_KAFKA_BOOTSTRAP_SERVERS=nobody)
    assert "percent-encoded" in said
    assert "hun" not in said


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"127.0.0.1:{port}" in reason("serve", "--port", port, "--data", tmp_path)


def test_there_is_nothing_to_finalize_in_an_ordinary_folder(tmp_path):
    assert "holds no protocol" in reason("finalize", tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_path_that_the_output_encoding_lacks_does_not_crash_the_command(cranes, tmp_path):
    windows = clean_environment(PYTHONIOENCODING="cp1252")
    run = minutary("generate", cranes.save(), "--out", tmp_path / "Итог", environment=windows)
    assert ascii("Итог").strip("'") in run.stdout
    assert (tmp_path / "Итог" / "protocol.docx").exists()
