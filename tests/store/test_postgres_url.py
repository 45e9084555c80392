import socket
from urllib.parse import urlsplit

import pytest
import sqlalchemy as sa

from minutary.errors import LinkDown, Refusal
from minutary.store.postgres_url import read_url
from minutary_cli.local.ports import free_port
from minutary_cli.local.postgres import LocalPostgres
from tests.support.databases import open_postgres
from tests.support.servers import QUICK_POSTGRES, loopback_tls


async def ask(url, question="SELECT current_database()"):
    async with open_postgres(url) as database, database.begin() as tx:
        return await tx.scalar(sa.text(question))


@pytest.mark.parametrize(
    ("url", "hosts"),
    [
        ("postgres://u:p@a,b:6432/n", [("a", None), ("b", 6432)]),
        ("postgresql+asyncpg://u@[::1]:5433/n", [("::1", 5433)]),
        ("postgresql://%2Frun%2Fpostgresql/n", [("/run/postgresql", None)]),
        ("postgresql:///n?host=/run/postgresql", [("/run/postgresql", None)]),
        ("postgresql:///n?host=a,b&port=1,2", [("a", 1), ("b", 2)]),
        ("postgresql://a,b/n?port=6432", [("a", 6432), ("b", 6432)]),
        ("postgresql:///n", [(None, None)]),
    ],
)
def test_hosts_are_read_as_libpq_reads_them(url, hosts):
    assert read_url(url).hosts == hosts


@pytest.mark.parametrize(
    "parameters",
    [
        "connect_timeout=10",
        "connect_timeout=0",
        "keepalives=0",
        "channel_binding=prefer&gssencmode=disable",
        "target_session_attrs=read-write&client_encoding=UTF8&sslcompression=0",
        "fallback_application_name=other",
    ],
)
async def test_usual_parameters_are_accepted(postgres, parameters):
    assert await ask(f"{postgres.url}?{parameters}", "SELECT 1") == 1


@pytest.mark.parametrize(
    ("parameters", "setting", "value"),
    [
        ("statement_timeout=7s", "statement_timeout", "7s"),
        ("options=-c%20search_path%3Dminutes", "search_path", "minutes"),
        ("connect_timeout=10", "idle_in_transaction_session_timeout", "30s"),
        ("idle_in_transaction_session_timeout=9s", "idle_in_transaction_session_timeout", "9s"),
        ("application_name=board", "application_name", " board"),
    ],
)
async def test_settings_reach_the_server(postgres, parameters, setting, value):
    assert (await ask(f"{postgres.url}?{parameters}", f"SHOW {setting}")).endswith(value)


async def test_a_parameter_overrides_the_same_part_of_the_url(postgres):
    assert await ask(f"{postgres.url}?dbname=template1") == "template1"


async def test_keepalives_reach_the_socket(postgres):
    parameters = "keepalives_idle=41&keepalives_interval=7&keepalives_count=3&tcp_user_timeout=9000"
    options = socket.TCP_KEEPIDLE, socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT, socket.TCP_USER_TIMEOUT
    async with (
        open_postgres(f"{postgres.url}?{parameters}") as database,
        database.read_only() as tx,
    ):
        link = (await tx.get_raw_connection()).driver_connection._transport.get_extra_info("socket")
        assert link.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        assert [link.getsockopt(socket.IPPROTO_TCP, each) for each in options] == [41, 7, 3, 9000]


@pytest.mark.parametrize(
    ("parameters", "named"),
    [
        ("channel_binding=require", "channel_binding"),
        ("gssencmode=require", "gssencmode"),
        ("target_session_attrs=standby", "target_session_attrs"),
        ("require_auth=scram-sha-256", "require_auth"),
        ("connect_timeout=soon", "connect_timeout"),
        ("keepalives_count=9999", "keepalives_count"),
        ("sslmode=strict", "sslmode"),
        ("sslmode=require&sslrootcert=system", "sslrootcert"),
        ("sslmode=verify-full&sslrootcert=/no/such.pem", "sslrootcert"),
        ("conect_timeout=5", "conect_timeout"),
        ("statement_timeout=soon", "statement_timeout"),
    ],
)
async def test_any_other_is_refused_by_name_and_is_no_outage(postgres, parameters, named):
    with pytest.raises(Refusal, match=named) as refusal:
        await ask(f"{postgres.url}?{parameters}")
    assert "MINUTARY_DATABASE_URL" in refusal.value.message
    assert f":{urlsplit(postgres.url).password}@" not in refusal.value.message


async def test_the_system_s_authorities_are_trusted_and_no_others(tmp_path, monkeypatch):
    tls = loopback_tls(ours := tmp_path / "ours.pem")
    loopback_tls(other := tmp_path / "other.pem")
    with LocalPostgres(tmp_path / "postgres", tls=tls, settings=QUICK_POSTGRES) as server:
        monkeypatch.setenv("SSL_CERT_FILE", str(ours))
        assert await ask(f"{server.url}?sslrootcert=system") == "postgres"
        monkeypatch.setenv("SSL_CERT_FILE", str(other))
        with pytest.raises(LinkDown, match="certificate"):
            await ask(f"{server.url}?sslrootcert=system")


async def test_hosts_that_are_silent_or_down_are_passed_over(postgres):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        others = f"127.0.0.1:{silent.getsockname()[1]},127.0.0.1:{free_port()}"
        url = postgres.url.replace("@", f"@{others},")
        assert await ask(f"{url}?connect_timeout=2", "SELECT 1") == 1
