"""The base class of all settings. Each part declares its own, next to the code that uses them."""

import os
from pathlib import Path
from typing import Any

from pydantic import model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    """A field `name` is read from MINUTARY_NAME, or from the file that MINUTARY_NAME_FILE names.

    The docstring under each field is its entry in the operations manual.
    """

    model_config = SettingsConfigDict(
        env_prefix="MINUTARY_",
        env_ignore_empty=True,
        frozen=True,
        hide_input_in_errors=True,
    )

    @classmethod
    def variable(cls, field: str) -> str:
        return f"{cls.model_config['env_prefix']}{field}".upper()

    @model_validator(mode="before")
    @classmethod
    def _read_files(cls, given: dict[str, Any]) -> dict[str, Any]:
        variables = {field: f"{cls.variable(field)}_FILE" for field in cls.model_fields}
        from_files = {
            field: _read(variable)
            for field, variable in variables.items()
            if field not in given and os.environ.get(variable)
        }
        return from_files | given


def _read(variable: str) -> str:
    try:
        return Path(os.environ[variable]).read_text(encoding="utf-8-sig").strip()
    except OSError as error:
        raise ValueError(f"{variable} names a file that can't be read: {error}") from None
