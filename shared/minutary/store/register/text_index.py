"""The full-text index: PostgreSQL's tsvector with GIN, or SQLite's FTS5.

A decision's id is also its place in the order of results (see `ids`), so both can stop at a page's
end. Filters are terms too, which lets the index skip what they rule out.
"""

import hashlib
from collections.abc import Collection, Mapping, Sequence

import sqlalchemy as sa

from minutary.store.database import Transaction
from minutary.store.tables import decision_terms

Query = Sequence[Collection[str]]
"""A decision matches if it has a term from each group."""

NEWEST_ROWS = 1000
"""PostgreSQL reads this many rows in order before it turns to GIN, which knows no order."""

_FTS5_ADD = sa.text(
    "INSERT INTO decision_search (rowid, terms) "
    "SELECT id, terms FROM decision_terms WHERE id IN :ids ORDER BY id"
).bindparams(sa.bindparam("ids", expanding=True))
_FTS5_FIND = sa.text(
    "SELECT rowid FROM decision_search WHERE decision_search MATCH :query "
    "AND rowid >= :start AND rowid < :stop ORDER BY rowid DESC LIMIT :limit"
)
_TSVECTOR_ADD = sa.text(
    "INSERT INTO decision_terms VALUES (:id, array_to_tsvector(string_to_array(:terms, ' ')))"
)
_MATCHES = "terms @@ CAST(CAST(:query AS text) AS tsquery)"
_IN_RANGE = "id >= :start AND id < :stop"
# Written into the statement: a plan that was cached for any range would take it for a narrow one.
_BOUNDS = [sa.bindparam(n, type_=sa.BigInteger, literal_execute=True) for n in ("start", "stop")]
_AMONG_NEWEST = sa.text(
    f"SELECT id FROM (SELECT id, terms FROM decision_terms WHERE {_IN_RANGE} "
    f"ORDER BY id DESC LIMIT {NEWEST_ROWS}) newest WHERE {_MATCHES} ORDER BY id DESC LIMIT :limit"
).bindparams(*_BOUNDS)
# Without MATERIALIZED the planner may walk the primary key, and read every row for a rare word.
_THROUGH_GIN = sa.text(
    f"WITH found AS MATERIALIZED (SELECT id FROM decision_terms WHERE {_MATCHES} AND {_IN_RANGE}) "
    "SELECT id FROM found ORDER BY id DESC LIMIT :limit"
).bindparams(*_BOUNDS)


def filter_term(kind: str, value: str) -> str:
    """A term that no word can be: words have no §."""
    return f"§{kind}{hashlib.sha256(value.encode(errors='replace')).hexdigest()[:12]}"


async def add(tx: Transaction, terms_by_id: Mapping[int, str]) -> None:
    """Indexes decisions. Deleting a decision's row takes it out again."""
    rows = [{"id": row_id, "terms": terms} for row_id, terms in terms_by_id.items()]
    if tx.dialect.name == "sqlite":
        await tx.execute(sa.insert(decision_terms), rows)
        await tx.execute(_FTS5_ADD, {"ids": list(terms_by_id)})
    else:
        await tx.execute(_TSVECTOR_ADD, rows)


async def find(tx: Transaction, query: Query, among: range, limit: int) -> list[int]:
    """The highest ids that match. Terms hold only letters, digits and §, so quoting is enough."""
    values = {"start": among.start, "stop": among.stop, "limit": limit}
    if not query:
        row_id = decision_terms.c.id
        every = sa.select(row_id).where(row_id >= among.start, row_id < among.stop)
        return list(await tx.scalars(every.order_by(row_id.desc()).limit(limit)))
    if tx.dialect.name == "sqlite":
        text = _written(query, '"', " OR ", " AND ")
        return list(await tx.scalars(_FTS5_FIND, {"query": text, **values}))
    text = _written(query, "'", " | ", " & ")
    found = list(await tx.scalars(_AMONG_NEWEST, {"query": text, **values}))
    if len(found) < limit:
        found = list(await tx.scalars(_THROUGH_GIN, {"query": text, **values}))
    return found


def _written(query: Query, quote: str, either: str, both: str) -> str:
    groups = (either.join(f"{quote}{term}{quote}" for term in group) for group in query)
    return both.join(f"({group})" for group in groups)
