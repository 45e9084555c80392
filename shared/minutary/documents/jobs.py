"""The jobs that services give to the pool. Only a worker pays for importing the libraries."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from minutary.documents.brief import QuestionBrief
from minutary.documents.kit import Kit
from minutary.documents.made import MadeExtract
from minutary.errors import Problem
from minutary.limits import Limits
from minutary.meeting import Meeting

Files = Mapping[str, bytes]


def compile_builtin(language: str, limits: Limits) -> None:
    from minutary.documents import templates

    templates.compile_builtin(language, limits)


def check_kit(kit: Kit, limits: Limits) -> None:
    from minutary.documents import checking

    checking.check_kit(kit, limits)


def make_extract(brief: QuestionBrief, kit: Kit, files: Files, limits: Limits) -> MadeExtract:
    from minutary.documents import extract

    return extract.make_extract(brief, kit, files, limits)


def cut_block(brief: QuestionBrief, kit: Kit, files: Files, limits: Limits) -> MadeExtract:
    from minutary.documents import prkk

    return prkk.cut_block(brief, kit, files, limits)


def assemble_protocol(
    meeting: Meeting, kit: Kit, blocks: Sequence[Path], files: Files, out: Path, limits: Limits
) -> tuple[Problem, ...]:
    from minutary.documents import protocol

    return protocol.assemble_protocol(meeting, kit, blocks, files, out, limits)
