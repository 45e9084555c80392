"""A gateway by itself: real HTTP, a real database and a folder of files, with no orchestrator."""

import asyncio
import atexit
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from uuid import UUID, uuid4

import httpx
import sqlalchemy as sa
import uvicorn
from fastapi import FastAPI

from minutary.documents.snapshot import Snapshot
from minutary.files.directory import DirectoryStore
from minutary.limits import Limits
from minutary.meeting import count_votes
from minutary.record import Edition, Part, Piece, RecordedQuestion
from minutary.runtime import clock
from minutary.store import agendas, protocols, schema, tables
from minutary.store.backend import Backend
from minutary.store.database import Database
from minutary.store.settings import DatabaseSettings
from minutary.store.uploads import Uploads
from minutary.stored_file import StoredFile, digest
from minutary.telemetry.health import Health
from minutary.workers.pool import PoolSettings
from minutary_cli.wiring.http import listen, url_of
from minutary_gateway.access import AccessSettings
from minutary_gateway.access.api_keys import new_key
from minutary_gateway.app import create_app
from minutary_gateway.console import ConsoleSettings
from minutary_gateway.operations.workers import Workers
from tests.support import docx_writing


def meeting(committee_type="credit", **changes) -> dict:
    return {
        "number": "7/2026",
        "date": "2026-04-18",
        "language": "en",
        "organization": "Example Bank",
        "committee": {"name": "Credit Committee", "type": committee_type},
        "members": [{"id": "ada", "name": "Ada Moss", "role": "chair"}],
        "questions": [
            {"title": "Secret loan", "sourceFileId": "drafts/loan.docx", "votes": {"ada": "for"}},
            {"title": "Work plan", "decision": "Approve the plan.", "votes": {"ada": "for"}},
        ],
        **changes,
    }


def zipped(data: dict | None = None, files: dict | None = None) -> bytes:
    """By default its one draft is no Word file: only a task would find that out."""
    files = {"drafts/loan.docx": b"the draft"} if files is None else files
    return docx_writing.zipped({"meeting.json": json.dumps(data or meeting()), **files})


@dataclass
class Gateway:
    url: str
    app: FastAPI
    backend: Backend
    files_dir: Path
    http: httpx.Client
    stop: asyncio.Event
    loop: asyncio.AbstractEventLoop

    def run(self, coroutine):
        """On the gateway's own loop, to which its database connections belong."""
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(60)

    def execute(self, statement) -> list:
        async def execute():
            async with self.backend.database.begin() as tx:
                result = await tx.execute(statement)
                return result.all() if getattr(result, "returns_rows", True) else []

        return self.run(execute())

    def upload(self, content: bytes | None = None, headers=None) -> str:
        answer = self.http.post("/api/v2/agendas", content=content or zipped(), headers=headers)
        return answer.raise_for_status().json()["agendaId"]

    def submit(self, agenda_id, headers=None) -> str:
        answer = self.http.post(
            f"/api/v2/protocol/merge/byAgenda/{agenda_id}/task", headers=headers
        )
        return answer.raise_for_status().json()["taskId"]

    def change_task(self, task_id, **values) -> None:
        """Write what the orchestrator would."""
        if values.get("status") in ("COMPLETED", "FAILED"):
            values = {"phase": "finished", "completed_at": clock.now(), **values}
        this = tables.tasks.c.id == UUID(str(task_id))
        self.execute(sa.update(tables.tasks).where(this).values(**values))

    def record_protocol(self, agenda_id, document=str.encode) -> str:
        """Record a version as the orchestrator would. `document` turns a label into a file."""
        return str(self.run(_record_protocol(self.backend, UUID(str(agenda_id)), document)))

    def outbox(self) -> list:
        return self.execute(sa.select(tables.outbox).order_by(tables.outbox.c.id))

    def stored_files(self) -> list[Path]:
        return [path for path in self.files_dir.rglob("*") if path.is_file()]


@cache
def _shared_workers() -> Workers:
    """A worker takes longer to start than most tests take to run."""
    workers = Workers(PoolSettings())
    atexit.register(workers.close)
    return workers


