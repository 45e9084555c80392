"""Generates and checks on this machine, for both the commands and the Python functions."""

import sys
from importlib import import_module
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

    with own_temporary_folder(), Pool(PoolSettings(), 1, may_fork=True) as pool:
        # The first worker starts while the services are imported.
        _import_structlog_without_rich()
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


def _import_structlog_without_rich() -> None:
    """Saves a twentieth of a small run: structlog wants Rich for tracebacks that we never print."""
    if "rich" not in sys.modules:
        sys.modules["rich"] = None  # type: ignore[assignment]
        import_module("structlog")
        del sys.modules["rich"]
