"""Real Kafka and PostgreSQL for tests: in containers where Docker runs, else as local processes.

MINUTARY_TEST_SERVERS=local asks for local processes even where Docker runs.
"""

import asyncio
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

from minutary_cli.local.kafka import LocalKafka
from minutary_cli.local.postgres import LocalPostgres
from minutary_cli.local.tls import Tls

# Without fsync a killed server still loses nothing; only a power cut would.
QUICK_POSTGRES = {"fsync": "off"}
_DOCKER_SOCKETS = ("/var/run/docker.sock", "~/.docker/run/docker.sock")


@dataclass(frozen=True)
class Kafka:
    bootstrap_servers: str


@dataclass(frozen=True)
class Postgres:
    url: str


@cache
def docker_answers() -> bool:
    sockets = [Path(socket).expanduser() for socket in _DOCKER_SOCKETS]
    installed = os.environ.get("DOCKER_HOST") or any(map(os.path.exists, sockets))
    if not installed or os.environ.get("MINUTARY_TEST_SERVERS") == "local":
        return False
    import docker

    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


@contextmanager
def running_kafka(data_dir: Path) -> Iterator[Kafka]:
    if docker_answers():
        from testcontainers.community.kafka import KafkaContainer

        with KafkaContainer().with_kraft() as container:
            yield Kafka(container.get_bootstrap_server())
    else:
        server = LocalKafka(data_dir)
        server.start()
        try:
            yield Kafka(server.bootstrap_servers)
        finally:
            server.kill()


@contextmanager
def running_postgres(data_dir: Path) -> Iterator[Postgres]:
    if docker_answers():
        from testcontainers.community.postgres import PostgresContainer

        with PostgresContainer("postgres:17", driver=None) as container:
            yield Postgres(container.get_connection_url())
    else:
        with LocalPostgres(data_dir, settings=QUICK_POSTGRES) as server:
            yield Postgres(server.url)


@contextmanager
def fresh_database(server_url: str) -> Iterator[str]:
    name = f"test_{uuid4().hex}"
    query(server_url, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        query(server_url, f"DROP DATABASE {name} WITH (FORCE)")


def query(url: str, sql: str, **options) -> list[tuple]:
    """Run one statement from synchronous code, whether or not an event loop is running."""
    import asyncpg

    async def fetch():
        connection = await asyncpg.connect(url, **options)
        try:
            return [tuple(row) for row in await connection.fetch(sql)]
        finally:
            await connection.close()

    return apart(fetch())


def apart(coroutine):
    """Run it to its end. The caller may have an event loop of its own."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def loopback_tls(authority_file: Path) -> Tls:
    """A server certificate from a new authority, whose own is written to `authority_file`."""
    import trustme

    authority = trustme.CA()
    authority.cert_pem.write_to_path(authority_file)
    issued = authority.issue_cert("127.0.0.1", "localhost")
    chain = b"".join(pem.bytes() for pem in issued.cert_chain_pems)
    return Tls(certificate=chain, key=issued.private_key_pem.bytes())
