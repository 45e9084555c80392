"""What can be done to a running installation. A fault returns once it has put things back."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from uuid import uuid4

from minutary.events import Topic
from minutary_cli.local.service import GATEWAY, SERVICES
from tests.chaos.installation import CONSUMERS, SESSION_SECONDS, name_of

CONSUMED = Topic.PROTOCOL_REQUESTS, Topic.EXTRACT_REQUESTS, Topic.EXTRACT_REPLIES
CODECS = None, "gzip", "snappy", "lz4", "zstd"
FOREIGN_KEY = b"foreign-"
AWAY_SECONDS = 2 * SESSION_SECONDS
"""Longer than a Kafka session, a lease, a database lock and a broker's registration last."""
REPLAYED = 150
NEARLY_A_MEBIBYTE = 1_040_000


@dataclass(frozen=True)
class Fault:
    name: str
    target: str
    """Faults overlap, except those with one target."""
    strike: Callable[[], None]
    weight: int = 3
    """How often it is drawn. Those that take long to recover from are rarer."""


class Faults:
    def __init__(self, installation, workload, chance):
        self._it, self._workload, self._chance = installation, workload, chance
        self.unreadable_keys = set()
        """Of the messages that must end as dead letters."""
        self.lost_files = set()

    def every_kind(self):
        def each(action, strike, services):
            return [Fault(f"{action} {name}", name, partial(strike, name)) for name in services]

        return [
            *each("kill -9", self._kill, SERVICES),
            *each("freeze", self._freeze, CONSUMERS),
            *each("cut off", self._cut_off, (GATEWAY, *CONSUMERS)),
            *(Fault(f"replay {it}", "kafka", partial(self._replay, it)) for it in CONSUMED),
            Fault("foreign messages", "kafka", self._send_foreign, 5),
            Fault("oversize messages", "kafka", self._send_oversize),
            Fault("kill -9 a partition's leader", "kafka", self._kill_leader),
            Fault("cut off a partition's leader", "kafka", self._cut_off_leader),
            Fault("kill -9 every broker", "kafka", self._kill_brokers, 1),
            Fault("kill -9 PostgreSQL", "postgres", self._kill_primary, 2),
            Fault("fail over from a killed primary", "postgres", self._it.postgres.fail_over, 2),
            Fault("fail over from a primary cut off", "postgres", self._cut_off_primary, 2),
            Fault("cut off the file store", "files", self._cut_off_files),
            Fault("lose stored files", "files", self._lose_files, 5),
        ]

    def _one(self, service):
        replica = self._chance.choice(self._it.replicas_of(service))
        assert replica.running, f"{replica.name} ended by itself"
        return replica

    def _kill(self, service):
        replica = self._one(service)
        replica.kill()
        replica.start()

    def _freeze(self, service):
        replica = self._one(service)
        replica.freeze()
        time.sleep(AWAY_SECONDS)
        replica.thaw()

    def _cut_off(self, service):
        with self._it.network.cut_off(self._one(service)):
            time.sleep(AWAY_SECONDS)

    def _replay(self, topic):
        recent = self._it.brokers.records(name_of(topic), last=REPLAYED)
        chosen = self._chance.sample(recent, min(len(recent), REPLAYED))
        messages = [(each.key, each.value, each.headers) for each in chosen]
        self._it.brokers.send(name_of(topic), messages, self._chance.choice(CODECS))

    def _send_foreign(self):
        unreadable = [
            (b"\xff\xfe no event at all", []),
            (b'{"orderId": 7}', [("ce_type", b"com.example.OrderPlaced")]),
            (b"[]", [("ce_type", b"minutary.ProtocolRequested.v1"), ("ce_id", b"\xff")]),
        ]
        for codec in CODECS:
            messages = [(self._unreadable_key(), *each) for each in unreadable]
            tombstone = FOREIGN_KEY, None, []
            topic = self._chance.choice(CONSUMED)
            self._it.brokers.send(name_of(topic), [*messages, tombstone], codec)

    def _send_oversize(self):
        """One too large for its own dead letter, and a meeting too large for its events."""
        message = self._unreadable_key(), bytes(NEARLY_A_MEBIBYTE), []
        self._it.brokers.send(name_of(self._chance.choice(CONSUMED)), [message])
        self._workload.submit_oversize()

    def _unreadable_key(self):
        self.unreadable_keys.add(key := FOREIGN_KEY + uuid4().hex.encode())
        return key

    def _leader(self):
        return self._it.brokers.leader_in(name_of(self._chance.choice(CONSUMED)), self._chance)

    def _kill_leader(self):
        leader = self._leader()
        leader.kill()
        leader.start()
        self._it.brokers.wait_in_sync()

    def _cut_off_leader(self):
        with self._it.network.cut_off(self._leader()):
            time.sleep(AWAY_SECONDS)
        self._it.brokers.wait_in_sync()

    def _kill_brokers(self):
        for step in ("kill", "revive", "wait_ready"):
            for node in self._it.brokers.nodes.values():
                getattr(node, step)()
        self._it.brokers.wait_in_sync()

    def _kill_primary(self):
        self._it.postgres.primary.kill()
        self._it.postgres.primary.start()
        self._it.postgres.wait_synchronous()

    def _cut_off_primary(self):
        postgres = self._it.postgres
        with self._it.network.cut_off(postgres.primary):
            time.sleep(1)
            postgres.promote_standby()
            postgres.rebuild_standby()
            time.sleep(AWAY_SECONDS)

    def _cut_off_files(self):
        with self._it.network.refusing(self._it.s3):
            time.sleep(1.5)

    def _lose_files(self):
        """Some of a finished meeting's files go, or are cut short. It is then uploaded again."""
        agenda = self._workload.take_finished()
        rows = self._it.sql(
            f"SELECT edition::text FROM protocols WHERE agenda_id = '{agenda.id}'"
            f" UNION SELECT file_key FROM revisions WHERE agenda_id = '{agenda.id}'"
        )
        keys, bucket = _keys_in(" ".join(text for (text,) in rows)), self._it.s3.bucket()
        for key in self._chance.sample(keys, self._chance.choice([1, 3, len(keys)])):
            if self._chance.random() < 0.5:
                bucket.delete(key)
            else:
                bucket.put(key, bytes(bucket.get(key).bytes())[:100])
            self.lost_files.add(key)
        self._workload.submit_again(agenda)


def _keys_in(text):
    return sorted(set(re.findall(r"minutary/[\d-]+/[\w.-]+", text)))
