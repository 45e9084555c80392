"""Saves a form as an edit of the revision that its author saw, and answers with what came of it."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

import structlog
from fastapi import Response

from minutary.errors import MinutaryError, Problem
from minutary.meeting.plain_data import Document
from minutary.store.revision import Revision, free_file_id
from minutary_gateway.console.asking import answered_terms, ask, is_confirmed
from minutary_gateway.console.editor.document_parts import member_names, named_files
from minutary_gateway.console.editor.stray_keys import remove_strays
from minutary_gateway.console.editor.submission import Submission, Upload, submitted
from minutary_gateway.console.remarks import Remark
from minutary_gateway.console.request_context import RequestContext, redirect
from minutary_gateway.operations import Operations
from minutary_gateway.operations.receiving import UnusableUpload
from minutary_gateway.operations.revisions import Clash, Edit, Saved

log = structlog.get_logger()


@dataclass
class NewFiles:
    """Names the files that a form brings, so that none takes the place of another."""

    uses: Counter[str] = field(default_factory=Counter)
    """How many fields name each file."""
    taken: set[str] = field(default_factory=set)
    by_path: dict[str, bytes | Path | None] = field(default_factory=dict)

    def keep(self, upload: Upload, replaced: str | None) -> str:
        file_id = None
        if replaced and self.uses[replaced] == 1:
            # Named in the edit, so that it clashes with a colleague's new file of that name.
            self.by_path[replaced] = None
            file_id = replaced if PurePosixPath(replaced).name == upload.name else None
        file_id = file_id or free_file_id(upload.name, self.taken)
        self.taken.add(file_id)
        self.by_path[file_id] = upload.path
        return file_id


@dataclass
class Editing:
    """One form's edit. Change `document` and `files`, and then call `finish`."""

    context: RequestContext
    gateway: Operations
    agenda_id: UUID
    based_on: int
    seen: Revision
    document: Document
    sent: Submission
    files: NewFiles

    async def finish(self, page: str, **query: object) -> Response:
        """Saves, and goes on to a page of the meeting. A clash gets a page of its own."""
        return await self._finish(lambda _: page, query)

    async def finish_question(self, position: int, page: str, **query: object) -> Response:
        """As `finish`. `{}` in `page` is where that question of the seen revision now stands."""
        ref = self.seen.refs[position - 1]

        def followed(refs: Sequence[str]) -> str:
            return page.format(refs.index(ref) + 1) if ref in refs else ""

        return await self._finish(followed, query)

    async def unconfirmed(self, warnings: Sequence[Problem]) -> Response | None:
        """A page with what the edit would replace, unless it is nothing or she has agreed."""
        if is_confirmed(self.context):
            return None
        try:
            replaced = (await self._apply(preview=True)).replaced
        except Clash as clash:
            return await self._ask("editor/clash.html", clash=clash)
        if not (replaced or warnings):
            return None
        remarks = [Remark(warning, False) for warning in warnings]
        return await self._ask("editor/confirm.html", changes=replaced, remarks=remarks)

    async def _finish(self, page: Callable[[Sequence[str]], str], query: Document) -> Response:
        try:
            saved = await self._apply()
        except Clash as clash:
            return await self._ask("editor/clash.html", clash=clash)
        except UnusableUpload as refusal:
            remarks = [Remark(problem, True) for problem in refusal.problems]
            return await self._ask("editor/refused.html", refusal.status, remarks=remarks)
        now = await self.gateway.revisions.at(self.context.caller, self.agenda_id, saved.revision)
        return await after_saving(self.context, self.gateway, saved, page(now.refs), **query)

    async def _apply(self, preview: bool = False) -> Saved:
        edit = Edit(self.document, self.files.by_path)
        terms = replace(answered_terms(self.context, self.based_on), preview=preview)
        return await self.gateway.revisions.apply(self.context.caller, self.agenda_id, edit, terms)

    async def _ask(
        self, template: str, status: int = HTTPStatus.CONFLICT, **values: Any
    ) -> Response:
        return await ask(self.context, template, self.sent, status, **values)


@asynccontextmanager
async def editing(
    context: RequestContext, gateway: Operations, agenda_id: UUID
) -> AsyncIterator[Editing]:
    """The caller's right is checked before any file is read."""
    number, latest = await gateway.revisions.latest(context.caller, agenda_id)
    based_on, seen = context.form.number("revision"), latest
    if based_on != number:
        seen = await gateway.revisions.at(context.caller, agenda_id, based_on)
    document = await asyncio.to_thread(seen.document)
    taken = {path for each in (seen, latest) for path in (*each.files, *each.meeting.file_ids)}
    files = NewFiles(Counter(named_files(document)), taken)
    async with submitted(context.form, context.limits) as sent:
        remove_strays(document, seen.problems, sent.fields)
        sent.names, sent.keep = member_names(document), files.keep
        yield Editing(context, gateway, agenda_id, based_on, seen, document, sent, files)


async def after_saving(
    context: RequestContext, gateway: Operations, saved: Saved, page: str, **query: object
) -> Response:
    """Redirects to a page that says what was saved, or to a task if the button asked for one."""
    query["saved"] = saved.revision if saved.stored else 0
    if "generate" in context.request.query_params:
        if saved.problems:
            page, query = "", {"saved": query["saved"]}
        else:
            try:
                accepted = await gateway.tasks.submit(context.caller, saved.agenda_id)
                return redirect(f"/tasks/{accepted.task_id}")
            except MinutaryError as error:
                # An error page would let her think that the edit was lost too.
                log.warning("an edit was saved, but its task was not started", code=error.code)
                query["unstarted"] = 1
    joint = "&" if "?" in page else "?"
    return redirect(f"/meetings/{saved.agenda_id}{page}{joint}{urlencode(query)}")
