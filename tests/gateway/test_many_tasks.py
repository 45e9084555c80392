"""Submit and status do the same work however many finished tasks are stored."""

from uuid import uuid4

import sqlalchemy as sa

from tests.support.gateway import running_gateway
from tests.support.servers import query

FINISHED = 100_000
_COLUMNS = """id, agenda_id, idempotency_key, status, phase, created_by, questions_total,
    questions_done, trace, created_at, updated_at, completed_at"""
_ALIKE = "'COMPLETED', 'finished', 'local', 1, 1, '{}'" + ", CURRENT_TIMESTAMP" * 3


def submit_and_ask(gateway, times):
    for _ in range(times):
        task_id = gateway.submit(uuid4(), {"Idempotency-Key": uuid4().hex})
        gateway.http.get(f"/api/v2/protocol/task/{task_id}/status").raise_for_status()
        gateway.change_task(task_id, status="COMPLETED")


def test_postgresql_reads_none_of_the_finished_tasks(tmp_path, database_url):
    def rows_read():
        """A connection's counts are published when it closes."""
        others = "pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
        query(database_url, f"SELECT pg_terminate_backend(pid, 10000) FROM {others}")
        scanned = "SELECT seq_tup_read FROM pg_stat_user_tables WHERE relname = 'tasks'"
        indexed = "SELECT sum(idx_tup_read) FROM pg_stat_user_indexes WHERE relname = 'tasks'"
        return query(database_url, f"SELECT ({scanned}) + ({indexed})")[0][0]

    with running_gateway(tmp_path, database_url):
        rows = f"md5(n::text)::uuid, md5(n::text)::uuid, n::text, {_ALIKE}"
        series = f"generate_series(1, {FINISHED}) n"
        query(database_url, f"INSERT INTO tasks ({_COLUMNS}) SELECT {rows} FROM {series}")
        query(database_url, "ANALYZE tasks")
    before = rows_read()
    with running_gateway(tmp_path, database_url) as gateway:
        submit_and_ask(gateway, 12)  # After five runs, PostgreSQL may switch to a generic plan.
    assert 12 <= rows_read() - before < 12 * 20


def test_sqlite_takes_no_more_steps(gateway):
    steps = []

    async def count_steps():
        async with gateway.backend.database.begin() as tx:
            driver = await tx.run_sync(lambda connection: connection.connection.driver_connection)
            driver.set_progress_handler(lambda: steps.append(1), 10)

    def steps_taken():
        steps.clear()
        submit_and_ask(gateway, 3)
        return len(steps)

    series = f"WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < {FINISHED})"
    rows = f"printf('%032x', n), printf('%032x', n), n, {_ALIKE}"
    gateway.run(count_steps())
    when_empty = steps_taken()
    gateway.execute(sa.text(f"{series} INSERT INTO tasks ({_COLUMNS}) SELECT {rows} FROM s"))
    assert 0 < steps_taken() < when_empty * 1.5
