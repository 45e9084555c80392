"""What can be done to a running installation. Its supervisor brings back whatever is killed."""

import time

from minutary.events import Topic
from minutary_cli.local.service import SERVICES

SESSION_SECONDS = 3
REPLAYED = 150


class Faults:
    def __init__(self, stack, system, breaker, chance):
        self._stack, self._system, self._breaker, self._chance = stack, system, breaker, chance

    def by_name(self):
        consumers = "protocol-orchestrator", "extract-synthesizer"
        topics = Topic.PROTOCOL_REQUESTS, Topic.EXTRACT_REQUESTS, Topic.EXTRACT_REPLIES
        return {
            **{f"kill -9 {name}": lambda name=name: self._one(name).kill() for name in SERVICES},
            **{f"freeze {name}": lambda name=name: self._freeze(name) for name in consumers},
            **{f"replay {topic}": lambda topic=topic: self._replay(topic) for topic in topics},
            "kill -9 Kafka": self._stack.kafka.kill,
            "kill -9 PostgreSQL": self._stack.postgres.kill,
            "cut off the file store": self._cut_off,
        }

    def _one(self, service):
        return self._chance.choice(self._stack.replicas_of(service))

    def _freeze(self, service):
        """For longer than its Kafka session, its leases and its database locks last."""
        frozen = self._one(service)
        frozen.freeze()
        time.sleep(2 * SESSION_SECONDS)
        frozen.thaw()

    def _replay(self, topic):
        messages = self._system.messages(topic)
        self._system.publish(*self._chance.sample(messages, min(len(messages), REPLAYED)))

    def _cut_off(self):
        with self._breaker.broken():
            time.sleep(1.5)
