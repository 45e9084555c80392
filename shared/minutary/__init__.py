"""Turns a committee meeting into its protocol and extracts: `generate`, `check` and `finalize`.

The modules below hold what the four services share: meetings, documents, events and storage.
"""

from typing import TYPE_CHECKING

__all__ = ["check", "finalize", "generate"]

if TYPE_CHECKING:
    from minutary_cli.api import check, finalize, generate
else:

    def __getattr__(name: str) -> object:
        # Every service and worker imports this package, and none of them needs these.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        import minutary_cli.api

        return getattr(minutary_cli.api, name)
