"""The settings for running LibreOffice."""

from pydantic import PositiveFloat

from minutary.runtime.settings import Settings


class OfficeSettings(Settings):
    """LibreOffice"""

    office_command: str = "soffice"
    """LibreOffice's program, by name or path. It makes PDFs and reads .doc, .rtf and .odt."""
    office_seconds: PositiveFloat = 120
    """Seconds that LibreOffice may spend on one file."""
