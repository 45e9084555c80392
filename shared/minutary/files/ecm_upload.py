"""Builds the request that saves a file to an ECM, and finds the file's key in the reply."""

import re
from asyncio import to_thread
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import unquote, urlsplit

from minutary.files.ecm_settings import EcmSettings
from minutary.files.port import CHUNK_BYTES
from minutary.outbound.paths import find
from minutary.outbound.replies import HttpReply

_MAX_KEY_LENGTH = 1024
_MEDIA_TYPES = {
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ".json": "application/json",
    ".pdf": "application/pdf",
    ".zip": "application/zip",
}


@dataclass(frozen=True)
class _FileChunks:
    """A file's chunks. Unlike a generator it can be read again, after a token is renewed."""

    path: Path

    async def __aiter__(self) -> AsyncIterator[bytes]:
        with self.path.open("rb") as file:
            while chunk := await to_thread(file.read, CHUNK_BYTES):
                yield chunk


@contextmanager
def upload(
    settings: EcmSettings, content: bytes | Path, name: str
) -> Iterator[tuple[dict[str, str], dict[str, Any]]]:
    """The request's headers, and its body as httpx's arguments."""
    media_type = _MEDIA_TYPES.get(PurePath(name).suffix, "application/octet-stream")
    if settings.upload == "raw":
        yield _raw(content, name, media_type)
        return
    fields = {field: text.replace("{name}", name) for field, text in settings.form_fields.items()}
    if isinstance(content, bytes):
        yield {}, {"data": fields, "files": {settings.file_field: (name, content, media_type)}}
        return
    with content.open("rb") as file:
        yield {}, {"data": fields, "files": {settings.file_field: (name, file, media_type)}}


def _raw(
    content: bytes | Path, name: str, media_type: str
) -> tuple[dict[str, str], dict[str, Any]]:
    headers = {"Content-Type": media_type, "Content-Disposition": f'attachment; filename="{name}"'}
    if isinstance(content, bytes):
        return headers, {"content": content}
    # With no length httpx would send chunks, which many servers refuse.
    return headers | {"Content-Length": str(content.stat().st_size)}, {
        "content": _FileChunks(content)
    }


def saved_key(settings: EcmSettings, reply: HttpReply, name: str) -> str | None:
    with suppress(ValueError):
        found = _find_key(settings, reply, name)
        key = str(found).strip() if type(found) in (str, int) else ""
        if 0 < len(key) <= _MAX_KEY_LENGTH and key.isprintable():
            return key
    return None


def _find_key(settings: EcmSettings, reply: HttpReply, name: str) -> object:
    match settings.key_in:
        case "json":
            return find(settings.key_path, reply.json())
        case "text":
            return reply.body.decode("utf-8-sig").strip().strip('"')
        case "name":
            return name
        case "header":
            header = reply.response.headers.get(settings.key_header, "")
            is_url = settings.key_header.lower().endswith("location")
            return _key_in_url(header, settings.load_path) if is_url else header


def _key_in_url(url: str, load_path: str) -> str:
    """Takes the key from its place in the load path, or else from the URL's last segment."""
    before, after = re.split(r"\{\+?key\}", load_path.lstrip("/"), maxsplit=1)
    url = url if "?" in load_path else url.partition("?")[0]
    as_loaded = before and re.search(f"/{re.escape(before)}(.+){re.escape(after)}$", url)
    return unquote(as_loaded[1] if as_loaded else urlsplit(url).path.rstrip("/").split("/")[-1])
