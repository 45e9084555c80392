"""Queries on agendas. An agenda's row is the lock on all of its records."""

import datetime as dt
import json
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self
from uuid import UUID

import sqlalchemy as sa

from minutary.meeting import Meeting
from minutary.meeting.plain_data import STAND_INS
from minutary.runtime import clock
from minutary.serialization.base_model import Model
from minutary.store.database import Transaction, insert_new
from minutary.store.tables import agendas, protocols
from minutary.stored_file import digest

_this = agendas.c.id == sa.bindparam("agenda")
_agendas = sa.select(*(column for column in agendas.c if column.name != "words"))
_find = _agendas.where(_this)
_lock = _find.with_for_update(key_share=True)
_change = sa.update(agendas).where(_this)


class AgendaParticulars(Model):
    """Enough of a meeting to recognise it in a list."""

    organization: str | None
    committee: str
    number: str
    date: dt.date
    questions: int

    @classmethod
    def of(cls, meeting: Meeting) -> Self:
        return cls(
            organization=meeting.organization,
            committee=meeting.committee.name,
            number=meeting.number,
            date=meeting.date,
            questions=len(meeting.questions),
        )

    @property
    def blank(self) -> tuple[str, ...]:
        """The fields that an unfinished meeting has not filled in."""
        return tuple(name for name, value in self if value in STAND_INS)

    @property
    def words(self) -> str:
        """The text in which a search looks."""
        days = self.date.isoformat(), f"{self.date:%d.%m.%Y}"
        return folded(" ".join([self.organization or "", self.committee, self.number, *days]))

    def number_key(self, committee_type: str) -> str | None:
        """Equal for meetings under one number. Many committees start from 1 each year."""
        if {"number", "date"} & set(self.blank):
            return None
        names = committee_type, self.organization or "", self.committee, self.number
        return digest(json.dumps([*map(folded, names), self.date.year]).encode())


class Agenda(Model):
    id: UUID
    committee_type: str | None
    heading: AgendaParticulars | None
    """Like the type, unknown until an agenda service's meeting has been loaded."""
    revision: int
    """The latest upload; 0 for an agenda service's meeting."""
    sequence: int
    """The latest snapshot."""
    extracts_sequence: int
    """The snapshot whose extracts are the active ones."""
    protocol_sequence: int
    """The snapshot that the current protocol stands for."""
    protocol_id: UUID | None
    """The current protocol."""
    signed_id: UUID | None
    """The protocol finalized last."""
    updated_at: dt.datetime
    number_key: str | None = None
    unfinished: bool | None = None
    content: str | None = None
    """The digest of the latest revision's content."""
    protocol_content: str | None = None
    """That of the revision which the current protocol stands for."""

    @property
    def out_of_date(self) -> bool | None:
        """Whether it has changed since its current protocol. None if the digests can't tell."""
        return self.content != self.protocol_content if self.protocol_content else None


class AgendaState(StrEnum):
    NEW = "new"
    GENERATED = "generated"
    FINALIZED = "finalized"
    OUT_OF_DATE = "out_of_date"


@dataclass(frozen=True)
class AgendaFilter:
    text: str | None = None
    """Words that must all be in the heading or in the questions' titles."""
    committee_type: str | None = None
    state: AgendaState | None = None
    since: dt.date | None = None
    until: dt.date | None = None


async def find(tx: Transaction, agenda_id: UUID) -> Agenda | None:
    row = (await tx.execute(_find, {"agenda": agenda_id})).mappings().first()
    return Agenda.model_validate(row) if row else None


async def lock(tx: Transaction, agenda_id: UUID) -> Agenda:
    """Locks the agenda until `tx` ends, creating it if need be."""
    while (row := (await tx.execute(_lock, {"agenda": agenda_id})).mappings().first()) is None:
        counters = ("revision", "sequence", "extracts_sequence", "protocol_sequence")
        blank = {"id": agenda_id, "updated_at": clock.now(), **dict.fromkeys(counters, 0)}
        await tx.execute(insert_new(tx, agendas), blank)
    return Agenda.model_validate(row)