@contextmanager
def running_gateway(
    folder: Path,
    database_url: str | None = None,
    limits: Limits | None = None,
    port: int = 0,
    console: ConsoleSettings | None = None,
    workers: Workers | None = None,
    **access,
) -> Iterator[Gateway]:
    """On SQLite unless given a PostgreSQL URL. `access` are fields of `AccessSettings`."""
    folder.mkdir(exist_ok=True)
    if database_url:
        database = Database.postgres(DatabaseSettings(database_url=database_url))
    else:
        database = Database.sqlite(folder / "gateway.db")
    backend = Backend(database, DirectoryStore(folder / "files"), limits or Limits(), Health())
    stop, loop = asyncio.Event(), asyncio.new_event_loop()
    workers, settings = workers or _shared_workers(), AccessSettings(**access)
    app = create_app(backend, workers, stop=stop, settings=settings, console=console)
    listener = listen("127.0.0.1", port)
    url = url_of(listener)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, lifespan="off"))
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    with listener, httpx.Client(base_url=url, timeout=60, verify=False) as http:
        gateway = Gateway(url, app, backend, folder / "files", http, stop, loop)
        gateway.run(schema.migrate(database))
        serving = asyncio.run_coroutine_threadsafe(server.serve([listener]), loop)
        try:
            yield gateway
        finally:
            loop.call_soon_threadsafe(stop.set)
            server.should_exit = True
            serving.result(30)
            gateway.run(database.aclose())
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()


async def _record_protocol(backend: Backend, agenda_id: UUID, document) -> UUID:
    _, revision = await Uploads(backend.database, backend.files, backend.limits).latest(agenda_id)
    held, files, parts, questions = revision.meeting, backend.files, [], []
    prints = {"fingerprint": uuid4().hex, "content_fingerprint": uuid4().hex}

    async def saved(content, name):
        return await files.save(content, name), digest(content)

    for question in held.questions:
        key, sha256 = await saved(document(f"extract {question.number}"), "extract.docx")
        piece = Piece(extract_key=key, block_key=key, extract_sha256=sha256, block_sha256=sha256)
        named = {"question_key": question.key, "number": question.number}
        parts.append(Part(extract_id=uuid4(), piece=piece, **named, **prints))
        verdict = count_votes(held, question)
        questions.append(
            RecordedQuestion(
                number=question.number,
                title=question.title,
                outcome=verdict.outcome,
                reused=False,
                votes=verdict.tally,
            )
        )
    snapshot = Snapshot(
        sequence=1,
        meeting=held,
        files=revision.files,
        kit=StoredFile(key="kit", sha256=""),
        warnings=(),
        content_fingerprint=prints["content_fingerprint"],
    )
    file_key, file_sha256 = await saved(document("protocol"), "protocol.docx")
    edition = Edition(
        committee_type=held.committee.type,
        file_key=file_key,
        file_sha256=file_sha256,
        snapshot_key=await files.save(snapshot.model_dump_json().encode(), "snapshot.json"),
        kit_key=snapshot.kit.key,
        correction=None,
        questions=questions,
        warnings=(),
        parts=parts,
        **prints,
    )
    async with backend.database.begin() as tx:
        await agendas.lock(tx, agenda_id)
        protocol = await protocols.add(tx, agenda_id, edition, "test")
        await agendas.change(tx, agenda_id, protocol_id=protocol.protocol_id)
    return protocol.protocol_id


def api_keys(**committees_by_name: list[str]) -> tuple[str, dict[str, dict[str, str]]]:
    """The `api_keys` setting, and each caller's headers. `["*"]` makes an admin."""
    made = {name: new_key(name, committees) for name, committees in committees_by_name.items()}
    headers = {name: {"Authorization": f"Bearer {key}"} for name, (key, _) in made.items()}
    return ";".join(entry for _, entry in made.values()), headers


def problem(answer: httpx.Response, status: int, code: str) -> dict:
    """The problem document that the answer must be."""
    assert answer.status_code == status, answer.text
    assert answer.headers["content-type"] == "application/problem+json"
    document = answer.json()
    assert (document["status"], document["code"]) == (status, code)
    return document
