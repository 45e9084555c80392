"""Fetches an OpenID Connect provider's keys, and verifies its tokens with them."""

import asyncio
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import httpx
import jwt
import structlog

from minutary.errors import LinkDown
from minutary.locales.messages import message
from minutary_gateway.rejection import unauthenticated

log = structlog.get_logger()

# Public-key algorithms only: under HS256 the provider's public key would serve as the secret.
KEY_TYPES = {
    **dict.fromkeys(("RS256", "RS384", "RS512", "PS256", "PS384", "PS512"), "RSA"),
    **dict.fromkeys(("ES256", "ES384", "ES512"), "EC"),
    "EdDSA": "OKP",
}
CLOCK_SKEW_SECONDS = 30
KEYS_KEEP_SECONDS = 300
FETCH_SECONDS = 5

Json = dict[str, Any]


class Provider:
    def __init__(self, issuer: str, refetch_seconds: float, access_issuer: str | None) -> None:
        self.issuer, self._access_issuer = issuer, access_issuer
        self._refetch_seconds = refetch_seconds
        self._metadata: Json = {}
        self._keys: list[Json] = []
        self._fetched_at = self._tried_at = -math.inf
        self._failure: str | None = None
        self._fetching = asyncio.Lock()

    async def metadata(self) -> Json:
        """The discovery document."""
        await self._keep_fresh()
        return self._metadata

    async def identity_claims(self, token: str, client_id: str) -> Json:
        """The claims of an ID token that this provider issued to the client."""
        claims = await self._signed_claims(token)
        _require(claims, "iss", [self.issuer])
        _require(claims, "aud", [client_id])
        return claims

    async def access_claims(self, token: str, audiences: Sequence[str]) -> Json:
        """The claims of a token that this provider issued for one of `audiences`."""
        claims = await self._signed_claims(token)
        other_issuer = self._access_issuer or self._metadata.get("access_token_issuer")
        _require(claims, "iss", [self.issuer, other_issuer] if other_issuer else [self.issuer])
        # Keycloak leaves the client that asked for an access token out of its `aud`.
        if not (claims.get("typ") == "Bearer" and claims.get("azp") in audiences):
            _require(claims, "aud", audiences)
        return claims

    async def _signed_claims(self, token: str) -> Json:
        """The claims of a token that one of the provider's keys signed, and that is in date."""
        try:
            header = jwt.get_unverified_header(token)
            if str(header.get("alg")) not in KEY_TYPES:
                raise jwt.InvalidAlgorithmError(
                    message(
                        "token.bad_algorithm",
                        "its algorithm is not one of {algorithms}",
                        algorithms=list(KEY_TYPES),
                    )
                )
            await self._keep_fresh()
            with suppress(jwt.InvalidSignatureError):
                return self._verify(token, header)
            await self._fetch()  # The provider may have a new key.
            if self._failure:
                raise self._down()
            return self._verify(token, header)
        except jwt.ExpiredSignatureError:
            reason = message("token.expired", "Signature has expired")
            raise unauthenticated(_not_valid(reason)) from None
        except jwt.PyJWTError as error:
            raise unauthenticated(_not_valid(str(error))) from None

    def _verify(self, token: str, header: Json) -> Json:
        for key in (key for key in self._keys if _fits(key, header)):
            with suppress(jwt.InvalidSignatureError, jwt.InvalidKeyError, jwt.PyJWKError):
                return jwt.decode(
                    token,
                    jwt.PyJWK(key, header["alg"]),
                    algorithms=list(KEY_TYPES),
                    leeway=CLOCK_SKEW_SECONDS,
                    options={"require": ["exp", "iss"], "verify_aud": False},
                )
        raise jwt.InvalidSignatureError(
            message("token.unknown_key", "none of the provider's keys signed it")
        )

    async def _keep_fresh(self) -> None:
        """Refetches stale keys. The old ones serve meanwhile, and while the provider is down."""
        stale = time.monotonic() - self._fetched_at > KEYS_KEEP_SECONDS
        if not self._metadata or (stale and not self._fetching.locked()):
            await self._fetch()
        if not self._metadata:
            raise self._down()

    async def _fetch(self) -> None:
        async with self._fetching:
            if time.monotonic() - self._tried_at < self._refetch_seconds:
                return
            try:
                self._metadata, self._keys = await _discover(self.issuer)
                self._fetched_at, self._failure = time.monotonic(), None
            except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
                self._failure = str(error).partition("\n")[0] or type(error).__name__
                log.warning("the sign-in provider's keys can't be read", reason=self._failure)
            self._tried_at = time.monotonic()

    def _down(self) -> LinkDown:
        return LinkDown(
            message(
                "access.provider_down",
                "The sign-in provider can't be used: {reason}",
                reason=self._failure,
            ),
            self._refetch_seconds,
        )


def _require(claims: Json, name: str, accepted: Sequence[str]) -> None:
    """Refuses a token whose claim has none of the accepted values, and says what it has."""
    found = claims.get(name)
    values = found if name == "aud" and isinstance(found, list) else [found]
    if not any(value in accepted for value in values):
        shown = {"found": repr(found), "expected": repr(accepted[0])}
        if name == "iss":
            reason = message("token.wrong_issuer", "its issuer is {found}, not {expected}", **shown)
        else:
            reason = message(
                "token.wrong_audience", "its audience is {found}, not {expected}", **shown
            )
        raise unauthenticated(_not_valid(reason))


def _not_valid(reason: str) -> str:
    return message("token.not_valid", "The bearer token is not valid: {reason}.", reason=reason)


def _fits(key: Json, header: Json) -> bool:
    return (
        key.get("kty") == KEY_TYPES[header["alg"]]
        and key.get("use", "sig") == "sig"
        and key.get("alg", header["alg"]) == header["alg"]
        and header.get("kid") in (None, key.get("kid"))
    )


async def _discover(issuer: str) -> tuple[Json, list[Json]]:
    async with httpx.AsyncClient(timeout=FETCH_SECONDS) as http:
        metadata = await _object_at(http, f"{issuer.rstrip('/')}/.well-known/openid-configuration")
        if metadata.get("issuer") != issuer:
            raise ValueError(f"it calls itself {metadata.get('issuer')!r}, not {issuer!r}")
        keys = (await _object_at(http, str(metadata.get("jwks_uri")))).get("keys")
    if not isinstance(keys, list):
        raise ValueError("its jwks_uri lists no keys")
    return metadata, [key for key in keys if isinstance(key, dict)]


async def _object_at(http: httpx.AsyncClient, url: str) -> Json:
    document = (await http.get(url)).raise_for_status().json()
    if not isinstance(document, dict):
        raise ValueError(f"{url} is not a JSON object")
    return document
