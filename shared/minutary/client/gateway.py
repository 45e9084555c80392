"""The client of the gateway's REST API, with a method for each route."""

import datetime as dt
import math
import ssl
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import quote
from uuid import UUID

from pydantic_core import to_json

from minutary.client.errors import ApiError, TaskFailed, Unreachable, WaitExpired
from minutary.client.packing import packed
from minutary.client.transport import Reply, Transport
from minutary.errors import ErrorCode, Problem, Refusal
from minutary.journal import JournalEntry
from minutary.locales.messages import message
from minutary.meeting import Meeting, rest_model
from minutary.record import ProtocolRecord, Version
from minutary.register.replies import (
    ActionItem,
    ActionPage,
    Decision,
    DecisionPage,
    Link,
    LinkList,
    NewLink,
)
from minutary.replies import (
    Accepted,
    AgendaPage,
    AgendaSummary,
    RevisionPage,
    RevisionSummary,
    TaskJournal,
    TaskPage,
    TaskQuestions,
    TaskStatus,
    Uploaded,
    Versions,
)
from minutary.signature import Signature, Signatures
from minutary.task import QuestionProgress, Status

# Proxies commonly cut a silent connection at 30 or 60 seconds.
HOLD_SECONDS = 20
PROGRESS_SECONDS = 0.25
OUTAGE_SECONDS = 60

_Page = TypeVar("_Page", AgendaPage, RevisionPage, TaskPage, DecisionPage, ActionPage)


