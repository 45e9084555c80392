"""The built-in templates' code is kept between processes."""

import os
import sys

import pytest

from minutary.documents.builtin import builtin_template
from minutary.documents.templating import bytecode, compiled_part
from minutary.documents.templating.template import Template
from minutary.documents.variables import ExtractContext
from tests.documents.builders import LIMITS


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(bytecode, "FOLDER", tmp_path / "kept")
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    return bytecode.FOLDER


@pytest.fixture
def compiles(monkeypatch):
    """Opens the extract's template, and says whether that took Jinja's compiler."""
    calls, real = [], compiled_part._compile
    monkeypatch.setattr(compiled_part, "_compile", lambda *args: calls.append(1) or real(*args))

    def open_template(built_in=True):
        calls.clear()
        content = builtin_template("extract", "en")
        template = Template(content, ExtractContext, "extract.docx", LIMITS, built_in=built_in)
        assert template.mentions("block")
        assert not template.mentions("nothing")
        return bool(calls)

    return open_template


def test_a_built_in_template_is_compiled_once(folder, compiles):
    assert [compiles(), compiles()] == [True, False]


def test_nothing_is_kept_of_a_users_template(folder, compiles):
    assert compiles(built_in=False)
    assert not folder.exists()


def test_a_damaged_file_is_replaced(folder, compiles):
    compiles()
    for file in folder.iterdir():
        file.write_bytes(file.read_bytes().replace(b"block", b"clock"))
    assert [compiles(), compiles()] == [True, False]


def test_a_change_to_the_compiler_outdates_the_file(folder, compiles, tmp_path, monkeypatch):
    monkeypatch.setattr(bytecode, "_COMPILER", [tmp_path])
    (tmp_path / "sandbox.py").touch()
    compiles()
    os.utime(tmp_path / "sandbox.py", (0, 0))
    assert [compiles(), compiles()] == [True, False]


def test_a_folder_that_cannot_be_written_costs_only_time(folder, compiles):
    folder.write_text("A file is in its place")
    assert [compiles(), compiles()] == [True, True]
