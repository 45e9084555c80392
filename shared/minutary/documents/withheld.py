"""Stands for an `extra` that an edition must not show."""

from typing import Any, Self


class Withheld(dict[str, Any]):
    """Any key of it, at any depth, is false and prints nothing. A missing key would be an error."""

    def __missing__(self, key: str) -> Self:
        return self

    def __str__(self) -> str:
        return ""
