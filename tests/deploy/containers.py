"""A container's command and variables, run as a local process."""

import re
import shlex
from pathlib import Path

from minutary_cli.local.service import MINUTARY, LocalService
from tests.support.systems import clean_environment

ROOT = Path(__file__).parents[2]


def instruction(name):
    """The words of the Dockerfile's last such instruction."""
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    return shlex.split(re.findall(f"(?m)^{name} (.*)", text)[-1])


def image_variables():
    return dict(word.split("=") for word in instruction("ENV") if word.startswith("MINUTARY_"))


class Container(LocalService):
    """It keeps to loopback and a free port, where a real one would take the image's."""

    def __init__(self, name, arguments, variables, log):
        assert "MINUTARY_PORT" not in variables, "the probes rely on the image's"
        local = image_variables() | variables | {"MINUTARY_HOST": "127.0.0.1"}
        super().__init__(name, clean_environment(**local), log)
        self._arguments = arguments

    def launch(self):
        self._spawn([*MINUTARY, *self._arguments], env=self.environment)
