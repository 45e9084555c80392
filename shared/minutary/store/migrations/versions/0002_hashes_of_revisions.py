"""A revision records the hash of its file. Those stored earlier have none."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("revisions", sa.Column("file_sha256", sa.Text))
