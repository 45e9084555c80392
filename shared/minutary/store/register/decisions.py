"""Searches the register's decisions."""

import datetime as dt
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import sqlalchemy as sa

from minutary.meeting import Outcome
from minutary.register.words import terms_of
from minutary.store.database import Transaction
from minutary.store.register import ids, text_index
from minutary.store.register.scope import Scope
from minutary.store.register.text_index import filter_term
from minutary.store.tables import decisions, registered_versions

MAX_BATCH = 2000


@dataclass(frozen=True)
class DecisionFilter:
    words: str = ""
    """All of them must occur, in any form. Nothing in it is an operator."""
    committee: str | None = None
    """Its type or its name."""
    outcomes: Collection[Outcome] = ()
    since: dt.date | None = None
    until: dt.date | None = None

    @cached_property
    def terms(self) -> list[str]:
        return terms_of(self.words)


async def page(
    tx: Transaction, scope: Scope, only: DecisionFilter, limit: int, before: int | None = None
) -> list[sa.RowMapping]:
    """Lists the decisions that match, by falling id."""
    query, among = _query(scope, only), ids.of_days(only.since, only.until)
    if not all(query) or (only.words and not only.terms):
        return []
    columns = decisions.c["id", "number", "title", "outcome", "text"]
    shown = scope.select(decisions, *columns).order_by(decisions.c.id.desc())
    rows: list[sa.RowMapping] = []
    stop, batch = among.stop if before is None else min(before, among.stop), 2 * limit
    # The index also holds versions that this caller is not shown, so one batch may not be enough.
    while found := await text_index.find(tx, query, range(among.start, stop), batch):
        # PostgreSQL expects few versions in scope, and would otherwise start from all of them.
        versions = registered_versions.c.base.in_({ids.base_of(each) for each in found})
        rest = shown.where(decisions.c.id.in_(found), versions).limit(limit - len(rows))
        rows += (await tx.execute(rest)).mappings()
        if len(rows) == limit or len(found) < batch:
            break
        stop, batch = found[-1], min(4 * batch, MAX_BATCH)
    return rows


async def committees(tx: Transaction, scope: Scope) -> list[str]:
    names = sa.select(registered_versions.c.committee).distinct()
    return sorted(await tx.scalars(scope.limited(names)))


def _query(scope: Scope, only: DecisionFilter) -> text_index.Query:
    query = [[term] for term in only.terms]
    if (types := scope.committee_types) is not None:
        query.append([filter_term("type", each) for each in sorted(types)])
    if only.committee:
        query.append([filter_term("name", only.committee.casefold())])
    if only.outcomes:
        query.append([filter_term("outcome", each) for each in only.outcomes])
    return query
