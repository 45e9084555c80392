"""What making a meeting's papers gives."""

from pathlib import Path
from typing import NamedTuple

from minutary.errors import Problem


class Papers(NamedTuple):
    files: dict[str, Path]
    """Where each was written, by its name, such as `ballots/orlova.docx`."""
    warnings: tuple[Problem, ...]
