"""Alembic's entry point. `minutary.store.schema` hands it the connection."""

from alembic import context

from minutary.store.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
with context.begin_transaction():
    context.run_migrations()
