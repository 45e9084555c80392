"""A whole Minutary in real processes: `minutary serve`, or the four services on Kafka."""

import json
import os
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from subprocess import run
from uuid import uuid4

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer

from minutary.client import Client
from minutary.messaging.kafka.connection import envelope_of
from minutary_cli.local.child import running_together
from minutary_cli.local.service import GATEWAY, MINUTARY, SERVICES, LocalService
from tests.support.servers import apart, query


def clean_environment(**variables):
    """This process's environment, without whatever the developer has configured."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("MINUTARY_", "OTEL_"))}
    inherited |= {name: os.environ[name] for name in {"MINUTARY_CACHE_DIR"} & os.environ.keys()}
    return inherited | {name: str(value) for name, value in variables.items()}


def minutary(*arguments, environment=None, status=0, **options):
    """Run the command, and require this exit status."""
    command, environment = [*MINUTARY, *map(str, arguments)], environment or clean_environment()
    ended = run(command, env=environment, capture_output=True, text=True, **options)
    assert ended.returncode == status, ended.stderr
    assert "Traceback" not in ended.stderr
    return ended


class Served(LocalService):
    def __init__(self, data, environment):
        super().__init__(GATEWAY, environment, data / "serve.log")
        self.data = data

    def launch(self):
        self._spawn([*MINUTARY, "serve", "--data", self.data], env=self.environment)


@dataclass
class System:
    folder: Path
    environment: dict
    services: list
    client: Client = field(init=False)

    def __post_init__(self):
        self.client = Client(self.url)

    @property
    def url(self):
        return self.service(GATEWAY).url

    @property
    def on_kafka(self):
        return "MINUTARY_KAFKA_BOOTSTRAP_SERVERS" in self.environment

    def service(self, name):
        return next(each for each in self.services if each.service == name)

    def run(self, *arguments, status=0, **variables):
        return minutary(*arguments, environment=self.environment | variables, status=status)

    def logs(self):
        """Every JSON line that the services have written."""
        lines = (line for each in self.services for line in each.log.read_text().splitlines(True))
        return [json.loads(line) for line in lines if line.startswith("{") and line.endswith("\n")]

    def sql(self, statement):
        """Rows as tuples. Ids are UUIDs from PostgreSQL, and bare hex from SQLite."""
        if self.on_kafka:
            return query(self.environment["MINUTARY_DATABASE_URL"], statement)
        with (
            closing(sqlite3.connect(self.folder / "minutary.db", timeout=30)) as database,
            database,
        ):
            return database.execute(statement).fetchall()

    def messages(self, topic):
        """All that a Kafka topic holds, as envelopes."""
        return apart(_read_topic(*self._place_of(topic), topic))

    def publish(self, *envelopes):
        """As another service would. A header's value may be bytes or None."""
        for topic, of_topic in groupby(envelopes, lambda envelope: envelope.topic):
            apart(_send(*self._place_of(topic), of_topic))

    def _place_of(self, topic):
        prefix = self.environment.get("MINUTARY_TOPIC_PREFIX", "minutary")
        return self.environment["MINUTARY_KAFKA_BOOTSTRAP_SERVERS"], f"{prefix}.{topic}"


@contextmanager
def running_embedded(folder, **variables):
    """`variables` are whole names, such as MINUTARY_WINDOW=4."""
    folder.mkdir(parents=True, exist_ok=True)
    environment = clean_environment(**{"MINUTARY_FILES_DIR": folder / "files"} | variables)
    with _running(folder, environment, [Served(folder, environment)]) as system:
        yield system


@contextmanager
def running_on_kafka(folder, kafka, database_url, services=SERVICES, **variables):
    """It has topics of its own. Name a service twice for two replicas."""
    folder.mkdir(parents=True, exist_ok=True)
    usual = {
        "MINUTARY_KAFKA_BOOTSTRAP_SERVERS": kafka.bootstrap_servers,
        "MINUTARY_TOPIC_PREFIX": f"test-{uuid4().hex[:8]}",
        "MINUTARY_KAFKA_PARTITIONS": 4,
        "MINUTARY_DATABASE_URL": database_url,
        "MINUTARY_FILES_DIR": folder / "files",
    }
    environment = clean_environment(**usual | variables)
    minutary("migrate", environment=environment)
    processes = [
        LocalService(name, environment, folder / f"{name}-{place}.log")
        for place, name in enumerate(services)
    ]
    with _running(folder, environment, processes) as system:
        yield system


@contextmanager
def _running(folder, environment, processes):
    with running_together(processes):
        system = System(folder, environment, processes)
        with system.client:
            yield system


async def _read_topic(servers, name, topic):
    records, options = [], {"auto_offset_reset": "earliest", "fetch_max_wait_ms": 20}
    async with AIOKafkaConsumer(name, bootstrap_servers=servers, **options) as consumer:
        for partition, end in (await consumer.end_offsets(consumer.assignment())).items():
            while await consumer.position(partition) < end:
                records.append(await consumer.getone(partition))
    return [envelope_of(record, topic) for record in records]


async def _send(servers, name, envelopes):
    async with AIOKafkaProducer(bootstrap_servers=servers) as producer:
        for each in envelopes:
            headers = [
                (k, v.encode() if isinstance(v, str) else v) for k, v in each.headers.items()
            ]
            await producer.send_and_wait(name, each.body, each.key, headers=headers)
