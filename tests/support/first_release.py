"""Release 1.0.0's own code, taken from this repository's history."""

import os
import subprocess
import tarfile
from io import BytesIO
from pathlib import Path

COMMIT = "3ce4029"
CHECKOUT = Path(__file__).parents[2]


def first_release(folder):
    """Unpacks it into `folder`, and returns the variables under which Python imports it."""
    archive = subprocess.check_output(
        ["git", "archive", COMMIT, "cli", "services", "shared"], cwd=CHECKOUT
    )
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    roots = folder / "cli", folder / "shared", *(folder / "services").iterdir()
    return {"PYTHONPATH": os.pathsep.join(map(str, roots))}
