"""The result of converting Word files to PDF. Importing it loads no document library."""

from dataclasses import dataclass, field
from pathlib import Path

from minutary.errors import Problem


@dataclass
class Converted:
    pdfs: dict[str, Path] = field(default_factory=dict)
    """The complete PDFs, by their Word files' names."""
    problems: list[Problem] = field(default_factory=list)
    """Why each of the others is withheld."""
    warnings: list[Problem] = field(default_factory=list)
