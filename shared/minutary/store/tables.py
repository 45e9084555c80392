"""The schema. A change here needs a migration; a test holds the two together."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import Boolean, Column, ForeignKey, Integer, Table, Uuid

from minutary.errors import Problem
from minutary.record import Edition, Piece
from minutary.store.columns import Json, JsonDocument, Moment, Serial, Terms, Text

metadata = sa.MetaData()


def _partial(name: str, *columns: str, where: str, unique: bool = False) -> sa.Index:
    """An index of some rows. Naming a dialect imports it, so that waits until it is created."""
    index = sa.Index(name, *columns, unique=unique)

    @sa.event.listens_for(index, "before_create")
    def narrow(_: sa.Index, connection: sa.Connection, **__: object) -> None:
        index.dialect_options[connection.dialect.name]["where"] = sa.text(where)

    return index


def _of_task(**options: Any) -> Column[Any]:
    return Column("task_id", Uuid, ForeignKey("tasks.id", ondelete="CASCADE"), **options)


def _part_of(name: str, kind: Any, whole: str, **options: Any) -> Column[Any]:
    """A reference to the row that this one is deleted with."""
    return Column(name, kind, ForeignKey(whole, ondelete="CASCADE"), nullable=False, **options)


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
    Column("held_on", sa.Date),
    Column("words", Text),
    Column("number_key", Text),
    Column("unfinished", Boolean),
    Column("content", Text),
    Column("protocol_content", Text),
    sa.Index("agendas_by_age", "updated_at", "id"),
    sa.Index("agendas_by_number", "number_key"),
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
    Column("sequence", Integer),
    Column("content", Text),
    Column("heading", Json),
    Column("changes", Json),
    Column("changes_total", Integer),
    Column("restored_from", Integer),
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
    Column("heading", Json),
    Column("held_on", sa.Date),
    Column("words", Text),
    sa.Index("protocols_by_version", "agenda_id", "version", unique=True),
)

pdfs = Table(
    "pdfs",
    metadata,
    Column("agenda_id", Uuid, ForeignKey("agendas.id"), primary_key=True),
    Column("word_sha256", Text, primary_key=True),
    Column("file_key", Text, nullable=False),
    Column("file_sha256", Text, nullable=False),
    Column("size", sa.BigInteger, nullable=False),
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

# The register. It is derived from the records, but for the action items' statuses.

registered_versions = Table(
    "registered_versions",
    metadata,
    Column("base", Serial, primary_key=True, autoincrement=False),
    _part_of("protocol_id", Uuid, "protocols.protocol_id"),
    Column("agenda_id", Uuid, nullable=False),
    Column("committee_type", Text, nullable=False),
    Column("committee", Text, nullable=False),
    Column("meeting_number", Text, nullable=False),
    Column("date", sa.Date, nullable=False),
    Column("is_partial", Boolean, nullable=False),
    sa.Index("registered_versions_by_protocol", "protocol_id", unique=True),
    sa.Index("registered_versions_by_agenda", "agenda_id"),
)

decisions = Table(
    "decisions",
    metadata,
    Column("id", Serial, primary_key=True, autoincrement=False),
    _part_of("base", Serial, "registered_versions.base"),
    Column("number", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("digest", Text, nullable=False),
    sa.Index("decisions_by_version", "base"),
)

decision_terms = Table(
    "decision_terms",
    metadata,
    _part_of("id", Serial, "decisions.id", primary_key=True, autoincrement=False),
    Column("terms", Terms(), nullable=False),
)

# SQLAlchemy can't declare FTS5. Every search reads GIN's pending list whole, so it is kept short.
TEXT_INDEX = {
    "postgresql": [
        "CREATE INDEX decision_search ON decision_terms USING gin (terms) "
        "WITH (gin_pending_list_limit = 256)"
    ],
    "sqlite": [
        "CREATE VIRTUAL TABLE decision_search USING fts5 (terms, content = decision_terms, "
        "content_rowid = id, tokenize = ascii, detail = none, columnsize = 0)",
        "CREATE TRIGGER decision_search_delete AFTER DELETE ON decision_terms BEGIN "
        "INSERT INTO decision_search (decision_search, rowid, terms) "
        "VALUES ('delete', old.id, old.terms); END",
    ],
}


@sa.event.listens_for(decision_terms, "after_create")
def _create_text_index(_: Table, connection: sa.Connection, **__: object) -> None:
    for statement in TEXT_INDEX[connection.dialect.name]:
        connection.exec_driver_sql(statement)


actions = Table(
    "actions",
    metadata,
    Column("id", Serial, primary_key=True, autoincrement=False),
    _part_of("base", Serial, "registered_versions.base"),
    Column("action_id", Uuid, nullable=False),
    Column("record_id", Text, nullable=False),
    Column("number", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("owners", Json, nullable=False),
    Column("owner_words", Text, nullable=False),
    Column("due", Text),
    Column("due_day", sa.Date, nullable=False),
    sa.Index("actions_by_version", "base"),
    sa.Index("actions_by_id", "action_id"),
    sa.Index("actions_by_due", "due_day", "id"),
)

action_statuses = Table(
    "action_statuses",
    metadata,
    Column("action_id", Uuid, primary_key=True),
    _part_of("agenda_id", Uuid, "agendas.id"),
    Column("status", Text, nullable=False),
    Column("note", Text),
    Column("closed_by", Text),
    Column("closed_at", Moment),
    sa.Index("action_statuses_by_agenda", "agenda_id"),
)

# Links to extracts

links = Table(
    "links",
    metadata,
    Column("link_id", Uuid, primary_key=True),
    Column("secret_sha256", Text, nullable=False),
    _part_of("protocol_id", Uuid, "protocols.protocol_id"),
    Column("questions", Json, nullable=False),
    Column("audience", Text, nullable=False),
    Column("recipient", Text),
    Column("created_by", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("expires_at", Moment, nullable=False),
    Column("revoked_by", Text),
    Column("revoked_at", Moment),
    sa.Index("links_by_secret", "secret_sha256", unique=True),
    sa.Index("links_by_protocol", "protocol_id"),
)

link_uses = Table(
    "link_uses",
    metadata,
    Column("id", Serial, primary_key=True),
    _part_of("link_id", Uuid, "links.link_id"),
    Column("at", Moment, nullable=False),
    Column("result", Text, nullable=False),
    sa.Index("link_uses_by_link", "link_id"),
)

# The console

ended_sessions = Table(
    "ended_sessions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("expires_at", Moment, nullable=False),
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
