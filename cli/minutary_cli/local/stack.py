"""The whole of Minutary on one machine: Kafka, PostgreSQL and the services, supervised."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from minutary.locales.messages import message
from minutary_cli.local.cache import run_program
from minutary_cli.local.child import running_together
from minutary_cli.local.errors import CannotStart, cannot_keep_data, data_in_use
from minutary_cli.local.kafka import LocalKafka
from minutary_cli.local.ports import require_free
from minutary_cli.local.postgres import LocalPostgres
from minutary_cli.local.service import GATEWAY, MINUTARY, SERVICES, LocalService
from minutary_cli.local.supervisor import Supervisor


class LocalStack:
    """Everything is ready inside the `with` block and stopped after it.

    `replicas` gives a service more than one process; `variables` are added to their environment.
    A child that is killed comes back, unless `supervisor.leaving_alone(child)` holds it.
    """

    supervisor: Supervisor

    def __init__(
        self,
        data_dir: Path,
        port: int | None = None,
        *,
        replicas: Mapping[str, int] | None = None,
        variables: Mapping[str, str] | None = None,
        report: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.data_dir = data_dir.absolute()
        self.logs = self.data_dir / "logs"
        self.kafka = LocalKafka(self.data_dir / "kafka")
        self.postgres = LocalPostgres(self.data_dir / "postgres")
        self.services: list[LocalService] = []
        self._port = port
        self._replicas = dict.fromkeys(SERVICES, 1) | dict(replicas or {})
        self._variables = dict(variables or {})
        self._report = report

    @property
    def url(self) -> str:
        return self.replicas_of(GATEWAY)[0].url

    @property
    def environment(self) -> dict[str, str]:
        """What a `minutary` command needs to work on this installation."""
        servers = {
            "MINUTARY_DATABASE_URL": self.postgres.url,
            "MINUTARY_KAFKA_BOOTSTRAP_SERVERS": self.kafka.bootstrap_servers,
        }
        files = {"MINUTARY_FILES_DIR": str(self.data_dir / "files")}
        return files | os.environ | self._variables | servers

    def replicas_of(self, service: str) -> list[LocalService]:
        return [replica for replica in self.services if replica.service == service]

    def __enter__(self) -> Self:
        with ExitStack() as started:
            started.enter_context(self._locking_data())
            if self._port:
                require_free(self._port, message("local.gateway", "the gateway"))
            self._report(message("up.starting_servers", "Starting Kafka and PostgreSQL"))
            started.enter_context(running_together([self.kafka, self.postgres]))
            run_program("minutary migrate", [*MINUTARY, "migrate"], env=self.environment)
            self._report(message("up.starting_services", "Starting the services"))
            self.services = list(self._plan_services())
            started.enter_context(running_together(self.services))
            self.supervisor = Supervisor([self.kafka, self.postgres, *self.services], self._report)
            started.enter_context(self.supervisor)
            self._started = started.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._started.close()

    def _plan_services(self) -> Iterator[LocalService]:
        for service, count in self._replicas.items():
            for number in range(1, count + 1):
                log = self.logs / (f"{service}-{number}.log" if count > 1 else f"{service}.log")
                port = self._port if (service, number) == (GATEWAY, 1) else None
                yield LocalService(service, self.environment, log, port)

    @contextmanager
    def _locking_data(self) -> Iterator[None]:
        lock = FileLock(self.data_dir / "up.lock", timeout=0, thread_local=False)
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.logs.mkdir(exist_ok=True)
            lock.acquire()
        except Timeout:
            raise CannotStart(data_in_use(self.data_dir)) from None
        except OSError as error:
            raise cannot_keep_data(self.data_dir, error) from None
        try:
            yield
        finally:
            lock.release()
