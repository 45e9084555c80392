import asyncio
import errno
import os

import pytest

from minutary.errors import LinkDown, Refusal
from minutary.files.directory import DirectoryStore
from tests.support.refusals import refused


async def test_no_key_leads_out_of_the_directory(tmp_path):
    (root := tmp_path / "files").mkdir()
    (tmp_path / "outside").write_text("private")
    (root / "link").symlink_to(tmp_path / "outside")
    for key in ("../outside", str(tmp_path / "outside"), "link"):
        with refused("SOURCE_NOT_FOUND"):
            await DirectoryStore(root).load(key)


async def test_only_a_plain_file_is_read(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "folder").mkdir()
    for key in ("pipe", "folder"):
        with refused("SOURCE_NOT_FOUND"):
            await DirectoryStore(tmp_path).load(key)


@pytest.mark.parametrize(
    ("number", "code"),
    [
        (errno.ENOSPC, "STORAGE_FULL"),
        (errno.EROFS, "FORBIDDEN"),
        (errno.ESTALE, "DEPENDENCY_UNAVAILABLE"),
    ],
)
async def test_a_failed_save_says_why_and_leaves_nothing(tmp_path, monkeypatch, number, code):
    def fail(_):
        raise OSError(number, os.strerror(number))

    store = DirectoryStore(tmp_path)
    kept = await store.save(b"first", "extract.docx")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(LinkDown if number == errno.ESTALE else Refusal) as caught:
        await store.save(b"second", "extract.docx")
    assert caught.value.code == code
    assert list(tmp_path.rglob("*.docx")) == [tmp_path / kept]


def test_with_no_store_chosen_the_error_names_the_variable(open_store):
    with pytest.raises(Refusal, match="MINUTARY_FILES_DIR"):
        open_store({})


async def test_a_link_or_a_folder_in_place_of_a_saved_file_is_not_read(tmp_path):
    store = DirectoryStore(root := tmp_path / "files")
    (tmp_path / "outside").write_text("private")
    link, folder = keys = [await store.save(b"", "extract.docx") for _ in range(2)]
    for key in keys:
        (root / key).unlink()
    (root / link).symlink_to(tmp_path / "outside")
    (root / folder).mkdir()
    for key in keys:
        with refused("SOURCE_NOT_FOUND"):
            await store.load(key)


async def test_a_save_returns_once_its_file_and_its_folder_are_synced(tmp_path, monkeypatch):
    store, synced = DirectoryStore(tmp_path), []
    await store.save(b"", "first.docx")
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    keys = await asyncio.gather(*(store.save(b"", name) for name in ("a.docx", "b.bin")))
    files = [tmp_path / key for key in keys]
    assert synced == [each.stat().st_ino for each in (*files, files[0].parent)]
