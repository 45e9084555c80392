"""The file store in a company's ECM (document management system), over HTTP."""

from collections.abc import AsyncIterator
from datetime import datetime
from pathlib import Path

import httpx

from minutary.errors import ErrorCode, Refusal
from minutary.files import refusals
from minutary.files.ecm_settings import EcmSettings
from minutary.files.ecm_upload import saved_key, upload
from minutary.files.keys import fresh_name
from minutary.locales.messages import message
from minutary.outbound.link import HttpCall, HttpLink
from minutary.outbound.paths import expand
from minutary.outbound.replies import TooLarge

_MAX_SAVE_REPLY_BYTES = 1024 * 1024
_GONE = (404, 410)


class EcmStore:
    can_list = False

    def __init__(self, settings: EcmSettings) -> None:
        self._settings = settings
        self._link = HttpLink(message("peer.ecm", "The ECM"), settings)

    @property
    def can_delete(self) -> bool:
        return self._settings.delete_path is not None

    async def load(self, key: str, limit: int | None = None) -> bytes:
        try:
            reply = await self._link.fetch(self._load_call(key), limit)
        except TooLarge:
            raise refusals.too_large(key, limit or 0) from None
        _require_file(reply.status, key)
        return reply.body

    async def stream(self, key: str) -> AsyncIterator[bytes]:
        async with self._link.open(self._load_call(key)) as response:
            _require_file(response.status_code, key)
            async for chunk in response.aiter_bytes():
                yield chunk

    async def save(self, content: bytes | Path, name: str) -> str:
        # ECMs refuse or overwrite a second file of the same name in one folder.
        settings, name = self._settings, fresh_name(name)
        url = self._link.url(expand(settings.save_path, name=name))
        with upload(settings, content, name) as (headers, body):
            headers |= {"Accept": "application/json, */*;q=0.5"}
            call = HttpCall("ecm save", url, settings.save_method, headers, body)
            try:
                reply = await self._link.fetch(call, _MAX_SAVE_REPLY_BYTES)
            except TooLarge:
                raise _no_key() from None
        _require_saved(reply.status)
        if key := saved_key(settings, reply, name):
            return key
        raise _no_key()

    async def restore(self, key: str, content: Path, name: str) -> str:
        return await self.save(content, name)

    async def own_files(self, saved_before: datetime) -> AsyncIterator[str]:
        nothing: tuple[str, ...] = ()
        for key in nothing:
            yield key

    async def delete(self, key: str) -> None:
        """An ECM's key doesn't say who wrote the file: pass only keys that `save` returned."""
        if self._settings.delete_path is None:
            text = message("ecm.cannot_delete", "MINUTARY_ECM_DELETE_PATH is not set.")
            raise Refusal(ErrorCode.FORBIDDEN, text)
        url = self._url(self._settings.delete_path, key)
        async with self._link.open(
            HttpCall("ecm delete", url, self._settings.delete_method)
        ) as reply:
            if not reply.is_success and reply.status_code not in _GONE:
                raise _refusal(reply.status_code, key)

    async def aclose(self) -> None:
        await self._link.aclose()

    def _load_call(self, key: str) -> HttpCall:
        return HttpCall(
            "ecm load", self._url(self._settings.load_path, key), headers={"Accept": "*/*"}
        )

    def _url(self, template: str, key: str) -> httpx.URL:
        try:
            return self._link.url(expand(template, key=key))
        except (ValueError, httpx.InvalidURL):
            raise refusals.not_found(key) from None


def _require_file(status: int, key: str) -> None:
    # 400 is the usual answer to a key of the wrong shape, and 204 to a record with no content.
    if status in (*_GONE, 400, 414, 204):
        raise refusals.not_found(key)
    if status != 200:
        raise _refusal(status, key)


def _require_saved(status: int) -> None:
    if status == 507:
        raise refusals.full()
    if status == 413:
        text = message("ecm.file_too_large", "The ECM refuses to store a file this large.")
        raise Refusal(ErrorCode.LIMIT_EXCEEDED, text)
    if not 200 <= status < 300:
        raise _refusal(status, message("ecm.save_location", "the place where it saves files"))


def _refusal(status: int, target: str) -> Refusal:
    if status == 401:
        text = message(
            "ecm.token_refused",
            "The ECM refuses Minutary's token. "
            "Check MINUTARY_ECM_TOKEN, or the client's id and scope.",
        )
        return Refusal(ErrorCode.FORBIDDEN, text)
    if status == 403:
        return refusals.forbidden(target)
    text = message(
        "ecm.unexpected_status",
        "The ECM answered {status} for {target}. Check the MINUTARY_ECM_* settings.",
        status=status,
        target=target,
    )
    return Refusal(ErrorCode.DEPENDENCY_UNAVAILABLE, text)


def _no_key() -> Refusal:
    text = message(
        "ecm.no_key",
        "The ECM took a file but gave no key. "
        "Check MINUTARY_ECM_KEY_IN, MINUTARY_ECM_KEY_PATH and MINUTARY_ECM_KEY_HEADER.",
    )
    return Refusal(ErrorCode.CONTRACT_MISMATCH, text)
