"""The schema. A change here needs a migration; a test holds the two together."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import Boolean, Column, ForeignKey, Integer, Table, Uuid

from minutary.errors import Problem
from minutary.record import Edition, Piece
from minutary.store.columns import Json, JsonDocument, Moment, Serial, Text

metadata = sa.MetaData()


def _partial(name: str, *columns: str, where: str, unique: bool = False) -> sa.Index:
    only = sa.text(where)
    return sa.Index(name, *columns, unique=unique, postgresql_where=only, sqlite_where=only)


def _of_task(**options: Any) -> Column[Any]:
    return Column("task_id", Uuid, ForeignKey("tasks.id", ondelete="CASCADE"), **options)


# Tasks, and what is purged with them

tasks = Table(
    "tasks",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("agenda_id", Uuid, nullable=False),
    Column("status", Text, nullable=False),
    Column("phase", Text, nullable=False),
    Column("created_by", Text, nullable=False),
    Column("committees", Json),
    Column("committee_type", Text),
    Column("idempotency_key", Text),
    Column("questions_total", Integer, nullable=False),
    Column("questions_done", Integer, nullable=False),
    Column("protocol_id", Uuid),
    Column("problem", JsonDocument(Problem)),
    Column("trace", Json, nullable=False),
    Column("saga", Text),
    Column("wake_at", Moment),
    Column("created_at", Moment, nullable=False),
    Column("updated_at", Moment, nullable=False),
    Column("completed_at", Moment),
    sa.Index("tasks_by_age", "created_at", "id"),
    sa.Index("tasks_by_agenda", "agenda_id"),
    _partial("tasks_waiting", "wake_at", where="wake_at IS NOT NULL"),
    _partial("tasks_unfinished", "created_by", where="completed_at IS NULL"),
    _partial("tasks_finished", "completed_at", where="completed_at IS NOT NULL"),
    _partial(
        "tasks_by_idempotency_key",
        "created_by",
        "idempotency_key",
        where="idempotency_key IS NOT NULL",
        unique=True,
    ),
)

task_questions = Table(
    "task_questions",
    metadata,
    _of_task(primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("question_key", Text, nullable=False),
    Column("number", Text, nullable=False),
    Column("prkk", Boolean, nullable=False),
    Column("corrected", Boolean, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("content_fingerprint", Text, nullable=False),
    Column("turn", Integer),
    Column("reused", Boolean, nullable=False),
    Column("extract_id", Uuid),
    Column("piece", JsonDocument(Piece)),
    sa.Index("task_questions_by_turn", "task_id", "turn", unique=True),
)

work = Table(
    "work",
    metadata,
    _of_task(primary_key=True),
    Column("step", Text, nullable=False),
    Column("attempt", Integer, nullable=False),
    Column("claims", Integer, nullable=False),
    Column("available_at", Moment, nullable=False),
)

journal = Table(
    "journal",
    metadata,
    Column("id", Serial, primary_key=True),
    _of_task(nullable=False),
    Column("at", Moment, nullable=False),
    Column("system", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("subject", Text),
    Column("result", Text, nullable=False),
    Column("duration_ms", sa.Float),
    sa.Index("journal_by_task", "task_id", "at", "action", "subject", unique=True),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("task_id", Uuid, nullable=False),
    Column("topic", Text, nullable=False),
    Column("key", sa.LargeBinary, nullable=False),
    Column("headers", Json, nullable=False),
    Column("body", sa.LargeBinary, nullable=False),
    Column("created_at", Moment, nullable=False),
    sa.Index("outbox_by_key", "key", "id"),
    sqlite_autoincrement=True,
)

# Records, which never expire

agendas = Table(
    "agendas",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("committee_type", Text),
    Column("heading", Json),
    Column("revision", Integer, nullable=False),
    Column("sequence", Integer, nullable=False),
    Column("extracts_sequence", Integer, nullable=False),
    Column("protocol_sequence", Integer, nullable=False),
    Column("protocol_id", Uuid),
    Column("signed_id", Uuid),
    Column("updated_at", Moment, nullable=False),
    sa.Index("agendas_by_age", "updated_at", "id"),
)

revisions = Table(
    "revisions",
    metadata,
    Column("agenda_id", Uuid, ForeignKey("agendas.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("file_key", Text, nullable=False),
    Column("created_by", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("file_sha256", Text),
)

extracts = Table(
    "extracts",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("agenda_id", Uuid, ForeignKey("agendas.id"), nullable=False),
    Column("question_key", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("piece", JsonDocument(Piece), nullable=False),
    Column("active", Boolean, nullable=False),
    Column("created_at", Moment, nullable=False),
    _partial("extracts_active", "agenda_id", "question_key", "type", where="active", unique=True),
)

protocols = Table(
    "protocols",
    metadata,
    Column("protocol_id", Uuid, primary_key=True),
    Column("agenda_id", Uuid, ForeignKey("agendas.id"), nullable=False),
    Column("version", Integer, nullable=False),
    Column("committee_type", Text, nullable=False),
    Column("edition", JsonDocument(Edition), nullable=False),
    Column("created_by", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("finalized_by", Text),
    Column("finalized_at", Moment),
    sa.Index("protocols_by_version", "agenda_id", "version", unique=True),
)

pdfs = Table(
    "pdfs",
    metadata,
    Column("agenda_id", Uuid, ForeignKey("agendas.id"), primary_key=True),
    Column("word_sha256", Text, primary_key=True),
    Column("file_key", Text, nullable=False),
    Column("file_sha256", Text, nullable=False),
    Column("warnings", Json, nullable=False),
    Column("signed", Boolean, nullable=False),
)

signature_files = Table(
    "signature_files",
    metadata,
    Column("protocol_id", Uuid, ForeignKey("protocols.protocol_id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("file_key", Text, nullable=False),
    Column("file_sha256", Text, nullable=False),
    Column("signatures", Json, nullable=False),
    Column("created_by", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
)

# The janitor's books

kept_files = Table("kept_files", metadata, Column("key", Text, primary_key=True))

stray_files = Table("stray_files", metadata, Column("key", Text, primary_key=True))

lost_files = Table("lost_files", metadata, Column("key", Text, primary_key=True))

purged_tasks = Table(
    "purged_tasks",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("purged_at", Moment, nullable=False),
    sa.Index("purged_tasks_by_age", "purged_at"),
)

sweeps = Table("sweeps", metadata, Column("finished_at", Moment, primary_key=True))

founding = Table("founding", metadata, Column("at", Moment, primary_key=True))
