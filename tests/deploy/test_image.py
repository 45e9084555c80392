import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.deploy.containers import ROOT, instruction
from tests.support.systems import clean_environment


def copied():
    lines = re.findall(r"(?m)^COPY (?!--from)(.*)", (ROOT / "Dockerfile").read_text())
    return {source for line in lines for source in line.split()[:-1]}


@pytest.mark.programs
def test_hadolint_finds_nothing():
    hadolint = Path(sys.executable).with_name("hadolint")
    ended = subprocess.run([hadolint, ROOT / "Dockerfile"], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (0, "")


def test_it_runs_under_a_number_that_kubernetes_can_tell_from_root():
    assert all(map(int, instruction("USER")[0].split(":")))


def test_the_build_is_sent_what_it_copies_and_no_more():
    everything, *rules = (ROOT / ".dockerignore").read_text().split()
    assert everything == "*"
    assert {rule[1:] for rule in rules if rule.startswith("!")} == copied()


@pytest.mark.slow
@pytest.mark.timeout(1200)
def test_the_build_stage_installs_a_command_that_makes_a_protocol(tmp_path):
    source, installed, out = tmp_path / "source", tmp_path / "installed", tmp_path / "out"
    source.mkdir()
    for name in copied():
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    build = re.search(r"(?m)^RUN ((?:.*\\\n)*.*)", (ROOT / "Dockerfile").read_text())[1]
    build = build.replace("/opt/minutary", str(installed)).replace("python", sys.executable, 1)
    subprocess.run(build, shell=True, cwd=source, check=True)
    shutil.rmtree(source)
    command = installed / "bin/minutary", "generate", ROOT / "examples/board", "--out", out
    subprocess.run(command, cwd=tmp_path, env=clean_environment(), check=True)
    assert (out / "protocol.docx").is_file()
