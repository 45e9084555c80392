"""How callers sign in, and what that lets them do."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, SecretStr, field_validator, model_validator

from minutary.runtime.settings import Settings
from minutary_gateway.access import api_keys


class AccessSettings(Settings):
    """Sign-in and access"""

    oidc_issuer: Annotated[str, Field(pattern=r"^https?://\S+$")] | None = None
    """The OpenID Connect provider, exactly as its tokens name it in `iss`."""
    oidc_audience: str | None = None
    """What a token's `aud` must include. A Keycloak access token may name it in `azp` instead."""
    oidc_access_token_issuer: str | None = None
    """The `iss` of access tokens, where it is not the provider's own. The default is the discovery
    document's `access_token_issuer`, which AD FS has."""
    oidc_id_tokens: Literal["logged", "refused"] = "logged"
    """`logged` lets the API take an ID token, with a warning in the log. `refused` takes only
    tokens whose claims mark them as access tokens."""
    oidc_user_claim: str = "sub"
    """The claim that names the caller in tasks and logs. It must be unique and stable."""
    oidc_committees_claim: str = "committees"
    """The claim that lists the caller's committee types. A dot reaches into an object."""
    oidc_committees_prefix: str = ""
    """What stands before a committee type in that claim, such as `/committees/`. Entries without
    it are ignored."""
    oidc_roles_claim: str = "roles"
    """The claim that lists the caller's roles, such as `realm_access.roles`."""
    oidc_admin_role: str = "admin"
    """The role that has the right to every committee type and every task."""
    oidc_refetch_seconds: NonNegativeFloat = 10
    """The shortest time between two fetches of the provider's keys."""
    api_keys: SecretStr | None = None
    """Entries made by `minutary api-key`, separated by semicolons or on lines of their own."""
    access: Literal["committees", "authenticated"] = "committees"
    """`authenticated` gives every valid token the right to every committee type."""
    task_ownership: Literal["logged", "strict"] = "logged"
    """`logged` lets anyone read a task's status, and logs it when the reader is not the owner.
    `strict` keeps a task to its owner and admins."""

    @property
    def has_sign_in(self) -> bool:
        return bool(self.oidc_issuer or self.api_keys)

    @field_validator("api_keys")
    @classmethod
    def _are_entries(cls, entries: SecretStr | None) -> SecretStr | None:
        if entries:
            api_keys.callers_by_hash(entries.get_secret_value())
        return entries

    @model_validator(mode="after")
    def _issuer_has_audience(self) -> Self:
        if bool(self.oidc_issuer) != bool(self.oidc_audience):
            raise ValueError("set both MINUTARY_OIDC_ISSUER and MINUTARY_OIDC_AUDIENCE, or neither")
        return self
