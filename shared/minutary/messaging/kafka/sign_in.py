"""Authenticates to the brokers with a client certificate or an OAuth 2.0 token."""

import ssl
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from aiokafka.abc import AbstractTokenProvider
from aiokafka.errors import KafkaConnectionError

from minutary.errors import MinutaryError
from minutary.outbound.connections import Connections
from minutary.outbound.credentials import Credentials
from minutary.outbound.settings import LinkSettings


@cache
def tls_context(authorities: str | None, identity: str | None, password: str) -> ssl.SSLContext:
    """`identity` is a certificate and its key, in PEM."""
    context = ssl.create_default_context(cadata=authorities)
    if identity:
        with TemporaryDirectory() as private:  # `ssl` reads a key only from a file.
            (file := Path(private, "client.pem")).write_text(identity, encoding="utf-8")
            context.load_cert_chain(file, password=password)
    return context


class TokenProvider(AbstractTokenProvider):  # type: ignore[misc]
    """Gives each new connection a token from the client credentials grant, renewed in time."""

    def __init__(self, endpoint: LinkSettings, extensions: Mapping[str, str]) -> None:
        self._credentials = Credentials(endpoint, Connections(endpoint), "Kafka")
        self._extensions = dict(extensions)
        self._given: dict[str, str] = {}

    async def token(self) -> str:
        try:
            self._given = await self._credentials.headers()
        except MinutaryError as error:
            # aiokafka tries again after this error. Any other would end its background tasks.
            raise KafkaConnectionError(error.message) from error
        return self._given["Authorization"].removeprefix("Bearer ")

    def extensions(self) -> dict[str, str]:
        return self._extensions

    def refused(self) -> None:
        self._credentials.renew_after_refusal(self._given)
