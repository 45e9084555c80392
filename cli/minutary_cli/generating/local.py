"""Generates and checks on this machine, for both the commands and the Python functions."""

from pathlib import Path
from typing import TYPE_CHECKING

from minutary.errors import Problem
from minutary.limits import Limits
from minutary.workers.temporary import own_temporary_folder
from minutary_cli.generating.options import GenerateOptions

if TYPE_CHECKING:
    from minutary.record import ProtocolRecord


def generate_locally(options: GenerateOptions) -> "ProtocolRecord":
    from minutary.workers.pool import Pool, PoolSettings

    with own_temporary_folder(), Pool(PoolSettings()) as pool:
        # The workers start while the services are imported.
        from minutary_cli.generating.embedded import generate_embedded

        return generate_embedded(options, pool)


def check_locally(folder: Path) -> tuple[list[Problem], list[Problem]]:
    """Returns the problems and the warnings."""
    from minutary.documents.checking import check_folder
    from minutary.documents.settings import DocumentSettings
    from minutary.meeting import open_folder

    limits = Limits()
    with own_temporary_folder(), open_folder(folder, limits) as opened:
        found = check_folder(opened, DocumentSettings().templates_dir, limits)
    return found.problems, found.warnings
