import asyncio
from collections import Counter

import pytest

from minutary.documents.template_set import TemplateSet, TypeSettings
from minutary.limits import MB
from minutary.stored_file import StoredFile
from minutary_synthesizer.snapshots import KEPT_BYTES, Snapshots


@pytest.mark.parametrize(("size", "readings"), [(MB, 1), (KEPT_BYTES // 2, 2)])
def test_snapshots_are_read_once_and_kept_while_they_fit(size, readings, monkeypatch):
    read, templates = Counter(), TemplateSet(b"", b"", b"", TypeSettings())

    async def open_snapshot(files, stored):
        read[stored.key] += 1
        await asyncio.sleep(0)
        return "x" * (size // 2), templates

    async def open_each(keys):
        snapshots = Snapshots()
        for key in keys:
            stored = StoredFile(key=key, sha256=key)
            await asyncio.gather(snapshots.open(None, stored), snapshots.open(None, stored))

    monkeypatch.setattr("minutary_synthesizer.snapshots.open_snapshot", open_snapshot)
    asyncio.run(open_each("abca"))
    assert read == {"a": readings, "b": 1, "c": 1}
