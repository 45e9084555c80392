"""Passes a job's large Word files to its worker, and back, through the disk.

A service's main process then holds none of them in memory.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from minutary.documents.made_extract import MadeExtract
from minutary.errors import Problem


@dataclass(frozen=True)
class DiskFiles(Mapping[str, bytes]):
    """Contents by file id, each read when it is asked for."""

    paths: Mapping[str, Path]

    def __getitem__(self, file_id: str) -> bytes:
        return self.paths[file_id].read_bytes()

    def __iter__(self) -> Iterator[str]:
        return iter(self.paths)

    def __len__(self) -> int:
        return len(self.paths)


@dataclass(frozen=True)
class WrittenExtract:
    extract: Path
    block: Path
    warnings: tuple[Problem, ...]


class WritingJob:
    """A question's job that writes its two files into `folder`. It keeps the job's name."""

    def __init__(self, job: Callable[..., MadeExtract], folder: Path) -> None:
        self._job, self._folder = job, folder
        self.__name__ = job.__name__

    def __call__(self, *args: object) -> WrittenExtract:
        made = self._job(*args)
        extract, block = self._write("extract", made.extract), self._write("block", made.block)
        return WrittenExtract(extract, block, made.warnings)

    def _write(self, name: str, content: bytes) -> Path:
        (self._folder / name).write_bytes(content)
        return self._folder / name
