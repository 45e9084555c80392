"""Dependencies are ranges with a tested version each, and Kafka's client may be missing."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.meetings import text_in
from tests.support.systems import clean_environment, minutary, running_embedded

CHECKOUT = Path(__file__).parents[2]
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
REQUIRED = {
    canonicalize_name(each.name): each for each in map(Requirement, PROJECT["dependencies"])
}

WITHOUT_AIOKAFKA = """
import sys

class Blocker:
    def find_spec(self, name, path=None, target=None):
        if name == "aiokafka":
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

sys.meta_path.insert(0, Blocker())
"""


@pytest.fixture
def without_aiokafka(tmp_path):
    """Variables under which no Python process can import it."""
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text(WITHOUT_AIOKAFKA)
    return {"PYTHONPATH": tmp_path / "site"}


def test_each_dependency_is_a_range_that_holds_its_pinned_version():
    lines = (CHECKOUT / "constraints.txt").read_text().splitlines()
    pins = (line.split("==") for line in lines if not line.startswith("#"))
    pinned = {canonicalize_name(name): version for name, version in pins}

    assert [n for n, each in REQUIRED.items() if ">=" not in str(each.specifier)] == []
    assert [n for n, each in REQUIRED.items() if pinned[n] not in each.specifier] == []


@pytest.mark.parametrize(
    ("platform", "machine", "python", "has_wheel"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.14", True),
        ("darwin", "arm64", "3.12", True),
        ("win32", "AMD64", "3.13", True),
        ("win32", "ARM64", "3.13", False),
        ("linux", "ppc64le", "3.11", False),
        ("linux", "x86_64", "3.15", False),
    ],
)
def test_aiokafka_is_required_only_where_it_has_a_wheel(platform, machine, python, has_wheel):
    place = {"sys_platform": platform, "platform_machine": machine, "python_version": python}

    assert REQUIRED["aiokafka"].marker.evaluate(place) is has_wheel


def test_generate_works_without_aiokafka(cranes, tmp_path, without_aiokafka):
    environment = clean_environment(**without_aiokafka)
    minutary("generate", cranes, "--out", tmp_path / "out", environment=environment)

    assert "purchase of crane 3" in text_in(tmp_path / "out/protocol.docx")


def test_serve_works_without_aiokafka(cranes, tmp_path, without_aiokafka):
    with running_embedded(tmp_path / "server", **without_aiokafka) as server:
        minutary("generate", cranes, "--out", tmp_path / "out", "--server", server.url)

    assert "purchase of crane 3" in text_in(tmp_path / "out/protocol.docx")


@pytest.mark.parametrize("command", ["up", "migrate", "dead-letters", "run extract-synthesizer"])
def test_a_command_that_needs_kafka_says_what_is_missing(command, tmp_path, without_aiokafka):
    environment = clean_environment(**without_aiokafka, MINUTARY_FILES_DIR=tmp_path)
    told = minutary(*command.split(), environment=environment, status=1, cwd=tmp_path).stderr

    assert told.splitlines()[-1].startswith("DEPENDENCY_UNAVAILABLE: This command needs aiokafka")
