"""Reads every page of an agenda service's list, and checks that none is missing or repeated."""

import hashlib
import json
from collections.abc import AsyncIterator
from typing import Any

import httpx

from minutary.agendas.mapping import ListSource, Paging
from minutary.agendas.replies import RESOURCES, ReplyDocument, ReplyReader, mismatch
from minutary.agendas.votes import scalar_text
from minutary.errors import LinkDown
from minutary.locales.messages import message

_MAX_PAGES = 10_000
_FIRST = {"page": 1, "offset": 0}


async def pages(
    replies: ReplyReader, resource: str, source: ListSource, start: httpx.URL
) -> AsyncIterator[list[Any]]:
    pager = _Pager(resource, source.paging, start) if source.paging else None
    url: httpx.URL | None = pager.url_of(pager.position) if pager else start
    while url is not None:
        if not replies.link.is_own(url):
            text = message(
                "paging.other_host", "the next page is not at the host of MINUTARY_AGENDA_URL."
            )
            raise mismatch(resource, text)
        page = await replies.get(resource, url)
        if page is None and not source.not_found_is_empty:
            text = message(
                "paging.list_not_found",
                "the agenda exists, but {url} is not found.",
                url=source.url,
            )
            raise mismatch(resource, text)
        if page is None or page.no_content:
            break
        items = page.list_at(source.items)
        url = pager.next_after(page, items, url) if pager else _no_next_page(page)
        yield items
    if pager:
        pager.require_complete()


def _no_next_page(page: ReplyDocument) -> httpx.URL | None:
    if _link_header(page):
        text = message(
            "paging.not_configured",
            "the reply links to a next page, and the mapping has no paging.",
        )
        raise mismatch(page.resource, text)
    return None


def _link_header(page: ReplyDocument) -> str:
    return page.response.links.get("next", {}).get("url", "") if page.response else ""


class _Pager:
    def __init__(self, resource: str, paging: Paging, start: httpx.URL) -> None:
        self._resource, self._paging, self._start = resource, paging, start
        first = _FIRST.get(paging.style) if paging.first is None else paging.first
        self.position = first if paging.style in _FIRST else None
        self._count = 0
        self._total: int | None = None
        self._requested: set[httpx.URL] = set()
        self._contents: set[bytes] = set()

    def url_of(self, position: int | str | None) -> httpx.URL:
        paging = self._paging
        query = {paging.size_parameter: paging.size, paging.parameter or paging.style: position}
        return self._start.copy_merge_params(
            {name: value for name, value in query.items() if name and value is not None}
        )

    def next_after(self, page: ReplyDocument, items: list[Any], url: httpx.URL) -> httpx.URL | None:
        """Checks a page, and returns the next one's URL, or None after the last."""
        self._requested.add(url)
        self._count_page(page, items)
        more = self._has_more(page)
        following = None if more is False else self._next_url(page, items, url)
        if more and following is None:
            text = message(
                "paging.missing_page",
                "`{path}` promises a page that is not there.",
                path=self._paging.more,
            )
            raise mismatch(self._resource, text)
        if following in self._requested or len(self._requested) >= _MAX_PAGES:
            raise mismatch(self._resource, message("paging.endless", "the pages never end."))
        return following

    def require_complete(self) -> None:
        if self._total not in (None, self._count):
            text = message(
                "paging.wrong_total",
                "`{path}` is {total}, but the pages hold {found}.",
                path=self._paging.total,
                total=self._total,
                found=self._count,
            )
            raise mismatch(self._resource, text)

    def _count_page(self, page: ReplyDocument, items: list[Any]) -> None:
        total = page.at(self._paging.total) if self._paging.total else None
        if total is not None:
            self._note_total(scalar_text(total))
        content = hashlib.sha256(json.dumps(items).encode()).digest()
        if items and content in self._contents:
            text = message(
                "paging.repeated_page", "the same page came twice. Check the paging's parameter."
            )
            raise mismatch(self._resource, text)
        self._contents.add(content)
        self._count += len(items)

    def _note_total(self, total: str) -> None:
        if not (total.isdecimal() and len(total) < 19):
            text = message(
                "paging.not_a_count", "`{path}` is not a count.", path=self._paging.total
            )
            raise mismatch(self._resource, text)
        if self._total not in (None, int(total)):
            text = message(
                "paging.list_changed",
                "The agenda's {resource} changed while Minutary was reading them.",
                resource=RESOURCES[self._resource],
            )
            raise LinkDown(text)
        self._total = int(total)

    def _has_more(self, page: ReplyDocument) -> bool | None:
        if self._paging.more is None:
            return None
        more = page.at(self._paging.more)
        if not isinstance(more, bool):
            text = message(
                "paging.not_a_boolean",
                "`{path}` is neither true nor false.",
                path=self._paging.more,
            )
            raise mismatch(self._resource, text)
        return more

    def _next_url(self, page: ReplyDocument, items: list[Any], url: httpx.URL) -> httpx.URL | None:
        paging = self._paging
        if self.position is not None:
            # A short page is not the last: a service may have a smaller page size of its own.
            self.position += 1 if paging.style == "page" else len(items)
            ended = not items or (self._total is not None and self._count >= self._total)
            return None if ended else self.url_of(self.position)
        pointer = page.at(paging.next) if paging.next else _link_header(page)
        if pointer is None or pointer is False or pointer == "":
            return None
        try:
            if text := scalar_text(pointer):
                return self.url_of(text) if paging.style == "cursor" else url.join(text)
        except (httpx.InvalidURL, ValueError):
            pass
        path = paging.next or "Link"
        if paging.style == "cursor":
            text = message("paging.not_a_cursor", "`{path}` is not a cursor.", path=path)
        else:
            text = message("paging.not_a_link", "`{path}` is not a link.", path=path)
        raise mismatch(self._resource, text)
