"""Kafka and PostgreSQL that answer only once a write is on the disk."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from minutary_cli.local.child import running_together
from minutary_cli.local.kafka import LocalKafka
from minutary_cli.local.postgres import LocalPostgres
from minutary_cli.local.service import SERVICES
from tests.support.servers import Kafka, fresh_database
from tests.support.systems import System, running_on_kafka

# A cluster is durable by its replicas. One node has none, so it must flush.
FLUSHING = {"log.flush.interval.messages": "1"}


@dataclass(frozen=True)
class Servers:
    folder: Path
    kafka: Kafka
    postgres_url: str

    @contextmanager
    def minutary(self, services: Sequence[str] = SERVICES, **variables: str) -> Iterator[System]:
        """One replica of each service, with the default settings and an empty database."""
        folder, default = Path(mkdtemp(dir=self.folder)), {"MINUTARY_KAFKA_PARTITIONS": ""}
        with (
            fresh_database(self.postgres_url) as url,
            running_on_kafka(folder, self.kafka, url, services, **default | variables) as system,
        ):
            yield system


@contextmanager
def durable_servers() -> Iterator[Servers]:
    with TemporaryDirectory() as scratch:
        kafka = LocalKafka(Path(scratch, "kafka"), properties=FLUSHING)
        postgres = LocalPostgres(Path(scratch, "postgres"))
        with running_together([kafka, postgres]):
            yield Servers(Path(scratch), Kafka(kafka.bootstrap_servers), postgres.url)
