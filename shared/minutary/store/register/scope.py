"""Decides which of the register's versions someone is shown."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, TypeVar

import sqlalchemy as sa

from minutary.store.tables import agendas, protocols, registered_versions

Query = TypeVar("Query", bound=sa.Select[Any])

_versions = registered_versions.c


@dataclass(frozen=True)
class Scope:
    current: Collection[str] | None
    """The committee types whose current versions are shown; None for all."""
    signed: Collection[str] = ()
    """The types of which only the last signed versions are."""

    @property
    def committee_types(self) -> set[str] | None:
        return None if self.current is None else {*self.current, *self.signed}

    def limited(self, query: Query) -> Query:
        """Keeps a query on `registered_versions` to those in scope."""
        shown = _versions.protocol_id == agendas.c.protocol_id
        if self.current is not None:
            signed_only = sorted(set(self.signed) - set(self.current))
            shown = (shown & _versions.committee_type.in_(sorted(self.current))) | (
                (_versions.protocol_id == agendas.c.signed_id)
                & _versions.committee_type.in_(signed_only)
            )
        joined = agendas.c.id == _versions.agenda_id
        return query.join_from(registered_versions, agendas, joined).where(shown)

    def select(self, table: sa.Table, *columns: Any) -> sa.Select[Any]:
        """Selects from a table's rows of the versions in scope, with their meetings' details."""
        own = _versions["protocol_id", "agenda_id", "committee_type", "committee"]
        finalized = protocols.c.finalized_at.is_not(None).label("finalized")
        return self.limited(
            sa.select(*own, _versions.meeting_number, _versions.date, protocols.c.version)
            .add_columns(finalized, *columns)
            .join_from(table, registered_versions, table.c.base == _versions.base)
            .join(protocols, protocols.c.protocol_id == _versions.protocol_id)
        )
