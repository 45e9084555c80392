"""The distribution, installed as a stranger would: in a new environment, far from the checkout."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from minutary_cli.local.ports import free_port
from tests.support.meetings import text_in
from tests.support.systems import clean_environment

CHECKOUT = Path(__file__).parents[2]

pytestmark = [pytest.mark.programs, pytest.mark.timeout(900)]


def built_wheel(folder):
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, CHECKOUT]
    subprocess.run(build, check=True)
    return next(folder.glob("minutary-*.whl"))


def last_commit(_):
    return f"git+{CHECKOUT.as_uri()}"


def quickstart_commands():
    page = (CHECKOUT / "docs/quickstart.md").read_text(encoding="utf-8")
    return re.findall(r"^minutary .+", page, re.MULTILINE)


class Stranger:
    def __init__(self, home, requirement):
        subprocess.run([sys.executable, "-m", "venv", home / "venv"], check=True)
        programs = home / "venv/bin"
        environment = clean_environment(PATH=f"{programs}{os.pathsep}{os.environ['PATH']}")
        environment |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPATH": ""}
        self.home, self._options = home, {"cwd": home, "env": environment, "text": True}
        install = [programs / "pip", "install", "--quiet", "--no-compile", requirement]
        install += ["--constraint", CHECKOUT / "constraints.txt"]
        subprocess.run(install, check=True, **self._options)

    def run(self, command):
        return subprocess.check_output(command, shell=True, **self._options)

    @contextmanager
    def serving(self, command):
        port = free_port()
        line = f"exec {command} --port {port}"
        with subprocess.Popen(line, shell=True, stdout=subprocess.PIPE, **self._options) as server:
            try:
                assert any("Minutary is ready" in printed for printed in server.stdout)
                yield f"http://127.0.0.1:{port}"
            finally:
                server.terminate()
        assert server.returncode == 0


@pytest.mark.parametrize("source", [built_wheel, pytest.param(last_commit, marks=pytest.mark.slow)])
def test_the_quickstart_works_from_an_installation(source, tmp_path):
    stranger = Stranger(tmp_path, source(tmp_path))
    assert str(tmp_path) in stranger.run("python -c 'import minutary; print(minutary.__file__)'")
    *offline, serve, through_server = quickstart_commands()
    for command in offline:
        stranger.run(command)
    protocol = text_in(tmp_path / "minutes/protocol.docx")
    assert "The next meeting" in protocol

    for command, out in ((serve, "from-serve"), ("minutary up", "from-up")):
        with stranger.serving(command) as url:
            stranger.run(
                through_server.replace("http://127.0.0.1:8080", url).replace("from-server", out)
            )
            page = httpx.get(url, follow_redirects=True).raise_for_status().text
            assets = re.findall(r'"(/[^"]+\.(?:css|js)[^"]*)"', page)
            assert assets
            assert all(httpx.get(url + asset).is_success for asset in assets)
        assert text_in(tmp_path / out / "protocol.docx") == protocol
