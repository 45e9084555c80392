"""Each Word file's one PDF, and the signatures of finalized versions."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "pdfs",
        sa.Column("agenda_id", sa.Uuid, sa.ForeignKey("agendas.id"), primary_key=True),
        sa.Column("word_sha256", sa.Text, primary_key=True),
        sa.Column("file_key", sa.Text, nullable=False),
        sa.Column("file_sha256", sa.Text, nullable=False),
        sa.Column("size", sa.BigInteger, nullable=False),
        sa.Column("warnings", sa.JSON, nullable=False),
        sa.Column("signed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "signature_files",
        sa.Column("protocol_id", sa.Uuid, sa.ForeignKey("protocols.protocol_id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("file_key", sa.Text, nullable=False),
        sa.Column("file_sha256", sa.Text, nullable=False),
        sa.Column("signatures", sa.JSON, nullable=False),
        sa.Column("created_by", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
