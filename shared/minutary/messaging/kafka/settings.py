"""Where Kafka is, and how to sign in to it."""

import re
import ssl
from typing import Literal, Self

from faststream.security import BaseSecurity, SASLScram256, SASLScram512
from pydantic import Field, PositiveFloat, PositiveInt, SecretStr, field_validator, model_validator

from minutary.events import Topic
from minutary.outbound.settings import Certificates
from minutary.settings import Settings

_ADDRESS = re.compile(r"([\w.-]+|\[[0-9A-Fa-f:.]+\])(:(?P<port>[0-9]{1,5}))?")


class KafkaSettings(Settings):
    """Kafka"""

    kafka_bootstrap_servers: str
    """`host:port`, or several with commas between."""
    topic_prefix: str = Field("minutary", pattern=r"^[A-Za-z0-9._-]{1,100}$")
    """Begins the name of every topic and consumer group."""
    kafka_partitions: PositiveInt = 12
    """Partitions that `minutary migrate` gives each topic: the most replicas that can share it."""
    kafka_replication_factor: PositiveInt | None = None
    """Copies of a topic that `minutary migrate` creates. The default is 3, or every broker."""
    kafka_session_seconds: PositiveFloat = 10
    """How long a silent replica keeps its partitions."""
    kafka_stuck_seconds: PositiveFloat = 900
    """How long a consumer may hold one batch of messages before /healthz fails."""
    kafka_tls: bool = False
    """Connect over TLS."""
    kafka_ca: Certificates | None = None
    """PEM certificates to trust, in place of the system's. Turns TLS on."""
    kafka_user: str | None = None
    """Sign in with SASL/SCRAM as this user."""
    kafka_password: SecretStr | None = None
    """That user's password."""
    kafka_mechanism: Literal["SCRAM-SHA-256", "SCRAM-SHA-512"] = "SCRAM-SHA-512"
    """The SASL mechanism."""

    @field_validator("kafka_bootstrap_servers")
    @classmethod
    def _are_addresses(cls, servers: str) -> str:
        found = [_ADDRESS.fullmatch(server.strip()) for server in servers.split(",")]
        if not all(address and int(address["port"] or 0) < 2**16 for address in found):
            raise ValueError("write each server as host:port, with commas between")
        return servers

    @model_validator(mode="after")
    def _user_has_password(self) -> Self:
        if bool(self.kafka_user) != bool(self.kafka_password):
            raise ValueError("set both MINUTARY_KAFKA_USER and MINUTARY_KAFKA_PASSWORD, or neither")
        return self

    @property
    def servers(self) -> list[str]:
        return [server.strip() for server in self.kafka_bootstrap_servers.split(",")]

    def name_of(self, topic: Topic) -> str:
        return f"{self.topic_prefix}.{topic}"

    def group_of(self, service: str, topic: Topic) -> str:
        return f"{self.topic_prefix}.{service}.{topic}"

    def security(self) -> BaseSecurity:
        secure = self.kafka_tls or self.kafka_ca is not None
        tls = ssl.create_default_context(cadata=self.kafka_ca) if secure else None
        if not (self.kafka_user and self.kafka_password):
            return BaseSecurity(tls, secure)
        scram = SASLScram512 if self.kafka_mechanism == "SCRAM-SHA-512" else SASLScram256
        return scram(self.kafka_user, self.kafka_password.get_secret_value(), tls, secure)
