"""Finds the caller from a request's bearer token or API key."""

import time
from functools import lru_cache
from typing import TYPE_CHECKING

import structlog

from minutary.locales.messages import message
from minutary_gateway.access import api_keys
from minutary_gateway.access.caller import LOCAL_CALLER, Caller
from minutary_gateway.access.claims import Claims, caller_of, is_access_token, is_id_token
from minutary_gateway.access.settings import AccessSettings
from minutary_gateway.rejection import unauthenticated

if TYPE_CHECKING:
    from minutary_gateway.access.oidc import Provider

log = structlog.get_logger()


class SignIn:
    def __init__(self, settings: AccessSettings) -> None:
        self.settings = settings
        self.provider = _provider(settings)
        entries = settings.api_keys.get_secret_value() if settings.api_keys else ""
        self._services = api_keys.callers_by_hash(entries)
        self._warn_once = lru_cache(maxsize=4096)(_warn)

    async def caller(self, authorization: str | None) -> Caller:
        """`authorization` is the header: `Bearer`, then a JWT or an API key."""
        if not self.settings.has_sign_in:
            return LOCAL_CALLER
        scheme, _, token = (authorization or "").partition(" ")
        if scheme.lower() != "bearer" or not (token := token.strip()):
            raise unauthenticated(
                message(
                    "access.no_credentials",
                    "Send a token or an API key as `Authorization: Bearer ...`.",
                )
            )
        if service := self.holder_of(api_keys.hash_of(token)):
            return service
        audience = self.settings.oidc_audience
        if token.startswith(api_keys.PREFIX) or not (self.provider and audience):
            raise unauthenticated(
                message("access.unknown_api_key", "This is not one of the gateway's API keys.")
            )
        claims = await self.provider.access_claims(token, [audience])
        if self.settings.oidc_id_tokens == "refused" and not is_access_token(claims):
            raise unauthenticated(
                message(
                    "token.not_access_token",
                    "The API takes only access tokens, and this is not marked as one.",
                )
            )
        caller = self.caller_of(claims)
        if is_id_token(claims):
            self._warn_hourly("an ID token was used as an access token", user=caller.name)
        return caller

    def holder_of(self, key_hash: str) -> Caller | None:
        return self._services.get(key_hash)

    def caller_of(self, claims: Claims) -> Caller:
        """`claims` must have been verified by the `Provider`."""
        caller = caller_of(claims, self.settings)
        if reason := caller.no_rights_reason:
            self._warn_hourly("a user has no rights", user=caller.name, reason=reason)
        return caller

    def _warn_hourly(self, event: str, **fields: str) -> None:
        """A client that polls would otherwise fill the log."""
        self._warn_once(time.monotonic() // 3600, event, **fields)


def _warn(_hour: float, event: str, **fields: str) -> None:
    log.warning(event, **fields)


def _provider(settings: AccessSettings) -> "Provider | None":
    if not settings.oidc_issuer:
        return None
    from minutary_gateway.access.oidc import Provider

    return Provider(
        settings.oidc_issuer, settings.oidc_refetch_seconds, settings.oidc_access_token_issuer
    )
