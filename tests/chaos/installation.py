"""What the faults are aimed at. Nothing here is restarted except by the fault that stopped it."""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

import asyncpg

from minutary_cli.local.child import running_together
from minutary_cli.local.ports import HOST
from minutary_cli.local.service import SERVICES, LocalService
from tests.chaos.brokers import COPIES, Brokers
from tests.chaos.network import Network
from tests.support.replicated_postgres import ReplicatedPostgres
from tests.support.seaweedfs import SeaweedFs
from tests.support.servers import query
from tests.support.systems import System, clean_environment, minutary
from tests.support.waiting import wait_until

CONSUMERS = "protocol-orchestrator", "extract-synthesizer"
SESSION_SECONDS = 3
HURRIED = {
    "MINUTARY_KAFKA_PARTITIONS": 4,
    "MINUTARY_KAFKA_SESSION_SECONDS": SESSION_SECONDS,
    "MINUTARY_DATABASE_IDLE_SECONDS": SESSION_SECONDS,
    "MINUTARY_LEASE_SECONDS": SESSION_SECONDS,
    "MINUTARY_RETRY_SECONDS": 0.2,
    "MINUTARY_RETRIES": 20,
    "MINUTARY_WINDOW": 4,
    "MINUTARY_WORKERS": 1,
    "MINUTARY_MAX_UNFINISHED_TASKS": 1000,
}
_OUTAGE = (
    OSError,
    asyncpg.OperatorInterventionError,
    asyncpg.PostgresConnectionError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)


@dataclass(frozen=True)
class Installation:
    system: System
    network: Network
    brokers: Brokers
    postgres: ReplicatedPostgres
    s3: SeaweedFs

    def replicas_of(self, service):
        return [each for each in self.system.services if each.service == service]

    def sql(self, statement):
        """From the primary, once there is one, and past the relays."""
        answers = []

        def answered():
            try:
                answers.append(query(self.postgres.primary.url, statement, command_timeout=60))
            except _OUTAGE:
                return False
            return True

        wait_until(answered, timeout=300, every=0.2)
        return answers[0]

    def unfinished(self):
        return self.sql("SELECT count(*) FROM tasks WHERE completed_at IS NULL")[0][0]


def name_of(topic):
    return f"minutary.{topic}"


@contextmanager
def running_installation(folder):
    for name in ("s3", "logs"):
        (folder / name).mkdir()
    with ExitStack() as running:
        network = running.enter_context(Network())
        brokers, s3 = Brokers(folder, network), SeaweedFs(folder / "s3")
        for server in (*brokers.nodes.values(), s3):
            running.callback(server.kill)
            server.revive()
        postgres = running.enter_context(ReplicatedPostgres(folder))
        for server in (*brokers.nodes.values(), s3):
            server.wait_ready()

        ports = [network.relay(node, node.port) for node in postgres.nodes]
        servers = {
            "MINUTARY_DATABASE_URL": postgres.url_through(ports),
            "MINUTARY_KAFKA_BOOTSTRAP_SERVERS": brokers.bootstrap_servers,
            "MINUTARY_KAFKA_REPLICATION_FACTOR": COPIES,
            "MINUTARY_S3_ENDPOINT": f"http://{HOST}:{network.relay(s3, urlsplit(s3.url).port)}",
        }
        environment = clean_environment(**HURRIED | s3.variables | servers)
        minutary("migrate", environment=environment)
        services = [
            LocalService(name, environment, folder / f"logs/{name}-{place}.log")
            for place, name in enumerate((*SERVICES, *CONSUMERS))
        ]
        for service in services:
            service.start_timeout = 600  # It waits for whatever other faults have stopped.
        running.enter_context(running_together(services))
        system = System(folder, environment, services)
        running.enter_context(system.client)
        yield Installation(system, network, brokers, postgres, s3)
