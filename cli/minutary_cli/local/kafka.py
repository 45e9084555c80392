"""One Apache Kafka node in KRaft mode, on loopback."""

import secrets
import socket
import struct
from collections.abc import Mapping
from pathlib import Path

from minutary.locales.messages import message
from minutary_cli.local.cache import run_program
from minutary_cli.local.child import Child
from minutary_cli.local.java import java_home, kafka_jars
from minutary_cli.local.ports import HOST, free_port, require_free
from minutary_cli.local.tls import Tls, write_private

_JVM = [
    "-Xmx512m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Djava.net.preferIPv4Stack=true",
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
]
_ONE_NODE = {
    "process.roles": "broker,controller",
    "node.id": "1",
    "log.dirs": "topics",
    "controller.listener.names": "CONTROLLER",
    "inter.broker.listener.name": "PLAINTEXT",
    "offsets.topic.replication.factor": "1",
    "transaction.state.log.replication.factor": "1",
    "transaction.state.log.min.isr": "1",
    "share.coordinator.state.topic.replication.factor": "1",
    "share.coordinator.state.topic.min.isr": "1",
}
_QUICK_START = {
    "offsets.topic.num.partitions": "1",
    "transaction.state.log.num.partitions": "1",
    "group.initial.rebalance.delay.ms": "0",
    "group.min.session.timeout.ms": "1000",
    "log.cleaner.dedupe.buffer.size": str(16 * 1024 * 1024),
    # After a crash the node waits out its own old session before it may register again.
    "broker.session.timeout.ms": "4000",
    "broker.heartbeat.interval.ms": "300",
}
_MECHANISMS = ("SCRAM-SHA-256", "SCRAM-SHA-512")
_SCRAM_LOGIN = "org.apache.kafka.common.security.scram.ScramLoginModule required;"
# Metadata v4: API key, version, correlation id, no client id, no topics, no topic creation.
_METADATA_REQUEST = struct.pack(">hhihi?", 3, 4, 1, -1, 0, False)
# Size, correlation id, throttle time, number of brokers.
_METADATA_REPLY = struct.Struct(">iiii")


class LocalKafka(Child):
    """With `tls`, a second listener at `secure_servers` asks for SASL/SCRAM over TLS.

    Its `users` (name to password) are stored when `data_dir` is first used.
    """

    def __init__(
        self,
        data_dir: Path,
        port: int | None = None,
        *,
        tls: Tls | None = None,
        users: Mapping[str, str] | None = None,
        properties: Mapping[str, str] | None = None,
        cluster_id: str | None = None,
    ) -> None:
        self.data_dir = data_dir.absolute()
        super().__init__("Kafka", self.data_dir / "kafka.log")
        self.port = port or free_port()
        self.bootstrap_servers = f"{HOST}:{self.port}"
        self.secure_servers = f"{HOST}:{free_port()}" if tls else None
        self._controller = f"{HOST}:{free_port()}"
        self._tls = tls
        self._users = users or {}
        self._overrides = dict(properties or {})
        self._cluster_id = cluster_id or secrets.token_urlsafe(16)

    def launch(self) -> None:
        require_free(self.port, self.name)
        self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        java: list[str | Path] = [java_home() / "bin/java", *_JVM, "-cp", kafka_jars() / "*"]
        self._configure()
        if not (self.data_dir / "topics/meta.properties").exists():
            step = message("local.step.format_kafka", "Formatting Kafka's storage")
            run_program(step, [*java, *self._format()], cwd=self.data_dir)
        self._spawn([*java, "kafka.Kafka", "server.properties"], cwd=self.data_dir)

    def is_ready(self) -> bool:
        """The port opens early. The node is ready once it lists itself as a broker."""
        try:
            with socket.create_connection((HOST, self.port), timeout=2) as connection:
                connection.sendall(struct.pack(">i", len(_METADATA_REQUEST)) + _METADATA_REQUEST)
                with connection.makefile("rb") as reply:
                    *_, brokers = _METADATA_REPLY.unpack(reply.read(_METADATA_REPLY.size))
        except (OSError, struct.error):
            return False
        return bool(brokers)

    def _configure(self) -> None:
        properties = _ONE_NODE | _QUICK_START | self._listeners() | self._overrides
        lines = "".join(f"{name}={value}\n" for name, value in properties.items())
        (self.data_dir / "server.properties").write_text(lines)
        if self._tls:
            write_private(self.data_dir / "server.pem", self._tls.bundle())

    def _listeners(self) -> dict[str, str]:
        public = f"PLAINTEXT://{self.bootstrap_servers}"
        if self._tls:
            public += f",SASL_SSL://{self.secure_servers}"
        return (_secure_listener() if self._tls else {}) | {
            "listeners": f"{public},CONTROLLER://{self._controller}",
            "advertised.listeners": public,
            "listener.security.protocol.map": (
                "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL"
            ),
            "controller.quorum.voters": f"1@{self._controller}",
        }

    def _format(self) -> list[str]:
        users = [
            f'--add-scram={mechanism}=[name="{name}",password="{password}"]'
            for name, password in self._users.items()
            for mechanism in _MECHANISMS
        ]
        cluster = f"--cluster-id={self._cluster_id}"
        return ["kafka.tools.StorageTool", "format", cluster, "--config=server.properties", *users]


def _secure_listener() -> dict[str, str]:
    logins = {
        f"listener.name.sasl_ssl.{mechanism.lower()}.sasl.jaas.config": _SCRAM_LOGIN
        for mechanism in _MECHANISMS
    }
    return logins | {
        "sasl.enabled.mechanisms": ",".join(_MECHANISMS),
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": "server.pem",
    }
