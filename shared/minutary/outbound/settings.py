"""The settings that every HTTP link has. A `Settings` class mixes them in under its own prefix."""

import ssl
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    PositiveFloat,
    SecretStr,
    field_validator,
    model_validator,
)

_HEADER_NAME = r"^[A-Za-z0-9_-]+$"


def _holds_no_secret(url: HttpUrl) -> HttpUrl:
    if url.username or url.password:
        raise ValueError("a URL must not hold a user name or a password; they have settings")
    return url


def _holds_certificates(pem: str) -> str:
    # Bundles have comments between their certificates, and `ssl` takes only ASCII.
    pem = pem.encode("ascii", "ignore").decode()
    try:
        ssl.create_default_context(cadata=pem or " ")
    except ssl.SSLError:
        raise ValueError("expected PEM certificates; for a path, add _FILE to the name") from None
    return pem


ServiceUrl = Annotated[HttpUrl, AfterValidator(_holds_no_secret)]
Certificates = Annotated[str, AfterValidator(_holds_certificates)]


class LinkSettings(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    url: ServiceUrl | None = None
    """The service's base URL."""
    token: SecretStr | None = None
    """A static token. In `Authorization` it follows `Bearer`, unless it starts with a scheme of
    its own, as in `Basic dXNlcjpwYXNz`."""
    token_header: str = Field("Authorization", pattern=_HEADER_NAME)
    """The header that carries the token."""
    token_url: ServiceUrl | None = None
    """An OAuth 2.0 token endpoint, to sign in with client credentials instead."""
    client_id: str | None = None
    """Minutary's client id at the token endpoint."""
    client_secret: SecretStr | None = None
    """Its secret."""
    client_auth: Literal["basic", "post"] = "basic"
    """Whether the id and the secret go in a Basic header or in the form."""
    scope: str | None = None
    """The scopes to ask for, separated by spaces."""
    audience: str | None = None
    """The audience to ask for, if the token endpoint wants one."""
    requester_header: str = Field("X-Requested-By", pattern=_HEADER_NAME)
    """The header that names the user on whose behalf Minutary calls."""
    ca: Certificates | None = None
    """PEM certificates to trust in place of the usual authorities."""
    silence_seconds: PositiveFloat = 30
    """Seconds of silence after which a call is given up."""
    call_seconds: PositiveFloat = 600
    """Seconds that one call may take in all."""

    @field_validator("url")
    @classmethod
    def _takes_a_path(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.query or url.fragment):
            raise ValueError("a base URL ends with its path; put a query into the paths after it")
        return url

    @field_validator("token")
    @classmethod
    def _fits_a_header(cls, token: SecretStr | None) -> SecretStr | None:
        text = token.get_secret_value().strip() if token else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("a token is one line of ASCII characters")
        return SecretStr(text) if text else None

    @model_validator(mode="after")
    def _signs_in_one_way(self) -> Self:
        prefix = self.model_config.get("env_prefix", "")
        client = (self.token_url, self.client_id, self.client_secret)
        if any(client) and not all(client):
            names = f"{prefix}TOKEN_URL, {prefix}CLIENT_ID and {prefix}CLIENT_SECRET"
            raise ValueError(f"client credentials need all of {names}")
        if self.token and self.token_url:
            raise ValueError(f"set {prefix}TOKEN or {prefix}TOKEN_URL, not both")
        return self
