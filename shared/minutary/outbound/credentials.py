"""Gets the token for a service: a static one, or by OAuth 2.0 client credentials."""

import asyncio
import math
import time
from urllib.parse import quote_plus

from opentelemetry.trace import SpanKind
from pydantic import BaseModel, Field

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message
from minutary.outbound.connections import Connections
from minutary.outbound.replies import TooLarge, reaching, read, require_up
from minutary.outbound.settings import LinkSettings
from minutary.telemetry.tracing import span

_MAX_REPLY_BYTES = 256 * 1024
_RENEW_EARLY_SECONDS = 30


class _Grant(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$")
    expires_in: float | None = None


class Credentials:
    def __init__(self, settings: LinkSettings, connections: Connections, peer: str) -> None:
        self._settings = settings
        self._connections = connections
        self._issuer = message("peer.token_endpoint", "{peer}'s token endpoint", peer=peer)
        self._token = settings.token.get_secret_value() if settings.token else None
        self._renew_at = 0.0
        self._renewing = asyncio.Lock()

    async def headers(self) -> dict[str, str]:
        if self._settings.token_url:
            async with self._renewing:
                if time.monotonic() >= self._renew_at:
                    with span("oauth token", kind=SpanKind.CLIENT):
                        self._keep(await self._request_token())
        return self._as_headers()

    def renew_after_refusal(self, refused: dict[str, str]) -> bool:
        """Expires a refused token, once for all its calls. True if a new one can be fetched."""
        if refused == self._as_headers():
            self._renew_at = 0.0
        return self._settings.token_url is not None

    def _as_headers(self) -> dict[str, str]:
        header, token = self._settings.token_header, self._token
        if token and header.lower() == "authorization" and " " not in token:
            token = f"Bearer {token}"
        return {header: token} if token else {}

    def _keep(self, grant: _Grant) -> None:
        # A token with no stated life is used until the service refuses it.
        life = grant.expires_in or math.inf
        self._token = grant.access_token
        self._renew_at = time.monotonic() + max(life - _RENEW_EARLY_SECONDS, life / 2)

    async def _request_token(self) -> _Grant:
        form, basic = self._form()
        url, accept = str(self._settings.token_url), {"Accept": "application/json"}
        with reaching(self._issuer), self._connections.borrow() as client:
            request = client.stream("POST", url, data=form, auth=basic, headers=accept)
            async with request as response:
                require_up(response, self._issuer)
                try:
                    return _Grant.model_validate((await read(response, _MAX_REPLY_BYTES)).json())
                except (TooLarge, ValueError):
                    raise self._refusal(response.status_code) from None

    def _form(self) -> tuple[dict[str, str], tuple[str, str] | None]:
        settings = self._settings
        asked = {"scope": settings.scope, "audience": settings.audience}
        form = {"grant_type": "client_credentials"} | {k: v for k, v in asked.items() if v}
        client_id = settings.client_id or ""
        secret = settings.client_secret.get_secret_value() if settings.client_secret else ""
        if settings.client_auth == "post":
            return form | {"client_id": client_id, "client_secret": secret}, None
        # RFC 6749, 2.3.1: both are form-encoded before they become a Basic header.
        return form, (quote_plus(client_id), quote_plus(secret))

    def _refusal(self, status: int) -> Refusal:
        text = message(
            "link.no_token",
            "{peer} answered {status} and gave no token. "
            "Check its URL, the client id, the secret and the scope.",
            peer=self._issuer,
            status=status,
        )
        return Refusal(ErrorCode.DEPENDENCY_UNAVAILABLE, text)
