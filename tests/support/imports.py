import subprocess
import sys


def loaded_by(code):
    """The modules that a new interpreter holds once it has run `code`."""
    script = f"{code}\nimport sys; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
