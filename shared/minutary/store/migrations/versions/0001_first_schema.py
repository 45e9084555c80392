"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "tasks",
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("agenda_id", sa.Uuid, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("phase", sa.Text, nullable=False),
        sa.Column("created_by", sa.Text, nullable=False),
        sa.Column("committees", sa.JSON),
        sa.Column("committee_type", sa.Text),
        sa.Column("idempotency_key", sa.Text),
        sa.Column("questions_total", sa.Integer, nullable=False),
        sa.Column("questions_done", sa.Integer, nullable=False),
        sa.Column("protocol_id", sa.Uuid),
        sa.Column("problem", sa.Text),
        sa.Column("trace", sa.JSON, nullable=False),
        sa.Column("saga", sa.Text),
        sa.Column("wake_at", MOMENT),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("updated_at", MOMENT, nullable=False),
        sa.Column("completed_at", MOMENT),
    )
    _index("tasks_by_age", "tasks", ["created_at", "id"])
    _index("tasks_by_agenda", "tasks", ["agenda_id"])
    _index(
        "tasks_by_idempotency_key",
        "tasks",
        ["created_by", "idempotency_key"],
        where="idempotency_key IS NOT NULL",
        unique=True,
    )
    _index("tasks_finished", "tasks", ["completed_at"], where="completed_at IS NOT NULL")
    _index("tasks_unfinished", "tasks", ["created_by"], where="completed_at IS NULL")
    _index("tasks_waiting", "tasks", ["wake_at"], where="wake_at IS NOT NULL")
    op.create_table(
        "task_questions",
        sa.Column(
            "task_id", sa.Uuid, sa.ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("question_key", sa.Text, nullable=False),
        sa.Column("number", sa.Text, nullable=False),
        sa.Column("prkk", sa.Boolean, nullable=False),
        sa.Column("corrected", sa.Boolean, nullable=False),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("content_fingerprint", sa.Text, nullable=False),
        sa.Column("turn", sa.Integer),
        sa.Column("reused", sa.Boolean, nullable=False),
        sa.Column("extract_id", sa.Uuid),
        sa.Column("piece", sa.Text),
    )
    _index("task_questions_by_turn", "task_questions", ["task_id", "turn"], unique=True)
    op.create_table(
        "work",
        sa.Column(
            "task_id", sa.Uuid, sa.ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("step", sa.Text, nullable=False),
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("claims", sa.Integer, nullable=False),
        sa.Column("available_at", MOMENT, nullable=False),
    )
    op.create_table(
        "journal",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column(
            "task_id", sa.Uuid, sa.ForeignKey("tasks.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("at", MOMENT, nullable=False),
        sa.Column("system", sa.Text, nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("subject", sa.Text),
        sa.Column("result", sa.Text, nullable=False),
        sa.Column("duration_ms", sa.Float),
    )
    _index("journal_by_task", "journal", ["task_id", "at", "action", "subject"], unique=True)
    op.create_table(
        "outbox",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("task_id", sa.Uuid, nullable=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("key", sa.LargeBinary, nullable=False),
        sa.Column("headers", sa.JSON, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sqlite_autoincrement=True,
    )
    _index("outbox_by_key", "outbox", ["key", "id"])
    op.create_table(
        "agendas",
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("committee_type", sa.Text),
        sa.Column("heading", sa.JSON),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("sequence", sa.Integer, nullable=False),
        sa.Column("extracts_sequence", sa.Integer, nullable=False),
        sa.Column("protocol_sequence", sa.Integer, nullable=False),
        sa.Column("protocol_id", sa.Uuid),
        sa.Column("signed_id", sa.Uuid),
        sa.Column("updated_at", MOMENT, nullable=False),
    )
    _index("agendas_by_age", "agendas", ["updated_at", "id"])
    op.create_table(
        "revisions",
        sa.Column("agenda_id", sa.Uuid, sa.ForeignKey("agendas.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("file_key", sa.Text, nullable=False),
        sa.Column("created_by", sa.Text, nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
    )
    op.create_table(
        "extracts",
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("agenda_id", sa.Uuid, sa.ForeignKey("agendas.id"), nullable=False),
        sa.Column("question_key", sa.Text, nullable=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("piece", sa.Text, nullable=False),
        sa.Column("active", sa.Boolean, nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
    )
    _index(
        "extracts_active",
        "extracts",
        ["agenda_id", "question_key", "type"],
        where="active",
        unique=True,
    )
    op.create_table(
        "protocols",
        sa.Column("protocol_id", sa.Uuid, primary_key=True),
        sa.Column("agenda_id", sa.Uuid, sa.ForeignKey("agendas.id"), nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("committee_type", sa.Text, nullable=False),
        sa.Column("edition", sa.Text, nullable=False),
        sa.Column("created_by", sa.Text, nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("finalized_by", sa.Text),
        sa.Column("finalized_at", MOMENT),
    )
    _index("protocols_by_version", "protocols", ["agenda_id", "version"], unique=True)
    op.create_table("kept_files", sa.Column("key", sa.Text, primary_key=True))
    op.create_table("stray_files", sa.Column("key", sa.Text, primary_key=True))
    op.create_table("lost_files", sa.Column("key", sa.Text, primary_key=True))
    op.create_table(
        "purged_tasks",
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("purged_at", MOMENT, nullable=False),
    )
    _index("purged_tasks_by_age", "purged_tasks", ["purged_at"])
    op.create_table("sweeps", sa.Column("finished_at", MOMENT, primary_key=True))
    op.create_table("founding", sa.Column("at", MOMENT, primary_key=True))


def _index(
    name: str, table: str, columns: list[str], where: str = "", unique: bool = False
) -> None:
    only = sa.text(where) if where else None
    op.create_index(name, table, columns, unique=unique, postgresql_where=only, sqlite_where=only)
