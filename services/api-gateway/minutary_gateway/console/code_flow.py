"""Signs a person in at the OpenID Connect provider: the authorization code flow, with PKCE."""

import base64
import hashlib
import secrets
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import quote_plus

import httpx
import structlog

from minutary.errors import LinkDown
from minutary.locales.messages import message
from minutary_gateway.access.oidc import FETCH_SECONDS, Json, Provider
from minutary_gateway.console.settings import ConsoleSettings
from minutary_gateway.rejection import Rejection, unauthenticated

log = structlog.get_logger()

_random_token = partial(secrets.token_urlsafe, 32)


@dataclass(frozen=True)
class SignInAttempt:
    """One sign-in's secrets, kept in a cookie until the provider redirects back."""

    back_to: str
    state: str = field(default_factory=_random_token)
    nonce: str = field(default_factory=_random_token)
    verifier: str = field(default_factory=_random_token)

    @property
    def challenge(self) -> str:
        digest = hashlib.sha256(self.verifier.encode()).digest()
        return base64.urlsafe_b64encode(digest).decode().rstrip("=")


@dataclass(frozen=True)
class CodeFlow:
    provider: Provider
    audience: str
    settings: ConsoleSettings
    redirect_uri: str

    async def authorization_url(self, attempt: SignInAttempt) -> str:
        query = {
            "response_type": "code",
            "client_id": self._client_id,
            "redirect_uri": self.redirect_uri,
            "scope": self.settings.oidc_scopes,
            "state": attempt.state,
            "nonce": attempt.nonce,
            "code_challenge": attempt.challenge,
            "code_challenge_method": "S256",
        }
        return str(httpx.URL(await self._endpoint("authorization")).copy_merge_params(query))

    async def claims(self, attempt: SignInAttempt, code: str) -> Json:
        """Merges the ID token's claims with the access token's, which often has the only roles."""
        tokens = await self._exchange_code(attempt, code)
        identity = await self.provider.identity_claims(str(tokens.get("id_token")), self._client_id)
        if identity.get("nonce") != attempt.nonce:
            raise unauthenticated(
                message(
                    "console.sign_in.wrong_nonce",
                    "The provider's token was issued for another sign-in.",
                )
            )
        try:
            token, audiences = str(tokens.get("access_token")), [self.audience, self._client_id]
            return identity | await self.provider.access_claims(token, audiences)
        except Rejection as refusal:
            log.info("rights are read from the ID token alone", reason=refusal.message)
            return identity

    @property
    def _client_id(self) -> str:
        return self.settings.oidc_client_id or self.audience

    async def _endpoint(self, name: str) -> str:
        address = (await self.provider.metadata()).get(f"{name}_endpoint")
        if not isinstance(address, str):
            raise unauthenticated(
                message(
                    "console.sign_in.no_endpoint",
                    "The provider's discovery document has no {name}_endpoint.",
                    name=name,
                )
            )
        return address

    async def _exchange_code(self, attempt: SignInAttempt, code: str) -> Json:
        grant = {
            "grant_type": "authorization_code",
            "code": code,
            "redirect_uri": self.redirect_uri,
            "code_verifier": attempt.verifier,
        }
        address, request = await self._endpoint("token"), await self._token_request(grant)
        try:
            async with httpx.AsyncClient(timeout=FETCH_SECONDS) as http:
                answer = await http.post(address, **request)
            tokens = dict((answer if answer.is_client_error else answer.raise_for_status()).json())
        except (httpx.HTTPError, httpx.InvalidURL, TypeError, ValueError) as error:
            raise LinkDown(
                message(
                    "console.sign_in.no_token",
                    "The sign-in provider gave no token: {error}",
                    error=repr(error),
                )
            ) from error
        if answer.is_client_error:
            raise refusal_by_provider(tokens.get("error"), tokens.get("error_description"))
        return tokens

    async def _token_request(self, grant: dict[str, str]) -> dict[str, Any]:
        if not self.settings.oidc_client_secret:
            return {"data": grant | {"client_id": self._client_id}}
        secret = self.settings.oidc_client_secret.get_secret_value()
        methods = (await self.provider.metadata()).get("token_endpoint_auth_methods_supported")
        if methods and "client_secret_basic" not in methods:
            return {"data": grant | {"client_id": self._client_id, "client_secret": secret}}
        # RFC 6749 has both halves form-encoded before they are joined.
        return {"data": grant, "auth": (quote_plus(self._client_id), quote_plus(secret))}


def refusal_by_provider(error: str | None, description: str | None) -> Rejection:
    reason = ": ".join(map(str, filter(None, (error, description)))) or message(
        "console.sign_in.no_reason", "it gave no reason"
    )
    return unauthenticated(
        message(
            "console.sign_in.refused", "The provider refused the sign-in ({reason}).", reason=reason
        )
    )
