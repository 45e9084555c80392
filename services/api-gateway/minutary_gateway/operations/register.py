"""Searches the register of decisions, and exports what a search finds."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from uuid import UUID

import sqlalchemy as sa
import structlog

from minutary.locales.messages import message
from minutary.register import passages
from minutary.register.replies import Decision, DecisionPage
from minutary.store.backend import Backend
from minutary.store.register import decisions
from minutary.store.register.decisions import DecisionFilter
from minutary.store.register.scope import Scope
from minutary_gateway.access import Caller
from minutary_gateway.operations import spreadsheets
from minutary_gateway.operations.downloads import Download
from minutary_gateway.operations.paging import PAGE_SIZE, numbers_in
from minutary_gateway.operations.spreadsheets import Cell, SheetFormat

log = structlog.get_logger()

EXPORT_PAGE = 200
COLUMNS = {
    "date": message("register.column.date", "Date"),
    "committee": message("register.column.committee", "Committee"),
    "meeting_number": message("register.column.meeting", "Meeting"),
    "number": message("register.column.number", "Question"),
    "title": message("register.column.title", "Title"),
    "outcome": message("register.column.outcome", "Outcome"),
    "text": message("register.column.text", "Decision"),
    "version": message("register.column.version", "Version"),
    "finalized": message("register.column.finalized", "Finalized"),
    "committee_type": message("register.column.type", "Committee type"),
    "protocol_id": message("register.column.protocol", "Protocol id"),
}


@dataclass(frozen=True)
class Register:
    backend: Backend

    async def search(
        self,
        caller: Caller,
        only: DecisionFilter,
        *,
        limit: int = PAGE_SIZE,
        cursor: str | None = None,
    ) -> DecisionPage:
        (before,) = numbers_in(cursor, 1) if cursor else (None,)
        found = await self._rows(caller, only, limit + 1, before)
        shown, more = found[:limit], len(found) > limit
        return DecisionPage(
            items=await asyncio.to_thread(_described, shown, only.terms),
            next_cursor=str(shown[-1]["id"]) if more else None,
        )

    async def committees(self, caller: Caller) -> list[str]:
        """The names of the committees whose decisions the caller may find."""
        async with self.backend.database.read_only() as tx:
            return await decisions.committees(tx, scope_of(caller))

    async def export(
        self,
        caller: Caller,
        only: DecisionFilter,
        form: SheetFormat,
        word: Callable[[str, Cell], Cell] = lambda _, value: value,
    ) -> Download:
        """Every decision that matches. `word` may reword a heading, or a value of a column."""

        async def pages() -> AsyncIterator[list[list[Cell]]]:
            yield [[word("heading", heading) for heading in COLUMNS.values()]]
            before = None
            while rows := await self._rows(caller, only, EXPORT_PAGE, before):
                yield [[word(name, _cell(row, name)) for name in COLUMNS] for row in rows]
                before = rows[-1]["id"]

        file = await spreadsheets.written(pages(), form)
        logged = partial(log.info, document="decisions", format=form.value)
        return Download(f"decisions.{form}", spreadsheets.MEDIA_TYPES[form], file, logged)

    async def _rows(
        self, caller: Caller, only: DecisionFilter, limit: int, before: int | None
    ) -> list[sa.RowMapping]:
        async with self.backend.database.read_only() as tx:
            return await decisions.page(tx, scope_of(caller), only, limit, before)


def scope_of(caller: Caller) -> Scope:
    return Scope(current=caller.committees, signed=caller.read_only)


def _described(rows: Sequence[sa.RowMapping], terms: Collection[str]) -> tuple[Decision, ...]:
    excerpts = (passages.excerpt(row["text"] or row["title"], terms) for row in rows)
    return tuple(
        Decision.model_validate({**row, "excerpt": excerpt})
        for row, excerpt in zip(rows, excerpts, strict=True)
    )


def _cell(row: sa.RowMapping, column: str) -> Cell:
    value: Cell | UUID = passages.in_full(row[column]) if column == "text" else row[column]
    return str(value) if isinstance(value, UUID) else value
