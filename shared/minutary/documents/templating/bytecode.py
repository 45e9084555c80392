"""Keeps the built-in templates' compiled code in `__pycache__`, as Python does a module's.

A worker would otherwise spend a third of its start on compiling them.
"""

import hashlib
import inspect
import marshal
import os
import sys
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from types import CodeType
from typing import NamedTuple

import jinja2

from minutary.documents.templating.source import JinjaSource

FOLDER = Path(__file__).parent / "__pycache__"
_COMPILER = (FOLDER.parent, FOLDER.parents[2] / "word")


class Bytecode(NamedTuple):
    source: JinjaSource
    code: CodeType
    names: frozenset[str]
    """The variables and attributes that it uses."""


class BytecodeFile:
    """Holds the code of one part of a template. An outdated or damaged file counts as absent."""

    def __init__(self, template: bytes, part: str, context_type: type) -> None:
        digest = hashlib.sha256(f"{context_type.__name__} {part} ".encode() + template).hexdigest()
        self._path = FOLDER / f"template-{digest[:32]}.{sys.implementation.cache_tag}.bin"
        self._context_type = context_type

    def read(self) -> Bytecode | None:
        with suppress(OSError):
            seal, _, content = self._path.read_bytes().partition(b"\n")
            if seal == self._seal(content):
                source, code, names = marshal.loads(content)
                return Bytecode(JinjaSource(*source), code, names)
        return None

    def write(self, bytecode: Bytecode) -> None:
        if sys.dont_write_bytecode:
            return
        content = marshal.dumps((astuple(bytecode.source), bytecode.code, bytecode.names))
        unfinished = self._path.with_suffix(f".{os.getpid()}")
        with suppress(OSError):
            FOLDER.mkdir(exist_ok=True)
            unfinished.write_bytes(b"%s\n%s" % (self._seal(content), content))
            unfinished.replace(self._path)

    def _seal(self, content: bytes) -> bytes:
        """Changes with the content, and with any of the code that compiled and checked it."""
        modules = jinja2.__file__, inspect.getfile(self._context_type)
        own = (e.path for at in _COMPILER for e in os.scandir(at) if e.name.endswith(".py"))
        files = map(os.stat, (*modules, *sorted(own)))
        state = sys.version, [(each.st_mtime_ns, each.st_size) for each in files]
        return hashlib.sha256(repr(state).encode() + content).hexdigest().encode()
