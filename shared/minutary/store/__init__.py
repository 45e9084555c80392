"""The task store: tables, migrations and queries, on PostgreSQL or SQLite."""
