"""The settings of the S3 file store."""

from typing import Literal, Self

from pydantic import Field, PositiveFloat, SecretStr, model_validator
from pydantic_settings import SettingsConfigDict

from minutary.outbound.settings import Certificates, ServiceUrl
from minutary.runtime.settings import Settings


class S3Settings(Settings):
    """S3"""

    model_config = SettingsConfigDict(env_prefix="MINUTARY_S3_")

    bucket: str | None = Field(None, pattern=r"^[\w.-]+$")
    """The bucket. It must exist."""
    endpoint: ServiceUrl | None = None
    """The URL of a server other than Amazon's."""
    region: str = Field("us-east-1", pattern=r"^[\w-]+$")
    """The bucket's region."""
    credentials: Literal["keys", "platform"] = "keys"
    """`keys` are the two below. `platform` takes the AWS_* variables, a web identity, or the
    role of the container or the instance."""
    access_key_id: str | None = Field(None, pattern=r"^[!-~]+$")
    """The access key's id."""
    secret_access_key: SecretStr | None = None
    """Its secret."""
    ca: Certificates | None = None
    """PEM certificates to trust beside the usual authorities."""
    silence_seconds: PositiveFloat = 30
    """Seconds of silence after which a call is given up."""
    call_seconds: PositiveFloat = 600
    """Seconds that one call may take in all."""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        keys = ("access_key_id", "secret_access_key") if self.credentials == "keys" else ()
        missing = [self.variable(name) for name in ("bucket", *keys) if not getattr(self, name)]
        if missing:
            raise ValueError(f"the `s3` file store needs {' and '.join(missing)}")
        return self
