"""PgBouncer on loopback, with its default settings but for the pool's mode and size."""

import os
import shutil
import signal
from urllib.parse import urlsplit

from minutary_cli.local.account import Account
from minutary_cli.local.child import Child
from minutary_cli.local.ports import HOST, free_port


class PgBouncer(Child):
    stop_signal = signal.SIGKILL  # The others wait for clients, or are ignored in a shell job.

    def __init__(self, folder, database_url, mode, size=20):
        super().__init__("PgBouncer", folder / "pgbouncer.log")
        self._folder, self._mode, self._size = folder / "pgbouncer", mode, size
        self._server, self._port = urlsplit(database_url), free_port()
        credentials = self._server.netloc.partition("@")[0]
        self.url = self._server._replace(netloc=f"{credentials}@{HOST}:{self._port}").geturl()

    def launch(self):
        self._folder.mkdir(exist_ok=True)
        (self._folder / "users").write_text(f'"{self._server.username}" "{self._server.password}"')
        (self._folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={self._server.hostname} port={self._server.port}\n"
            f"[pgbouncer]\nlisten_addr = {HOST}\nlisten_port = {self._port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            f"pool_mode = {self._mode}\ndefault_pool_size = {self._size}\n"
            "server_round_robin = 1\n"  # Or one client would get the same session every time.
        )
        program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
        assert program, "This test needs pgbouncer; .ci/run shows how to install it."
        with Account.unprivileged().working_in(self._folder) as (_, options):
            self._spawn([program, "pgbouncer.ini"], cwd=self._folder, **options)

    def is_ready(self):
        return "process up" in self.output()
