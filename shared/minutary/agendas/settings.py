"""The settings of the agenda service."""

from pathlib import Path
from typing import Self

from pydantic import model_validator
from pydantic_settings import SettingsConfigDict

from minutary.outbound.settings import LinkSettings
from minutary.runtime.settings import Settings


class AgendaSettings(LinkSettings, Settings):
    """Agenda service"""

    model_config = SettingsConfigDict(env_prefix="MINUTARY_AGENDA_")

    mapping: Path | None = None
    """A YAML file that describes a service of another shape than the published contract's."""

    @model_validator(mode="after")
    def _has_a_url_if_anything(self) -> Self:
        if self.url is None and (self.mapping or self.token or self.token_url):
            raise ValueError(f"an agenda service needs {self.variable('url')}")
        return self
