"""The examples in the manual, for tests to run."""

import re
import shlex
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def example(page, heading, language):
    """The first block in that language after the heading."""
    _, after = re.split(f"(?m)^#+ {re.escape(heading)}$", (DOCS / page).read_text(), maxsplit=1)
    return re.search(f"(?s)```{language}\n(.*?)```", after)[1]


def exported(script):
    """The variables that a script's `export` lines set."""
    lines = [shlex.split(line, comments=True) for line in script.splitlines()]
    return dict(words[1].split("=", 1) for words in lines if words[:1] == ["export"])
