"""Caches tasks' snapshots, so that a task's questions share one reading of it."""

import asyncio
from weakref import WeakValueDictionary

from minutary.documents.extract_builder import open_snapshot
from minutary.documents.snapshot import Snapshot
from minutary.documents.template_set import TemplateSet
from minutary.files.journalled import JournalledFiles
from minutary.limits import MB
from minutary.meeting.sizes import memory_of
from minutary.runtime.caching import SizedCache
from minutary.stored_file import StoredFile

KEPT = 64
KEPT_BYTES = 96 * MB


class Snapshots:
    def __init__(self) -> None:
        self._kept = SizedCache[tuple[Snapshot, TemplateSet]](KEPT_BYTES, KEPT)
        self._reading: WeakValueDictionary[StoredFile, asyncio.Lock] = WeakValueDictionary()

    async def open(
        self, files: JournalledFiles, stored: StoredFile
    ) -> tuple[Snapshot, TemplateSet]:
        async with self._reading.setdefault(stored, asyncio.Lock()):
            if not (content := self._kept.get(stored)):
                content = await open_snapshot(files, stored)
                self._kept.put(stored, content, _memory_of(*content))
        return content


def _memory_of(snapshot: Snapshot, templates: TemplateSet) -> int:
    return memory_of(snapshot) + sum(
        map(len, (templates.protocol, templates.extract, templates.block))
    )
