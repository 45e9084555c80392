"""Two PostgreSQL servers on loopback: a primary and its synchronous standby."""

import shutil
import subprocess
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import psutil

from minutary_cli.local.account import Account
from minutary_cli.local.ports import HOST
from minutary_cli.local.postgres import LocalPostgres
from minutary_cli.local.postgres_programs import postgres_programs
from tests.support.servers import QUICK_POSTGRES, query
from tests.support.waiting import wait_until

_SYNCHRONOUS = QUICK_POSTGRES | {"synchronous_standby_names": "*", "wal_keep_size": "256MB"}


class Node(LocalPostgres):
    def __init__(self, folder):
        super().__init__(folder, settings=_SYNCHRONOUS)
        self.cluster = self.data_dir / "cluster"

    def become_standby_of(self, primary):
        """Replace the data with a copy of the primary's. The server must be stopped."""
        account = Account.unprivileged()
        shutil.rmtree(self.cluster, ignore_errors=True)
        self.data_dir.mkdir(mode=0o700, exist_ok=True)
        shutil.copy(primary.data_dir / "password", self.data_dir)
        options = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest"]
        backup = postgres_programs(account, None) / "pg_basebackup"
        subprocess.run([backup, "-d", primary.url, "-D", self.cluster, *options], check=True)
        for path in (self.cluster, *self.cluster.rglob("*")):
            account.give(path)


class ReplicatedPostgres:
    def __init__(self, folder):
        self.nodes = Node(folder / "postgres-1"), Node(folder / "postgres-2")
        self.primary, self.standby = self.nodes

    def __enter__(self):
        self.primary.start()
        self.rebuild_standby()
        return self

    def __exit__(self, *_):
        for node in self.nodes:
            node.kill()

    @property
    def url(self):
        return self.url_through(node.port for node in self.nodes)

    def url_through(self, ports):
        credentials = urlsplit(self.primary.url).netloc.partition("@")[0]
        hosts = ",".join(f"{HOST}:{port}" for port in ports)
        return f"postgresql://{credentials}@{hosts}/postgres?target_session_attrs=read-write"

    def promote_standby(self):
        """The two change places. The old primary can commit nothing more: it has no standby."""
        assert query(self.standby.url, "SELECT pg_promote(true, 120)") == [(True,)]
        self.primary, self.standby = self.standby, self.primary

    def rebuild_standby(self):
        self.standby.kill()
        wait_until(lambda: not _processes_in(self.standby.cluster))
        self.standby.become_standby_of(self.primary)
        self.standby.start()
        self.wait_synchronous()

    def wait_synchronous(self):
        states = "SELECT sync_state FROM pg_stat_replication"
        wait_until(lambda: ("sync",) in query(self.primary.url, states), every=0.1)

    def fail_over(self):
        self.primary.kill()
        self.promote_standby()
        self.rebuild_standby()


@contextmanager
def frozen(server):
    """Stop the server and its backends, each of which is a process of its own."""
    server.freeze()
    backends = psutil.Process(server.pid).children()
    try:
        for backend in backends:
            with suppress(psutil.NoSuchProcess):
                backend.suspend()
        yield
    finally:
        for backend in backends:
            with suppress(psutil.NoSuchProcess):
                backend.resume()
        server.thaw()


def _processes_in(cluster):
    """A killed server's backends outlive it by a moment, and may still write."""
    return [each for each in psutil.process_iter(["cwd"]) if each.info["cwd"] == str(cluster)]
