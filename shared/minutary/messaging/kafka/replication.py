"""Chooses a topic's replication factor and its min.insync.replicas."""

from typing import Any, NamedTuple

import structlog
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.errors import for_code

from minutary.messaging.kafka.settings import KafkaSettings

log = structlog.get_logger()

USUAL_COPIES = 3
BROKERS_DEFAULT = -1
IN_SYNC = "min.insync.replicas"
_FACTORS = ("offsets.topic.replication.factor", "default.replication.factor")
_SET_ON_THE_TOPIC = 1


class _Config(NamedTuple):
    value: str
    source: int


def in_sync_config(settings: KafkaSettings, copies: int) -> dict[str, str]:
    """A majority, but never so many that one broker's loss stops all writes."""
    usual = max(min(copies // 2 + 1, copies - 1), 1)
    if copies == BROKERS_DEFAULT and not settings.kafka_min_insync_replicas:
        return {}
    return {IN_SYNC: str(settings.kafka_min_insync_replicas or usual)}


async def configured_copies(client: Any) -> int:
    """What the cluster is set up to keep, up to the usual number, whichever brokers are up."""
    broker = (await client.describe_cluster())["brokers"][0]["node_id"]
    configs = await _configs(client, ConfigResourceType.BROKER, str(broker))
    factors = [int(configs[name].value) for name in _FACTORS if name in configs]
    return min(max(factors), USUAL_COPIES) if factors else BROKERS_DEFAULT


async def require_in_sync(client: Any, settings: KafkaSettings, topic: str, copies: int) -> None:
    """For a topic that exists. A value that an operator gave it yields only to our setting."""
    wanted = in_sync_config(settings, copies)
    if wanted[IN_SYNC] == "1" and not settings.kafka_min_insync_replicas:
        return
    configs = await _configs(client, ConfigResourceType.TOPIC, topic)
    if IN_SYNC not in configs:
        log.warning(f"without DescribeConfigs, {IN_SYNC} can't be checked", topic=topic)
        return
    own = {name: each.value for name, each in configs.items() if each.source == _SET_ON_THE_TOPIC}
    enough = IN_SYNC in own or int(configs[IN_SYNC].value) >= int(wanted[IN_SYNC])
    if wanted.items() <= own.items() or (enough and not settings.kafka_min_insync_replicas):
        return
    # The request replaces all of the topic's own values.
    changed = ConfigResource(ConfigResourceType.TOPIC, topic, own | wanted)
    (reply,) = await client.alter_configs([changed])
    if code := reply.resources[0][0]:
        log.warning(f"{IN_SYNC} can't be set", topic=topic, reason=for_code(code).__name__)


async def _configs(client: Any, kind: ConfigResourceType, name: str) -> dict[str, _Config]:
    """Empty if this user may not see them."""
    (reply,) = await client.describe_configs([ConfigResource(kind, name)])
    *_, entries = reply.resources[0]
    return {key: _Config(value, source) for key, value, _, source, *_ in entries}
