"""A stand-in for LibreOffice that never finishes. Like the real one, it works in a child."""

from pathlib import Path

import psutil

from tests.support.waiting import wait_until


class StuckOffice:
    def __init__(self, folder, version="7.4.7.2"):
        self.program, self._notes = folder / "soffice", folder
        self.program.write_text(
            "#!/bin/sh\n"
            f'[ "$1" = --version ] && exec echo LibreOffice {version}\n'
            f"env > {folder}/environment\n"
            f"sleep 600 &\necho $! > {folder}/new\nmv {folder}/new {folder}/child\nwait\n"
        )
        self.program.chmod(0o755)

    def child_id(self):
        """Waits until it has started."""
        wait_until((self._notes / "child").exists)
        return int((self._notes / "child").read_text())

    def has_ended(self):
        try:
            return psutil.Process(self.child_id()).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    def folder(self):
        """Where it was given its documents."""
        return Path(self.environment()["TMPDIR"])

    def environment(self):
        lines = (self._notes / "environment").read_text().splitlines()
        return dict(line.split("=", 1) for line in lines)