async def change(tx: Transaction, agenda_id: UUID, **values: Any) -> None:
    await tx.execute(_change, {"agenda": agenda_id, "updated_at": clock.now(), **values})


async def describe(tx: Transaction, agenda_id: UUID, meeting: Meeting, **more: Any) -> None:
    heading, titles = AgendaParticulars.of(meeting), (q.title for q in meeting.questions)
    await change(
        tx,
        agenda_id,
        committee_type=meeting.committee.type,
        heading=heading.model_dump(mode="json"),
        held_on=None if "date" in heading.blank else heading.date,
        number_key=heading.number_key(meeting.committee.type),
        words=f"{heading.words} {folded(' '.join(titles))}",
        **more,
    )


async def numbered(tx: Transaction, number_key: str | None, *, lock: bool = False) -> list[Agenda]:
    """The agendas under one number. They are locked in one order, so that none deadlocks."""
    if number_key is None:
        return []
    query = _agendas.where(agendas.c.number_key == number_key).order_by(agendas.c.id)
    rows = await tx.execute(query.with_for_update(key_share=True) if lock else query)
    return [Agenda.model_validate(row) for row in rows.mappings()]


async def page(
    tx: Transaction,
    committee_types: Collection[str] | None,
    limit: int,
    before: tuple[dt.datetime, UUID] | None = None,
    only: AgendaFilter | None = None,
    finalized_types: Collection[str] = (),
) -> list[Agenda]:
    """Lists agendas, the latest changed first, below the `updated_at` and `id` in `before`.

    Of `finalized_types`, it finds only what a finalized version shows.
    """
    only = only or AgendaFilter()
    shown = _matching(agendas, committee_types, only)
    if only.state:
        shown &= _in_state(only.state)
    if finalized_types and only.state in (None, AgendaState.FINALIZED):
        signed = protocols.c.protocol_id == agendas.c.signed_id
        shown |= sa.exists().where(signed, _matching(protocols, finalized_types, only))
    query = _agendas.where(shown)
    if before:
        query = query.where(sa.tuple_(agendas.c.updated_at, agendas.c.id) < before)
    query = query.order_by(agendas.c.updated_at.desc(), agendas.c.id.desc()).limit(limit)
    return [Agenda.model_validate(row) for row in (await tx.execute(query)).mappings()]


async def committee_types(tx: Transaction) -> list[str]:
    kind = agendas.c.committee_type
    return sorted(await tx.scalars(sa.select(kind).where(kind.is_not(None)).distinct()))


def folded(text: str) -> str:
    # SQLite's own lower() knows only ASCII.
    return " ".join(text.casefold().replace("ё", "е").split())


def _matching(
    table: sa.Table, committee_types: Collection[str] | None, only: AgendaFilter
) -> sa.ColumnElement[bool]:
    kind, day = table.c.committee_type, table.c.held_on
    words = folded(only.text or "").split()
    return sa.and_(
        kind.is_not(None) if committee_types is None else kind.in_(committee_types),
        kind == only.committee_type if only.committee_type else sa.true(),
        day >= only.since if only.since else sa.true(),
        day <= only.until if only.until else sa.true(),
        *(table.c.words.contains(word, autoescape=True) for word in words),
    )


def _in_state(state: AgendaState) -> sa.ColumnElement[bool]:
    row = agendas.c
    return {
        AgendaState.NEW: row.protocol_id.is_(None),
        AgendaState.GENERATED: row.protocol_id.is_not(None)
        & row.protocol_id.is_distinct_from(row.signed_id),
        AgendaState.FINALIZED: row.signed_id.is_not(None),
        AgendaState.OUT_OF_DATE: row.content != row.protocol_content,
    }[state]
