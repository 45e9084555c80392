"""What each revision changed; what finds a meeting, and tells its state; sessions that ended."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from minutary.store.agendas import AgendaParticulars

revision = "0005"
down_revision = "0004"

_JSON = sa.JSON(none_as_null=True)
_COLUMNS: dict[str, dict[str, sa.types.TypeEngine[Any]]] = {
    "agendas": {
        "held_on": sa.Date(),
        "words": sa.Text(),
        "number_key": sa.Text(),
        "unfinished": sa.Boolean(),
        "content": sa.Text(),
        "protocol_content": sa.Text(),
    },
    "revisions": {
        "sequence": sa.Integer(),
        "content": sa.Text(),
        "heading": _JSON,
        "changes": _JSON,
        "changes_total": sa.Integer(),
        "restored_from": sa.Integer(),
    },
    "protocols": {"heading": _JSON, "held_on": sa.Date(), "words": sa.Text()},
}


def upgrade() -> None:
    for table, columns in _COLUMNS.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind))
    op.create_index("agendas_by_number", "agendas", ["number_key"])
    op.create_table(
        "ended_sessions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
    )
    _describe_stored_meetings()


def _describe_stored_meetings() -> None:
    agendas = _table("agendas", id=sa.Uuid(), committee_type=sa.Text(), revision=sa.Integer())
    protocols = _table("protocols", agenda_id=sa.Uuid())
    connection = op.get_bind()
    for row in connection.execute(sa.select(agendas).where(agendas.c.heading.is_not(None))).all():
        heading = AgendaParticulars.model_validate(row.heading)
        found_by = {"held_on": heading.date, "words": heading.words.replace("\0", "")}
        key = heading.number_key(row.committee_type)
        connection.execute(
            sa.update(agendas).where(agendas.c.id == row.id).values(number_key=key, **found_by)
        )
        # After a second upload, only a version's snapshot can tell its heading.
        known = {"heading": row.heading} if row.revision == 1 else {}
        connection.execute(
            sa.update(protocols).where(protocols.c.agenda_id == row.id).values(**found_by, **known)
        )


def _table(name: str, **more: sa.types.TypeEngine[Any]) -> sa.TableClause:
    columns = _COLUMNS[name] | {"heading": _JSON} | more
    return sa.table(name, *(sa.column(column, kind) for column, kind in columns.items()))
