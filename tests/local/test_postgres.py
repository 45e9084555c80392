import socket
import ssl
import stat

import asyncpg
import psutil
import pytest

from minutary.errors import MinutaryError
from minutary_cli.local.postgres import LocalPostgres
from tests.support.servers import QUICK_POSTGRES, loopback_tls, query


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    home.chmod(0o700)
    return home


@pytest.fixture(scope="module")
def server(home):
    with LocalPostgres(home / "мои данные", settings=QUICK_POSTGRES) as server:
        yield server


@pytest.mark.parametrize("run", [1, 2])
def test_each_test_gets_an_empty_database(database_url, run):
    query(database_url, "CREATE TABLE only_one ()")
    tables = query(database_url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    assert tables == [("only_one",)]


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_rows_survive_a_restart(server, ending):
    url = server.url
    query(url, f"CREATE TABLE after_{ending} AS SELECT 'Решили' AS word")
    getattr(server, ending)()
    with pytest.raises(ConnectionRefusedError):
        query(url, "SELECT 1")
    server.start()
    assert query(url, f"SELECT word FROM after_{ending}") == [("Решили",)]


def test_it_runs_unprivileged_and_leaves_a_private_home_private(server, home):
    assert 0 not in psutil.Process(server.pid).uids()
    assert stat.S_IMODE(home.stat().st_mode) == 0o700


def test_other_users_of_the_machine_need_the_password(server):
    with pytest.raises(asyncpg.InvalidPasswordError):
        query(server.url, "SELECT 1", password="guess")


def test_with_tls_it_accepts_nothing_else(tmp_path):
    tls = loopback_tls(tmp_path / "ca.pem")
    trusting = ssl.create_default_context(cafile=tmp_path / "ca.pem")
    with LocalPostgres(tmp_path / "data", tls=tls, settings=QUICK_POSTGRES) as server:
        assert query(server.url, "SELECT 1", ssl=trusting) == [(1,)]
        with pytest.raises(asyncpg.InvalidAuthorizationSpecificationError):
            query(server.url, "SELECT 1", ssl=False)


def test_a_busy_port_is_refused_by_number(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(MinutaryError, match=f"Port {port} is in use"):
            LocalPostgres(tmp_path, port).start()


def test_a_server_that_cannot_start_says_why(tmp_path):
    server = LocalPostgres(tmp_path, settings=QUICK_POSTGRES | {"shared_buffers": "plenty"})
    with pytest.raises(MinutaryError, match=r"shared_buffers.*postgres\.log"):
        server.start()
