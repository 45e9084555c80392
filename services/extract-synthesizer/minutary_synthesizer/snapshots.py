"""The snapshots of the tasks at hand. A task's questions all share one reading of it."""

import asyncio
from collections import OrderedDict

from minutary.documents.kit import Kit
from minutary.documents.making import open_snapshot
from minutary.files.journalled import TaskFiles
from minutary.snapshot import Snapshot
from minutary.stored_file import StoredFile

KEPT = 64


class _Slot:
    def __init__(self) -> None:
        self.reading = asyncio.Lock()
        self.content: tuple[Snapshot, Kit] | None = None


class Snapshots:
    def __init__(self) -> None:
        self._slots: OrderedDict[StoredFile, _Slot] = OrderedDict()

    async def open(self, files: TaskFiles, stored: StoredFile) -> tuple[Snapshot, Kit]:
        slot = self._slots.setdefault(stored, _Slot())
        self._slots.move_to_end(stored)
        if len(self._slots) > KEPT:
            self._slots.popitem(last=False)
        async with slot.reading:
            slot.content = slot.content or await open_snapshot(files, stored)
        return slot.content
