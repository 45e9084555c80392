"""The setting for the server's templates folder."""

from pathlib import Path

from minutary.runtime.settings import Settings


class DocumentSettings(Settings):
    """Templates"""

    templates_dir: Path | None = None
    """The server's templates, in a folder for each committee type."""
