"""The console's settings: its public address, sign-in, and the link to traces."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import Field, PositiveInt, SecretStr

from minutary.runtime.settings import Settings

_PUBLIC_URL = r"^https?://[^/\s?#@]+(/[A-Za-z0-9_~-][A-Za-z0-9_.~-]*)*/?$"


class ConsoleSettings(Settings):
    """The console"""

    public_url: Annotated[str, Field(pattern=_PUBLIC_URL)] | None = None
    """Where browsers reach the gateway, such as https://minutary.example.com or
    https://example.com/minutary. Set it behind a proxy."""
    oidc_client_id: str | None = None
    """The console's client at the OpenID Connect provider. The default is the audience."""
    oidc_client_secret: SecretStr | None = None
    """That client's secret. A public client has none."""
    oidc_scopes: str = "openid profile"
    """What the console asks the provider for, separated by spaces."""
    session_secret: Annotated[SecretStr, Field(min_length=32)] | None = None
    """Signs session cookies: 32 characters or more, the same on every gateway. Without it a
    restart signs everyone out."""
    session_seconds: PositiveInt = 8 * 3600
    """How long a sign-in lasts. Rights are read from the provider once, when it begins."""
    trace_url: Annotated[str, Field(pattern=r"^https?://\S*\{traceId\}\S*$")] | None = None
    """The address of one trace in your tracing system, with `{traceId}` in place of its id."""

    @property
    def path_prefix(self) -> str:
        """The public address's path, with no slash at its end."""
        return urlsplit(self.public_url or "").path.rstrip("/")
