"""Finds the characters that no installed font can print."""

import shutil
import subprocess
import unicodedata
from collections.abc import Iterable
from functools import cached_property

from minutary.pdf.libreoffice import environment


class InstalledFonts:
    """Asks fontconfig, as LibreOffice does. Without it (Windows, macOS) nothing is lacking."""

    def lacking(self, characters: Iterable[str]) -> list[str]:
        """Returns the characters that no font has. Each would print as an empty box."""
        visible = [each for each in sorted(set(characters)) if _needs_a_glyph(each)]
        if not visible or not self._ranges:
            return []
        return [each for each in visible if not any(ord(each) in run for run in self._ranges)]

    @cached_property
    def _ranges(self) -> list[range]:
        if not (program := shutil.which("fc-list")):
            return []
        command = [program, "--format", "%{charset}\n"]
        listed = subprocess.run(command, capture_output=True, env=environment(), check=False)
        # A font's characters read as in "20-7e a0-17f 192".
        spans = (span.split(b"-") for span in set(listed.stdout.split()))
        return sorted(
            (range(int(span[0], 16), int(span[-1], 16) + 1) for span in spans),
            key=len,
            reverse=True,
        )


def _needs_a_glyph(character: str) -> bool:
    """Spaces and controls don't, and LibreOffice has its own for symbol fonts' private codes."""
    return (
        not character.isascii()
        and unicodedata.category(character)[0] not in "ZC"
        and "VARIATION SELECTOR" not in unicodedata.name(character, "")
    )
