"""The settings of Kafka: its address, sign-in and topics."""

import re
import ssl
from functools import cached_property
from typing import Literal, Self

from faststream.security import (
    BaseSecurity,
    SASLOAuthBearer,
    SASLPlaintext,
    SASLScram256,
    SASLScram512,
)
from pydantic import Field, PositiveFloat, PositiveInt, SecretStr, field_validator, model_validator

from minutary.events import Topic
from minutary.messaging.kafka.sign_in import TokenProvider, tls_context
from minutary.outbound.settings import Certificates, LinkSettings, ServiceUrl
from minutary.telemetry.settings import LivenessSettings

_WITH_PASSWORD = {
    "PLAIN": SASLPlaintext,
    "SCRAM-SHA-256": SASLScram256,
    "SCRAM-SHA-512": SASLScram512,
}
_EXTENSION = r"[A-Za-z]+=[!-+\--~]+"
_ADDRESS = re.compile(r"([\w.-]+|\[[0-9A-Fa-f:.]+\])(:(?P<port>[0-9]{1,5}))?")


class KafkaSettings(LivenessSettings):
    """Kafka"""

    kafka_bootstrap_servers: str
    """`host:port`, or several with commas between."""
    topic_prefix: str = Field("minutary", pattern=r"^[A-Za-z0-9._-]{1,100}$")
    """Begins the name of every topic and consumer group."""
    kafka_partitions: PositiveInt = 12
    """Partitions that `minutary migrate` gives each topic: the most replicas that can share it."""
    kafka_replication_factor: PositiveInt | None = None
    """Copies of a topic that `minutary migrate` creates. The default is 3, or fewer if the
    cluster is configured for fewer."""
    kafka_min_insync_replicas: PositiveInt | None = None
    """Copies that must hold a message before it counts as sent. `minutary migrate` sets it on each
    topic. The default is a majority of three or more copies, and otherwise 1."""
    kafka_session_seconds: PositiveFloat = 10
    """How long a silent replica keeps its partitions."""
    kafka_tls: bool = False
    """Connect over TLS."""
    kafka_ca: Certificates | None = None
    """PEM certificates to trust, in place of the system's. Turns TLS on."""
    kafka_certificate: Certificates | None = None
    """A PEM client certificate, followed by any intermediates. Turns TLS on."""
    kafka_key: SecretStr | None = None
    """That certificate's private key, in PEM."""
    kafka_key_password: SecretStr | None = None
    """The key's password, if it is encrypted."""
    kafka_user: str | None = None
    """Sign in with SASL as this user. With OAUTHBEARER, it is the client id."""
    kafka_password: SecretStr | None = None
    """That user's password, or the client's secret."""
    kafka_mechanism: Literal["SCRAM-SHA-256", "SCRAM-SHA-512", "PLAIN", "OAUTHBEARER"] = (
        "SCRAM-SHA-512"
    )
    """The SASL mechanism."""
    kafka_token_url: ServiceUrl | None = None
    """For OAUTHBEARER: the OAuth 2.0 token endpoint, which is asked with client credentials."""
    kafka_token_ca: Certificates | None = None
    """PEM certificates to trust for that endpoint, in place of the system's."""
    kafka_client_auth: Literal["basic", "post"] = "basic"
    """Whether the client's id and secret go in a Basic header or in the form."""
    kafka_scope: str | None = None
    """The scopes to ask for, separated by spaces."""
    kafka_audience: str | None = None
    """The audience to ask for, if the token endpoint wants one."""
    kafka_sasl_extensions: str | None = Field(None, pattern=f"^{_EXTENSION}(,{_EXTENSION})*$")
    """Sent with the token, as in `logicalCluster=lkc-1,identityPoolId=pool-1`."""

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

    @model_validator(mode="after")
    def _tokens_can_be_had(self) -> Self:
        oauth = self.kafka_mechanism == "OAUTHBEARER"
        if oauth and not (self.kafka_token_url and self.kafka_user):
            raise ValueError(
                "OAUTHBEARER needs MINUTARY_KAFKA_TOKEN_URL, and the client's id and secret in "
                "MINUTARY_KAFKA_USER and MINUTARY_KAFKA_PASSWORD"
            )
        if self.kafka_token_url and not oauth:
            raise ValueError("MINUTARY_KAFKA_TOKEN_URL needs MINUTARY_KAFKA_MECHANISM=OAUTHBEARER")
        return self

    @model_validator(mode="after")
    def _certificate_has_key(self) -> Self:
        if bool(self.kafka_certificate) != bool(self.kafka_key):
            raise ValueError(
                "set both MINUTARY_KAFKA_CERTIFICATE and MINUTARY_KAFKA_KEY, or neither"
            )
        try:
            self._tls()
        except ssl.SSLError:
            raise ValueError(
                "MINUTARY_KAFKA_KEY is not the PEM key of MINUTARY_KAFKA_CERTIFICATE, "
                "or MINUTARY_KAFKA_KEY_PASSWORD doesn't open it"
            ) from None
        return self

    @model_validator(mode="after")
    def _enough_copies(self) -> Self:
        copies, in_sync = self.kafka_replication_factor, self.kafka_min_insync_replicas
        if copies and in_sync and in_sync > copies:
            raise ValueError(
                "MINUTARY_KAFKA_MIN_INSYNC_REPLICAS is more than MINUTARY_KAFKA_REPLICATION_FACTOR"
            )
        return self

    @property
    def servers(self) -> list[str]:
        return [server.strip() for server in self.kafka_bootstrap_servers.split(",")]

    def name_of(self, topic: Topic) -> str:
        return f"{self.topic_prefix}.{topic}"

    def group_of(self, service: str, topic: Topic) -> str:
        return f"{self.topic_prefix}.{service}.{topic}"

    def security(self) -> BaseSecurity:
        tls = self._tls()
        if self.kafka_token_url:
            return SASLOAuthBearer(tls, bool(tls))
        if not (self.kafka_user and self.kafka_password):
            return BaseSecurity(tls, bool(tls))
        sasl = _WITH_PASSWORD[self.kafka_mechanism]
        return sasl(self.kafka_user, self.kafka_password.get_secret_value(), tls, bool(tls))

    @cached_property
    def token_provider(self) -> TokenProvider | None:
        if not self.kafka_token_url:
            return None
        endpoint = LinkSettings(
            token_url=self.kafka_token_url,
            client_id=self.kafka_user,
            client_secret=self.kafka_password,
            client_auth=self.kafka_client_auth,
            scope=self.kafka_scope,
            audience=self.kafka_audience,
            ca=self.kafka_token_ca,
        )
        pairs = re.findall("([^=,]+)=([^,]+)", self.kafka_sasl_extensions or "")
        return TokenProvider(endpoint, dict(pairs))

    def _tls(self) -> ssl.SSLContext | None:
        if not (self.kafka_tls or self.kafka_ca or self.kafka_certificate):
            return None
        key, password = self.kafka_key, self.kafka_key_password
        identity = f"{self.kafka_certificate}\n{key.get_secret_value()}\n" if key else None
        return tls_context(self.kafka_ca, identity, password.get_secret_value() if password else "")
