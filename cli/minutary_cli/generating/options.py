"""The arguments of `generate`."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class GenerateOptions:
    folder: Path
    out: Path
    pdf: bool
    force: bool
