"""The settings that choose a file store, and the function that opens it."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from minutary.errors import ErrorCode, Refusal
from minutary.files.keys import DEFAULT_PREFIX
from minutary.files.port import FileStore
from minutary.locales.messages import message
from minutary.runtime.settings import Settings


class FileStoreSettings(Settings):
    """File store"""

    file_store: Literal["directory", "s3", "ecm"] = "directory"
    """Where drafts are read from and documents are saved."""
    files_dir: Path | None = None
    """The folder of the `directory` store. Every service must see the same one."""
    files_prefix: str = Field(DEFAULT_PREFIX, pattern=r"^[\w-]+(/[\w-]+)*$")
    """Where Minutary's own files go inside a directory or a bucket. Installations that share a
    store need different prefixes, or one's janitor deletes the other's files."""


def open_file_store(settings: FileStoreSettings) -> FileStore:
    """The `s3` and `ecm` stores read their own settings, `S3Settings` and `EcmSettings`."""
    return {"directory": _directory, "s3": _s3, "ecm": _ecm}[settings.file_store](settings)


def _directory(settings: FileStoreSettings) -> FileStore:
    from minutary.files.directory import DirectoryStore

    if settings.files_dir is None:
        text = message(
            "file_store.no_directory",
            "Set MINUTARY_FILES_DIR, or choose another store with MINUTARY_FILE_STORE.",
        )
        raise Refusal(ErrorCode.DEPENDENCY_UNAVAILABLE, text)
    return DirectoryStore(settings.files_dir, settings.files_prefix)


def _s3(settings: FileStoreSettings) -> FileStore:
    from minutary.files.s3 import S3Store
    from minutary.files.s3_settings import S3Settings

    return S3Store(S3Settings(), settings.files_prefix)


def _ecm(settings: FileStoreSettings) -> FileStore:
    from minutary.files.ecm import EcmStore
    from minutary.files.ecm_settings import EcmSettings

    return EcmStore(EcmSettings())
