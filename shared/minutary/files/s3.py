"""The file store in an S3 bucket. A key is an object's name."""

import re
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from obstore import store
from opentelemetry.trace import SpanKind

from minutary.files import refusals
from minutary.files.budget import ByteBudget
from minutary.files.keys import DEFAULT_PREFIX, OwnKeys
from minutary.files.port import CHUNK_BYTES
from minutary.files.s3_errors import store_errors
from minutary.files.s3_settings import S3Settings
from minutary.limits import MB
from minutary.telemetry.tracing import span

if TYPE_CHECKING:
    from obstore import GetResult
    from obstore.store import ClientConfig, S3Config, S3Credential, S3CredentialProvider

_PART_BYTES = 5 * MB  # The least that S3 takes.
_PARTS_AT_ONCE = 4
SENDING_BYTES = 64 * MB
"""What the files being saved may hold in memory together."""


class S3Store:
    can_list = True
    can_delete = True

    def __init__(self, settings: S3Settings, prefix: str = DEFAULT_PREFIX) -> None:
        self._own = OwnKeys(prefix)
        self._sending = ByteBudget(SENDING_BYTES)
        self._bucket = store.S3Store(
            settings.bucket,
            config=_config(settings),
            client_options=_client_options(settings),
            retry_config={"max_retries": 0},
            credential_provider=_credential_provider(settings),
        )

    async def load(self, key: str, limit: int | None = None) -> bytes:
        with _calling("load", key):
            found = await self._get(key)
            if limit is not None and found.meta["size"] > limit:
                raise refusals.too_large(key, limit)
            return bytes(await found.bytes_async())

    async def stream(self, key: str) -> AsyncIterator[bytes]:
        with _calling("load", key):
            found = await self._get(key)
        with store_errors(key):
            async for chunk in found.stream(CHUNK_BYTES):
                yield bytes(chunk)

    async def save(self, content: bytes | Path, name: str) -> str:
        return await self._put(self._own.fresh(name), content)

    async def restore(self, key: str, content: Path, name: str) -> str:
        return await self._put(key if key in self._own else self._own.fresh(name), content)

    async def own_files(self, saved_before: datetime) -> AsyncIterator[str]:
        pages = self._bucket.list(self._own.prefix, chunk_size=1000)
        while True:
            with _calling("list"):
                page = await anext(pages, None)
            if page is None:
                return
            for found in page:
                if found["path"] in self._own and found["last_modified"] < saved_before:
                    yield found["path"]

    async def delete(self, key: str) -> None:
        self._own.require(key)
        with _calling("delete", key), suppress(FileNotFoundError):
            await self._bucket.delete_async(key)

    async def aclose(self) -> None:
        pass

    async def _put(self, key: str, content: bytes | Path) -> str:
        async with self._sending.reserve(
            min(_size_of(content), _PART_BYTES * (_PARTS_AT_ONCE + 1))
        ):
            with _calling("save"):
                await self._bucket.put_async(
                    key, content, chunk_size=_PART_BYTES, max_concurrency=_PARTS_AT_ONCE
                )
        return key

    async def _get(self, key: str) -> "GetResult":
        # An empty name would fetch the bucket's list, and obstore can't express the others.
        if {"", ".", ".."} & set(key.split("/")) or re.search(r"[\0-\x1f\x7f]", key):
            raise refusals.not_found(key)
        return await self._bucket.get_async(key)


def _size_of(content: bytes | Path) -> int:
    return len(content) if isinstance(content, bytes) else content.stat().st_size


def _config(settings: S3Settings) -> "S3Config":
    # Not every S3 server has the call that deletes many objects at once.
    config: S3Config = {"region": settings.region, "disable_bulk_delete": True}
    if settings.endpoint:
        config["endpoint"] = str(settings.endpoint).rstrip("/")
    return config


def _credential_provider(settings: S3Settings) -> "S3CredentialProvider | None":
    """A provider of the static keys. In `S3Config` they would mix with any AWS_SESSION_TOKEN."""
    key_id, secret = settings.access_key_id, settings.secret_access_key
    if settings.credentials == "platform" or not (key_id and secret):
        return None
    keys: S3Credential = {
        "access_key_id": key_id,
        "secret_access_key": secret.get_secret_value(),
        "expires_at": None,
    }
    return lambda: keys


def _client_options(settings: S3Settings) -> "ClientConfig":
    options: ClientConfig = {
        "allow_http": settings.endpoint is not None and settings.endpoint.scheme == "http",
        "connect_timeout": timedelta(seconds=settings.silence_seconds),
        "read_timeout": timedelta(seconds=settings.silence_seconds),
        "timeout": timedelta(seconds=settings.call_seconds),
    }
    if settings.ca:
        options["root_certificate"] = settings.ca
    return options


@contextmanager
def _calling(action: str, key: str | None = None) -> Iterator[None]:
    with span(f"s3 {action}", kind=SpanKind.CLIENT), store_errors(key):
        yield
