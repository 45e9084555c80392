"""`minutary.generate`, `minutary.check` and `minutary.finalize`: the commands, as functions."""

import os
from collections.abc import Iterable
from pathlib import Path

from minutary.errors import Problem
from minutary.record import ProtocolRecord
from minutary_cli.api.child_process import call_in_child
from minutary_cli.generating.finalizing import finalize_output
from minutary_cli.generating.local import check_locally, generate_locally
from minutary_cli.generating.options import GenerateOptions

StrPath = str | os.PathLike[str]


class CheckResult(list[Problem]):
    """The problems that would stop `generate`. Those that would not are in `warnings`."""

    def __init__(self, problems: Iterable[Problem], warnings: Iterable[Problem] = ()) -> None:
        super().__init__(problems)
        self.warnings = tuple(warnings)


def generate(
    folder: StrPath, out: StrPath, *, pdf: bool = False, force: bool = False
) -> ProtocolRecord:
    """Write the protocol and extracts of the meeting in `folder` (or a file, or a zip) to `out`.

    Only what has changed since the last run is made again. `pdf` also writes each document as
    PDF/A, and `force` overwrites documents that someone has edited. Raises `MinutaryError`.
    """
    record, warnings = call_in_child(
        generate_locally, GenerateOptions(Path(folder), Path(out), pdf, force)
    )
    return record.model_copy(update={"warnings": (*warnings, *record.warnings)})


def check(folder: StrPath) -> CheckResult:
    """List every problem in a meeting, its templates and its drafts. Generates nothing."""
    (problems, warnings), _ = call_in_child(check_locally, Path(folder))
    return CheckResult(problems, warnings)


def finalize(out: StrPath) -> ProtocolRecord:
    """Mark the version in `out` as signed. After that, a change needs a correction."""
    record, _ = call_in_child(finalize_output, Path(out), os.environ.get("MINUTARY_TOKEN"))
    return record
