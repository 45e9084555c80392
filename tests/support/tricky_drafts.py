"""Drafts that kill their worker, or hold it until a test lets go.

They are RTF files. Give the system `stand_in_office` in place of LibreOffice, and it obeys them.
"""

from tests.support.docx_writing import p, word_file
from tests.support.waiting import wait_until

DEADLY = b"{\\rtf1\ndie\n}"
_OFFICE = """#!/bin/sh
for source; do
    [ "$previous" = --outdir ] && out=$source
    previous=$source
done
gate=$(sed -n 2p "$source")
[ "$gate" = die ] && exec kill -9 $PPID
echo >> "$gate/arrivals"
until [ -e "$gate/draft.docx" ]; do
    kill -0 $PPID || exit 1
    sleep 0.02
done
mkdir -p "$out" && cp "$gate/draft.docx" "$out/$(basename "$source" .rtf).docx"
"""


def stand_in_office(folder):
    folder.mkdir(parents=True, exist_ok=True)
    program = folder / "office"
    program.write_text(_OFFICE)
    program.chmod(0o755)
    return program


class Gate:
    """A worker that is given `draft` stays with it until the gate is opened."""

    def __init__(self, folder):
        folder.mkdir()
        self._folder = folder
        self.draft = b"{\\rtf1\n%s\n}" % bytes(folder)
        (folder / "arrivals").touch()

    @property
    def arrivals(self):
        return (self._folder / "arrivals").stat().st_size

    def wait_for(self, arrivals=1):
        wait_until(lambda: self.arrivals >= arrivals)

    def open(self, text="The gate is open."):
        (self._folder / "new").write_bytes(word_file(p(text)))
        (self._folder / "new").replace(self._folder / "draft.docx")