class Client:
    """Calls a gateway. `token` is a JWT or an API key, or a function that returns one."""

    def __init__(
        self,
        url: str,
        token: str | Callable[[], str] | None = None,
        *,
        timeout: float = 600,
        verify: ssl.SSLContext | None = None,
    ) -> None:
        self._token = token
        self._timeout = timeout
        self._transport = Transport(url, timeout, verify)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    def upload(
        self,
        meeting: Path | str | bytes,
        agenda_id: UUID | None = None,
        *,
        check: bool = False,
        if_revision: int | None = None,
    ) -> Uploaded:
        """Make an agenda of a folder, a meeting file or a zip; with `agenda_id`, a new revision.

        `check` has the gateway open the drafts and templates too.
        """
        method, path = ("PUT", f"/agendas/{agenda_id}") if agenda_id else ("POST", "/agendas")
        with packed(meeting) as file:
            file.seek(0)
            headers = {"Content-Type": "application/zip", **_if_match(if_revision)}
            params = {"check": check}
            return self._call(Uploaded, method, path, headers, content=file, params=params)

    def agenda(self, agenda_id: UUID) -> AgendaSummary:
        return self._call(AgendaSummary, "GET", f"/agendas/{agenda_id}")

    def agendas(
        self,
        words: str = "",
        *,
        committee: str | None = None,
        state: str | None = None,
        since: dt.date | None = None,
        until: dt.date | None = None,
    ) -> Iterator[AgendaSummary]:
        """Lists the agendas that match, the latest changed first.

        `state` is new, generated, finalized or out_of_date.
        """
        only = {"q": words, "committee": committee, "state": state, "from": since, "to": until}
        for page in self._pages(AgendaPage, "/agendas", _given(only)):
            yield from page.items

    def current_meeting(self, agenda_id: UUID) -> tuple[dict[str, Any], int]:
        """Returns an agenda's meeting, with the meeting file's keys, and its revision."""
        path = f"/agendas/{agenda_id}/meeting"
        return self._transport.document(path, headers=self._credentials())

    def put_meeting(
        self,
        meeting: Meeting | Mapping[str, Any],
        agenda_id: UUID | None = None,
        *,
        if_revision: int | None = None,
    ) -> Uploaded:
        """Make an agenda of a meeting alone; with `agenda_id`, a revision that keeps its files.

        With `if_revision`, here and below, an agenda that has a later revision is left as it is,
        and `ApiError` has the status 412.
        """
        method, path = ("PUT", f"/agendas/{agenda_id}") if agenda_id else ("POST", "/agendas")
        headers = {"Content-Type": "application/json", **_if_match(if_revision)}
        return self._call(Uploaded, method, path, headers, content=to_json(meeting))

    def put_file(
        self,
        agenda_id: UUID,
        file_id: str,
        file: Path | str | bytes,
        *,
        if_revision: int | None = None,
    ) -> Uploaded:
        """Adds or replaces a file, such as drafts/loan.docx or templates/default/block.docx."""
        content = file if isinstance(file, bytes) else Path(file).read_bytes()
        path = _file_path(agenda_id, file_id)
        return self._call(Uploaded, "PUT", path, _if_match(if_revision), content=content)

    def remove_file(
        self, agenda_id: UUID, file_id: str, *, if_revision: int | None = None
    ) -> Uploaded:
        path = _file_path(agenda_id, file_id)
        return self._call(Uploaded, "DELETE", path, _if_match(if_revision))

    def download_file(self, agenda_id: UUID, file_id: str, to: Path | str) -> Path:
        path = _file_path(agenda_id, file_id)
        return self._transport.save(path, Path(to), headers=self._credentials())

    def revisions(self, agenda_id: UUID) -> Iterator[RevisionSummary]:
        """Lists who changed an agenda, when and how, the newest first."""
        for page in self._pages(RevisionPage, f"/agendas/{agenda_id}/revisions", {}):
            yield from page.items

    def restore(
        self, agenda_id: UUID, revision: int, *, if_revision: int | None = None
    ) -> Uploaded:
        """Makes a new revision that is the same as an earlier one."""
        path = f"/agendas/{agenda_id}/revisions/{revision}/restore"
        return self._call(Uploaded, "POST", path, _if_match(if_revision))

    def next_agenda(self, agenda_id: UUID) -> Uploaded:
        """Makes the meeting that follows, as `minutary next` does."""
        return self._call(Uploaded, "POST", f"/agendas/{agenda_id}/next")

    def delete(self, agenda_id: UUID, *, if_revision: int | None = None) -> None:
        """Deletes an agenda that was never finalized, with its versions and files."""
        headers = self._credentials() | _if_match(if_revision)
        self._transport.send("DELETE", f"/agendas/{agenda_id}", headers=headers)

    def versions(self, agenda_id: UUID) -> tuple[Version, ...]:
        """Lists an agenda's protocols, the oldest first."""
        return self._call(Versions, "GET", f"/agendas/{agenda_id}/protocols").items

    def submit(self, agenda_id: UUID, idempotency_key: str | None = None) -> UUID:
        """Starts a task that makes the agenda's protocol, and returns the task's id."""
        headers = {"Idempotency-Key": quote(idempotency_key)} if idempotency_key else {}
        path = f"/protocol/merge/byAgenda/{agenda_id}/task"
        return self._call(Accepted, "POST", path, headers).task_id

    def status(self, task_id: UUID, wait: float = 0) -> TaskStatus:
        """Returns a task's status, after waiting up to `wait` seconds for the task to end."""
        path = f"/protocol/task/{task_id}/status"
        return self._call(TaskStatus, "GET", path, params={"wait": wait})

    def wait(
        self,
        task_id: UUID,
        timeout: float = math.inf,
        on_progress: Callable[[TaskStatus], object] | None = None,
    ) -> TaskStatus:
        """Waits until the task is COMPLETED or FAILED, even through a restart of the gateway."""
        deadline = time.monotonic() + timeout
        hold = min(PROGRESS_SECONDS if on_progress else HOLD_SECONDS, self._timeout / 2)
        while True:
            task = self._status_through_outage(task_id, hold, deadline)
            if on_progress:
                on_progress(task)
            if task.status.is_final:
                return task
            if time.monotonic() >= deadline:
                raise WaitExpired(task)

    def generate(
        self,
        agenda_id: UUID,
        timeout: float = math.inf,
        on_progress: Callable[[TaskStatus], object] | None = None,
    ) -> ProtocolRecord:
        """Submit a task and wait for its protocol. Raises `TaskFailed`."""
        task = self.wait(self.submit(agenda_id), timeout, on_progress)
        if task.protocol_id is None:
            raise TaskFailed(task)
        return self.record(task.protocol_id)

    def cancel(self, task_id: UUID) -> None:
        self._call(Accepted, "POST", f"/protocol/task/{task_id}/cancel")

    def resume(self, task_id: UUID) -> None:
        self._call(Accepted, "POST", f"/protocol/task/{task_id}/resume")

    def questions(self, task_id: UUID) -> tuple[QuestionProgress, ...]:
        return self._call(TaskQuestions, "GET", f"/protocol/task/{task_id}/questions").items

    def journal(self, task_id: UUID) -> tuple[JournalEntry, ...]:
        return self._call(TaskJournal, "GET", f"/protocol/task/{task_id}/journal").items

    def tasks(
        self,
        statuses: Collection[Status] = (),
        agenda_id: UUID | None = None,
        created_by: str | None = None,
    ) -> Iterator[TaskStatus]:
        """Lists the tasks that match, the newest first."""
        only = {"status": list(statuses), "agendaId": agenda_id, "createdBy": created_by}
        for page in self._pages(TaskPage, "/protocol/task", _given(only)):
            yield from page.items

    def record(self, protocol_id: UUID) -> ProtocolRecord:
        return self._call(ProtocolRecord, "GET", f"/protocol/{protocol_id}")

    def meeting(self, protocol_id: UUID) -> Meeting:
        """Returns the meeting as it was read for this version."""
        return self._call(rest_model.Meeting, "GET", f"/protocol/{protocol_id}/meeting").to_model()

    def finalize(self, protocol_id: UUID, *, if_revision: int | None = None) -> ProtocolRecord:
        path = f"/protocol/{protocol_id}/finalize"
        return self._call(ProtocolRecord, "POST", path, _if_match(if_revision))

    def download_protocol(
        self, protocol_id: UUID, to: Path | str, *, pdf: bool = False, public: bool = False
    ) -> Path:
        """Saves the protocol; with `public`, the edition without its restricted questions."""
        # Release 1.0.0 ignores `edition`, but it has no restricted questions either.
        params = {"edition": "public"} if public else {}
        return self._download(f"/protocol/{protocol_id}/file", to, pdf, params)

    def download_extract(
        self, protocol_id: UUID, number: str, to: Path | str, *, pdf: bool = False
    ) -> Path:
        return self._download(f"/protocol/{protocol_id}/extracts/{_segment(number)}/file", to, pdf)

    def download_extract_of(
        self,
        protocol_id: UUID,
        numbers: Iterable[str],
        to: Path | str,
        *,
        outsider: bool = False,
        pdf: bool = False,
        on_warning: Callable[[Problem], object] | None = None,
    ) -> Path:
        """Saves one extract for these questions. Without `on_warning`, a warning is Python's."""
        params = {"question": _listed(numbers), "audience": "outsider" if outsider else "member"}
        return self._download(f"/protocol/{protocol_id}/extract", to, pdf, params, on_warning)

    def download_archive(self, protocol_id: UUID, to: Path | str, *, pdf: bool = False) -> Path:
        """Saves a zip of the protocol, the extracts and protocol.json."""
        return self._download(f"/protocol/{protocol_id}/archive", to, pdf)

    def download_papers(self, agenda_id: UUID, to: Path | str) -> Path:
        """Saves a zip of the notice, the ballots and a blank vote sheet."""
        path = f"/agendas/{agenda_id}/papers"
        return self._transport.save(path, Path(to), headers=self._credentials())

    def signatures(self, protocol_id: UUID) -> tuple[Signature, ...]:
        return self._call(Signatures, "GET", f"/protocol/{protocol_id}/signatures").items

    def add_signature(self, protocol_id: UUID, file: Path | str | bytes) -> tuple[Signature, ...]:
        """Sends a signed PDF or a detached signature, and returns the signatures in it."""
        content = file if isinstance(file, bytes) else Path(file).read_bytes()
        path = f"/protocol/{protocol_id}/signatures"
        return self._call(Signatures, "POST", path, content=content).items

    def seal(self, protocol_id: UUID) -> tuple[Signature, ...]:
        """Puts the organisation's seal on every PDF, and returns all the version's signatures."""
        return self._call(Signatures, "POST", f"/protocol/{protocol_id}/seal").items

    def download_signature(self, protocol_id: UUID, signature_id: str, to: Path | str) -> Path:
        """Saves the signed PDF, or the detached signature."""
        path = f"/protocol/{protocol_id}/signatures/{quote(signature_id, safe='')}/file"
        return self._transport.save(path, Path(to), headers=self._credentials())

    def decisions(
        self,
        words: str = "",
        *,
        committee: str | None = None,
        outcome: str | None = None,
        since: dt.date | None = None,
        until: dt.date | None = None,
    ) -> Iterator[Decision]:
        """Searches the register for all these words, in any form. The latest meeting is first."""
        params = _search(words, committee, outcome, since, until)
        for page in self._pages(DecisionPage, "/decisions", params):
            yield from page.items

    def export_decisions(
        self,
        to: Path | str,
        words: str = "",
        *,
        committee: str | None = None,
        outcome: str | None = None,
        since: dt.date | None = None,
        until: dt.date | None = None,
    ) -> Path:
        """Saves what `decisions` would find: as CSV if `to` ends in .csv, and else for Excel."""
        form = "csv" if Path(to).suffix.lower() == ".csv" else "xlsx"
        params = _search(words, committee, outcome, since, until) | {"format": form}
        return self._transport.save(
            "/decisions", Path(to), headers=self._credentials(), params=params
        )

    def actions(
        self,
        statuses: Collection[str] = (),
        owner: str | None = None,
        *,
        due_before: dt.date | None = None,
        agenda_id: UUID | None = None,
    ) -> Iterator[ActionItem]:
        """Lists action items, the earliest due first: open, overdue, done or cancelled."""
        only = {"status": _listed(statuses), "owner": owner}
        params = _given({**only, "dueBefore": due_before, "agendaId": agenda_id})
        for page in self._pages(ActionPage, "/actions", params):
            yield from page.items

    def change_action(
        self, action_id: UUID | str, status: str, note: str | None = None
    ) -> ActionItem:
        """Marks an action item done, cancelled or open."""
        path = f"/actions/{_segment(str(action_id))}"
        return self._call(ActionItem, "PATCH", path, json={"status": status, "note": note})

    def create_link(
        self,
        protocol_id: UUID,
        numbers: Iterable[str],
        *,
        outsider: bool = False,
        expires_at: dt.datetime | None = None,
        recipient: str | None = None,
    ) -> NewLink:
        """Makes a link to one finalized extract. Its `url` can't be had again."""
        body = {
            "questions": _listed(numbers),
            "audience": "outsider" if outsider else "member",
            "expiresAt": expires_at and expires_at.astimezone().isoformat(),
            "recipient": recipient,
        }
        return self._call(NewLink, "POST", f"/protocol/{protocol_id}/links", json=body)

    def links(self, protocol_id: UUID) -> tuple[Link, ...]:
        """Lists a version's links with their uses, the newest first."""
        return self._call(LinkList, "GET", f"/protocol/{protocol_id}/links").items

    def revoke_link(self, link_id: UUID) -> None:
        self._transport.send("DELETE", f"/links/{link_id}", headers=self._credentials())

    def _status_through_outage(self, task_id: UUID, hold: float, deadline: float) -> TaskStatus:
        give_up, pause = min(deadline, time.monotonic() + OUTAGE_SECONDS), 0.05
        while True:
            try:
                return self.status(task_id, max(0, min(hold, deadline - time.monotonic())))
            except (Unreachable, ApiError) as error:
                transient = isinstance(error, Unreachable) or error.status == 503
                if not transient or time.monotonic() + pause >= give_up:
                    raise
            time.sleep(pause)
            pause = min(pause * 2, 2)

    def _pages(self, kind: type[_Page], path: str, params: dict[str, Any]) -> Iterator[_Page]:
        while True:
            page = self._call(kind, "GET", path, params=params)
            yield page
            if not page.next_cursor:
                return
            params = params | {"cursor": page.next_cursor}

    def _download(
        self,
        path: str,
        to: Path | str,
        pdf: bool,
        params: Mapping[str, object] | None = None,
        on_warning: Callable[[Problem], object] | None = None,
    ) -> Path:
        query = {"format": "pdf" if pdf else "docx", **(params or {})}
        headers = self._credentials()
        return self._transport.save(path, Path(to), on_warning, headers=headers, params=query)

    def _call(
        self,
        kind: type[Reply],
        method: str,
        path: str,
        headers: dict[str, str] | None = None,
        **request: Any,
    ) -> Reply:
        headers = self._credentials() | (headers or {})
        return self._transport.call(kind, method, path, headers=headers, **request)

    def _credentials(self) -> dict[str, str]:
        token = (self._token() if callable(self._token) else self._token or "").strip()
        if not (token.isascii() and token.isprintable()):
            # httpx's own error would quote the token.
            text = message("client.malformed_token", "The token has characters that no token has.")
            raise Refusal(ErrorCode.UNAUTHENTICATED, text)
        return {"Authorization": f"Bearer {token}"} if token else {}


def _segment(text: str) -> str:
    """Unescaped, a text such as ".." would be taken for a step in the path."""
    return quote(text, safe="").replace(".", "%2E")


def _file_path(agenda_id: UUID, file_id: str) -> str:
    return f"/agendas/{agenda_id}/files/{'/'.join(map(_segment, file_id.split('/')))}"


def _if_match(revision: int | None) -> dict[str, str]:
    return {} if revision is None else {"If-Match": f'"{revision}"'}


def _listed(texts: Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _given(params: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in params.items() if value}


def _search(*values: object) -> dict[str, object]:
    return _given(dict(zip(("q", "committee", "outcome", "from", "to"), values, strict=True)))
