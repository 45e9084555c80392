"""The settings of the ECM file store."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from pydantic_settings import SettingsConfigDict

from minutary.outbound.paths import JsonPath, url_path
from minutary.outbound.settings import LinkSettings
from minutary.runtime.settings import Settings

_KeyPath = Annotated[str, url_path("key", required="key")]


class EcmSettings(LinkSettings, Settings):
    """ECM"""

    model_config = SettingsConfigDict(env_prefix="MINUTARY_ECM_")

    load_path: _KeyPath = "/files/{key}"
    """Where a file is read with GET. `{key}` escapes a key's slashes; `{+key}` keeps them."""
    save_path: Annotated[str, url_path("name")] = "/files"
    """Where a file is sent. `{name}` is a file name that no other upload has."""
    save_method: Literal["POST", "PUT"] = "POST"
    """The method that sends it."""
    upload: Literal["multipart", "raw"] = "multipart"
    """Whether the file is a part of a form, or the whole body."""
    file_field: str = "file"
    """The form field that holds the file."""
    form_fields: dict[str, str] = Field(default_factory=dict)
    """Further form fields, as a JSON object. A value may contain `{name}`."""
    key_in: Literal["json", "header", "text", "name"] = "json"
    """Where the saved file's key is: in a JSON reply, in a header, the reply's whole text, or
    the `{name}` that Minutary chose."""
    key_path: JsonPath = "key"
    """The key's place in a JSON reply, in JMESPath."""
    key_header: str = "Location"
    """The header that holds the key. From `Location`, the key is cut out of the URL."""
    delete_path: _KeyPath | None = None
    """Where a file is deleted. Without it Minutary deletes nothing, and reports its orphans."""
    delete_method: Literal["DELETE", "POST"] = "DELETE"
    """The method that deletes it."""

    @model_validator(mode="after")
    def _has_a_url(self) -> Self:
        if self.url is None:
            raise ValueError(f"the `ecm` file store needs {self.variable('url')}")
        return self
