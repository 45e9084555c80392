"""The register of decisions and action items, and links to extracts.

The orchestrators fill the register afterwards, while the services run.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import TSVECTOR

revision = "0004"
down_revision = "0003"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    _decisions()
    _text_index()
    _actions()
    _links()


def _part_of(name: str, kind: Any, whole: str, **options: Any) -> sa.Column[Any]:
    key = sa.ForeignKey(whole, ondelete="CASCADE")
    return sa.Column(name, kind, key, nullable=False, **options)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _decisions() -> None:
    op.create_table(
        "registered_versions",
        sa.Column("base", SERIAL, primary_key=True, autoincrement=False),
        _part_of("protocol_id", sa.Uuid, "protocols.protocol_id"),
        sa.Column("agenda_id", sa.Uuid, nullable=False),
        *_texts("committee_type", "committee", "meeting_number"),
        sa.Column("date", sa.Date, nullable=False),
        sa.Column("is_partial", sa.Boolean, nullable=False),
        sa.Index("registered_versions_by_protocol", "protocol_id", unique=True),
        sa.Index("registered_versions_by_agenda", "agenda_id"),
    )
    op.create_table(
        "decisions",
        sa.Column("id", SERIAL, primary_key=True, autoincrement=False),
        _part_of("base", SERIAL, "registered_versions.base"),
        *_texts("number", "title", "outcome", "text", "digest"),
        sa.Index("decisions_by_version", "base"),
    )


def _text_index() -> None:
    op.create_table(
        "decision_terms",
        _part_of("id", SERIAL, "decisions.id", primary_key=True, autoincrement=False),
        sa.Column("terms", TSVECTOR().with_variant(sa.Text(), "sqlite"), nullable=False),
    )
    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            "CREATE INDEX decision_search ON decision_terms USING gin (terms) "
            "WITH (gin_pending_list_limit = 256)"
        )
        return
    op.execute(
        "CREATE VIRTUAL TABLE decision_search USING fts5 (terms, content = decision_terms, "
        "content_rowid = id, tokenize = ascii, detail = none, columnsize = 0)"
    )
    op.execute(
        "CREATE TRIGGER decision_search_delete AFTER DELETE ON decision_terms BEGIN "
        "INSERT INTO decision_search (decision_search, rowid, terms) "
        "VALUES ('delete', old.id, old.terms); END"
    )


def _actions() -> None:
    op.create_table(
        "actions",
        sa.Column("id", SERIAL, primary_key=True, autoincrement=False),
        _part_of("base", SERIAL, "registered_versions.base"),
        sa.Column("action_id", sa.Uuid, nullable=False),
        *_texts("record_id", "number", "text"),
        sa.Column("owners", sa.JSON, nullable=False),
        *_texts("owner_words"),
        sa.Column("due", sa.Text),
        sa.Column("due_day", sa.Date, nullable=False),
        sa.Index("actions_by_version", "base"),
        sa.Index("actions_by_id", "action_id"),
        sa.Index("actions_by_due", "due_day", "id"),
    )
    op.create_table(
        "action_statuses",
        sa.Column("action_id", sa.Uuid, primary_key=True),
        _part_of("agenda_id", sa.Uuid, "agendas.id"),
        *_texts("status"),
        sa.Column("note", sa.Text),
        sa.Column("closed_by", sa.Text),
        sa.Column("closed_at", MOMENT),
        sa.Index("action_statuses_by_agenda", "agenda_id"),
    )


def _links() -> None:
    op.create_table(
        "links",
        sa.Column("link_id", sa.Uuid, primary_key=True),
        *_texts("secret_sha256"),
        _part_of("protocol_id", sa.Uuid, "protocols.protocol_id"),
        sa.Column("questions", sa.JSON, nullable=False),
        *_texts("audience"),
        sa.Column("recipient", sa.Text),
        *_texts("created_by"),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("expires_at", MOMENT, nullable=False),
        sa.Column("revoked_by", sa.Text),
        sa.Column("revoked_at", MOMENT),
        sa.Index("links_by_secret", "secret_sha256", unique=True),
        sa.Index("links_by_protocol", "protocol_id"),
    )
    op.create_table(
        "link_uses",
        sa.Column("id", SERIAL, primary_key=True),
        _part_of("link_id", sa.Uuid, "links.link_id"),
        sa.Column("at", MOMENT, nullable=False),
        *_texts("result"),
        sa.Index("link_uses_by_link", "link_id"),
    )
