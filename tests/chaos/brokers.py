"""Three Kafka nodes, which reach each other and are reached only through the network's relays."""

import asyncio
import secrets

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import KafkaError

from minutary_cli.local.kafka import LocalKafka
from minutary_cli.local.ports import HOST, free_port
from tests.support.servers import apart
from tests.support.waiting import wait_until

COPIES = 3
_REPLICATED = {
    "offsets.topic.replication.factor": COPIES,
    "offsets.topic.num.partitions": 3,
    "min.insync.replicas": 2,
    "replica.lag.time.max.ms": 5000,
    "replica.fetch.backoff.ms": 200,
    # On a busy machine: a request to the controller times out after one heartbeat's interval.
    "broker.heartbeat.interval.ms": 1500,
    "broker.session.timeout.ms": 5000,
    "initial.broker.registration.timeout.ms": 600_000,
    "controller.quorum.fetch.timeout.ms": 5000,
    "controller.quorum.election.timeout.ms": 3000,
    "controller.quorum.request.timeout.ms": 5000,
}


class Brokers:
    def __init__(self, folder, network):
        numbers = range(1, COPIES + 1)
        public = {number: (free_port(), free_port()) for number in numbers}
        voters = ",".join(f"{number}@{HOST}:{public[number][1]}" for number in numbers)
        cluster_id, self.nodes = secrets.token_urlsafe(16), {}
        for number in numbers:
            own = free_port(), free_port()
            properties = _REPLICATED | {
                "node.id": number,
                "listeners": _listeners(*own),
                "advertised.listeners": _listeners(*public[number]),
                "controller.quorum.voters": voters,
            }
            node = self.nodes[number] = LocalKafka(
                folder / f"kafka-{number}", own[0], properties=properties, cluster_id=cluster_id
            )
            node.start_timeout = 600
            for port, public_port in zip(own, public[number], strict=True):
                network.relay(node, port, public_port)
        self.bootstrap_servers = ",".join(f"{HOST}:{port}" for port, _ in public.values())

    def leader_in(self, topic, chance):
        """The node that leads one of the topic's partitions."""
        self.wait_in_sync()
        leaders = [each["leader"] for each in self._partitions(topic)]
        return self.nodes[chance.choice([each for each in leaders if each in self.nodes] or [1])]

    def wait_in_sync(self):
        def in_sync():
            return {len(each["isr"]) for each in self._partitions()} == {COPIES}

        wait_until(in_sync, timeout=300, every=0.5)

    def records(self, topic, last=None):
        """All that the topic holds, or the `last` so many of each partition."""
        return _retrying(lambda: self._read(topic, last))

    def send(self, topic, messages, compression=None):
        """Each message is a key, a value and headers. Some may arrive twice."""
        _retrying(lambda: self._send(topic, messages, compression))

    def _partitions(self, topic=None):
        found = _retrying(self._describe)
        return [each for it in found if topic in (None, it["topic"]) for each in it["partitions"]]

    async def _describe(self):
        admin = AIOKafkaAdminClient(bootstrap_servers=self.bootstrap_servers)
        try:
            await admin.start()
            return await admin.describe_topics()
        finally:
            await admin.close()

    async def _read(self, topic, last):
        records = []
        consumer = AIOKafkaConsumer(
            topic, bootstrap_servers=self.bootstrap_servers, fetch_max_wait_ms=20
        )
        try:
            await consumer.start()
            if not consumer.assignment():
                raise KafkaError(f"{topic} has no partitions yet")
            for partition, end in (await consumer.end_offsets(consumer.assignment())).items():
                consumer.seek(partition, max(0, end - last) if last else 0)
                while await consumer.position(partition) < end:
                    fetched = await consumer.getmany(partition, timeout_ms=1000)
                    records += fetched.get(partition, [])
        finally:
            await consumer.stop()
        return records

    async def _send(self, topic, messages, compression):
        producer = AIOKafkaProducer(
            bootstrap_servers=self.bootstrap_servers, acks="all", compression_type=compression
        )
        try:
            await producer.start()
            sent = [
                await producer.send(topic, value, key, headers=list(headers))
                for key, value, headers in messages
            ]
            await asyncio.gather(*sent)
        finally:
            await producer.stop()


def _listeners(broker_port, controller_port):
    return f"PLAINTEXT://{HOST}:{broker_port},CONTROLLER://{HOST}:{controller_port}"


def _retrying(call, attempts=30):
    async def patiently():
        for _ in range(attempts - 1):
            try:
                return await asyncio.wait_for(call(), 60)
            except (KafkaError, OSError):
                await asyncio.sleep(1)
        return await call()

    return apart(patiently())
