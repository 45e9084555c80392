"""The stored form of a question's block, with its annexes and the names of its other attachments.

A block with no attachments is stored as its fragment alone. Importing this loads no Word code.
"""

import json
import zipfile
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from io import BytesIO
from pathlib import Path

_BLOCK, _INDEX = "block", "index.json"


def pack_block(block: bytes, annexes: Sequence[bytes], files: Mapping[str, str]) -> bytes:
    """`files` has the id of each file that goes beside the documents, by its name there."""
    if not (annexes or files):
        return block
    index = json.dumps({"annexes": len(annexes), "files": files})
    entries = {_INDEX: index.encode(), _BLOCK: block} | {str(n): e for n, e in enumerate(annexes)}
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in entries.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


class StoredBlock:
    """Reads each fragment from the disk when it is asked for."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            self.has_attachments = file.read(2) == b"PK"
        index = json.loads(self._entry(_INDEX)) if self.has_attachments else {}
        self._annex_count: int = index.get("annexes", 0)
        self.files: dict[str, str] = index.get("files", {})

    def block(self) -> bytes:
        return self._entry(_BLOCK) if self.has_attachments else self._path.read_bytes()

    def annexes(self, prefix: str) -> dict[str, Callable[[], bytes]]:
        """A function that reads each annex, by a slot's name that starts with `prefix`."""
        places = map(str, range(self._annex_count))
        return {f"{prefix}-annex-{at}": partial(self._entry, at) for at in places}

    def _entry(self, name: str) -> bytes:
        with zipfile.ZipFile(self._path) as archive:
            return archive.read(name)
