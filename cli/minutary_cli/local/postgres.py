"""One PostgreSQL server, on loopback, behind a password that only the data's owner can read."""

import secrets
import shutil
import signal
import time
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from minutary.locales.messages import message
from minutary_cli.local.account import Account
from minutary_cli.local.cache import run_program
from minutary_cli.local.child import Child
from minutary_cli.local.errors import CannotStart
from minutary_cli.local.ports import HOST, free_port, require_free
from minutary_cli.local.postgres_programs import postgres_programs
from minutary_cli.local.tls import Tls, write_private

_USER = "minutary"
_ENVIRONMENT = {"PATH": "/usr/bin:/bin", "LC_ALL": "C", "TZ": "UTC"}
_SETTINGS = {
    "listen_addresses": HOST,
    "unix_socket_directories": "",
    "max_connections": "200",
    # Kept inside the data folder, so that a killed server leaks nothing.
    "dynamic_shared_memory_type": "mmap",
}
_TLS = {"ssl": "on", "ssl_cert_file": "server.pem", "ssl_key_file": "server.pem"}
_OLD_BACKENDS_LINGER = "pre-existing shared memory block"


class LocalPostgres(Child):
    """With `tls`, it refuses every connection that doesn't use TLS."""

    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave.
    orphan_signal = signal.SIGQUIT

    def __init__(
        self,
        data_dir: Path,
        port: int | None = None,
        *,
        tls: Tls | None = None,
        settings: Mapping[str, str] | None = None,
    ) -> None:
        self.data_dir = data_dir.absolute()
        super().__init__("PostgreSQL", self.data_dir / "postgres.log")
        self.port = port or free_port()
        self._cluster = self.data_dir / "cluster"
        self._account = Account.unprivileged()
        self._tls = tls
        self._settings = _SETTINGS | (_TLS if tls else {}) | dict(settings or {})

    @property
    def url(self) -> str:
        return f"postgresql://{_USER}:{self._password}@{HOST}:{self.port}/postgres"

    def launch(self) -> None:
        require_free(self.port, self.name)
        if not self._cluster.exists():
            self._create_cluster()
        self._configure()
        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        with self._account.working_in(self._cluster) as (path, options):
            arguments = ["-D", path, "-p", str(self.port), *settings]
            self._spawn(
                [self._programs / "postgres", *arguments], cwd="/", env=_ENVIRONMENT, **options
            )

    def is_ready(self) -> bool:
        """The server's lock file has its process id in line 1 and its state in line 8."""
        try:
            lines = (self._cluster / "postmaster.pid").read_text(errors="replace").splitlines()
        except FileNotFoundError:
            return False
        ready = len(lines) >= 8 and (lines[0], lines[7].strip()) == (str(self.pid), "ready")
        return ready and self.running

    def wait_ready(self) -> None:
        # A killed server's backends take a moment to notice, and hold its memory until they do.
        deadline = time.monotonic() + self.start_timeout
        while True:
            try:
                return super().wait_ready()
            except CannotStart:
                if _OLD_BACKENDS_LINGER not in self.output() or time.monotonic() > deadline:
                    raise
            time.sleep(0.2)
            self.revive()

    @cached_property
    def _programs(self) -> Path:
        version = self._cluster / "PG_VERSION"
        major = int(version.read_text()) if version.exists() else None
        return postgres_programs(self._account, major)

    @cached_property
    def _password(self) -> str:
        file = self.data_dir / "password"
        if not file.exists():
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_private(file, secrets.token_hex(16).encode())
        return file.read_text()

    def _create_cluster(self) -> None:
        password, work = self._password, self.data_dir / "unfinished"
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir(mode=0o700)
        self._account.give(work)
        self._write(work / "password", password.encode())
        with self._account.working_in(work) as (path, options):
            access = [f"--username={_USER}", f"--pwfile={path}/password", "--auth=scram-sha-256"]
            text = ["--encoding=UTF8", "--locale=C"]
            quick = ["--no-sync"] if self._settings.get("fsync") == "off" else []
            command = [self._programs / "initdb", *access, *text, *quick, f"{path}/cluster"]
            step = message("local.step.create_database", "Creating the database")
            run_program(step, command, cwd="/", env=_ENVIRONMENT, **options)
        (work / "cluster").rename(self._cluster)
        shutil.rmtree(work)

    def _configure(self) -> None:
        kind = "hostssl" if self._tls else "host"
        rules = (f"{kind} {what} all {HOST}/32 scram-sha-256\n" for what in ("all", "replication"))
        self._write(self._cluster / "pg_hba.conf", "".join(rules).encode())
        if self._tls:
            self._write(self._cluster / "server.pem", self._tls.bundle())

    def _write(self, path: Path, content: bytes) -> None:
        write_private(path, content)
        self._account.give(path)
