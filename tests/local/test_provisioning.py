"""A machine with neither Java, Maven nor PostgreSQL. About half a gigabyte is fetched."""

import shutil
import tempfile
from pathlib import Path

import psutil
import pytest

from minutary_cli.local import postgres_programs
from minutary_cli.local.java import java_home
from minutary_cli.local.kafka import LocalKafka
from minutary_cli.local.postgres import LocalPostgres
from tests.support.servers import query

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1200)]

FOR_MAVEN_S_SCRIPT = ("basename", "dirname", "expr", "ls", "readlink", "sh", "tr", "uname")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    for name in FOR_MAVEN_S_SCRIPT:
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setattr(postgres_programs, "_DEBIAN", tmp_path / "nothing")
    java_home.cache_clear()
    # Not in `tmp_path`: under root, PostgreSQL's account must be able to reach its programs.
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        monkeypatch.setenv("MINUTARY_CACHE_DIR", folder)
        yield Path(folder).resolve()
    java_home.cache_clear()


def test_postgresql_is_installed_once(cache, tmp_path, capfd):
    for announced in (True, False):
        with LocalPostgres(tmp_path / "data") as server:
            assert query(server.url, "SELECT 1") == [(1,)]
        assert (f"into {cache}" in capfd.readouterr().err) is announced


def test_kafka_is_installed_with_java_and_maven(cache, tmp_path):
    with LocalKafka(tmp_path / "data") as server:
        assert Path(psutil.Process(server.pid).exe()).is_relative_to(cache)
