"""Where the server keeps its templates, and how it runs LibreOffice."""

from pathlib import Path

from pydantic import PositiveFloat

from minutary.settings import Settings


class DocumentSettings(Settings):
    """Templates and LibreOffice"""

    templates_dir: Path | None = None
    """The server's templates, in a folder for each committee type."""
    office_command: str = "soffice"
    """LibreOffice's program, by name or path. It makes PDFs and reads .doc, .rtf and .odt."""
    office_seconds: PositiveFloat = 120
    """Seconds that LibreOffice may spend on one file."""
