"""Keeps each agenda's current and last signed versions in the register.

Who sees which of the two is read from the agenda's row, so finalizing writes nothing here.
"""

import datetime as dt
from typing import Any
from uuid import UUID

import sqlalchemy as sa

from minutary.record import StoredProtocol
from minutary.register.entries import ActionEntry, Entry, Wording
from minutary.register.words import owner_words
from minutary.store import agendas
from minutary.store.database import Transaction, insert_new
from minutary.store.register import ids, text_index
from minutary.store.register.text_index import filter_term
from minutary.store.tables import actions, decisions, registered_versions
from minutary.store.tables import agendas as agenda_rows
from minutary.stored_file import digest

BATCH_ROWS = 200
NO_DAY = dt.date.max

DecisionRows = dict[int, tuple[dict[str, Any], str, Wording]]
"""By id: a decision's columns, its filters' terms, and its text."""

_versions = registered_versions.c


async def write(tx: Transaction, protocol: StoredProtocol, entry: Entry) -> None:
    """Enters a version, unless it is by now neither current nor the last signed."""
    if not await agendas.find(tx, protocol.agenda_id):  # It was deleted meanwhile.
        return
    agenda = await agendas.lock(tx, protocol.agenda_id)
    if protocol.protocol_id in (agenda.protocol_id, agenda.signed_id):
        this = _versions.protocol_id == protocol.protocol_id
        await tx.execute(sa.delete(registered_versions).where(this))
        await _replace(tx, protocol, entry)


async def add(tx: Transaction, protocol: StoredProtocol, entry: Entry) -> None:
    """Enters a version that `tx` has just recorded as its locked agenda's current one."""
    if protocol.version > 1:
        await _replace(tx, protocol, entry)
        return
    base = await _new_span(tx, protocol, entry)
    await _insert(tx, base, _decision_rows(base, protocol, entry), entry)


async def _replace(tx: Transaction, protocol: StoredProtocol, entry: Entry) -> None:
    base = await _spare_span(tx, protocol, entry) or await _new_span(tx, protocol, entry)
    await drop_replaced(tx, protocol.agenda_id)
    await tx.execute(sa.delete(actions).where(actions.c.base == base))
    changed = await _drop_changed(tx, base, _decision_rows(base, protocol, entry))
    await _insert(tx, base, changed, entry)


async def _insert(tx: Transaction, base: int, new: DecisionRows, entry: Entry) -> None:
    await _insert_decisions(tx, base, new)
    if rows := [_action_row(base, *each) for each in enumerate(entry.actions)]:
        await tx.execute(sa.insert(actions), rows)


async def drop_replaced(tx: Transaction, agenda_id: UUID) -> None:
    """Takes out the versions that nobody is shown any more. The agenda must be locked."""
    own = _versions.agenda_id == agenda_id
    await tx.execute(sa.delete(registered_versions).where(own, ~_is_shown()))


async def agendas_behind(tx: Transaction) -> list[UUID]:
    """The agendas whose current or last signed version is not wholly in the register."""
    agenda = agenda_rows.c
    lacking = [
        sa.select(agenda.id).where(
            shown.is_not(None),
            ~sa.exists().where(_versions.protocol_id == shown, ~_versions.is_partial),
        )
        for shown in (agenda.protocol_id, agenda.signed_id)
    ]
    return list(await tx.scalars(sa.union(*lacking)))


async def whole_versions(tx: Transaction, agenda_id: UUID) -> set[UUID]:
    own = _versions.agenda_id == agenda_id, ~_versions.is_partial
    return set(await tx.scalars(sa.select(_versions.protocol_id).where(*own)))


async def mark_all_behind(tx: Transaction) -> None:
    """Has every version entered anew. Until then, searches find it as it was."""
    await tx.execute(sa.update(registered_versions).values(is_partial=True))


def _is_shown() -> sa.Exists:
    agenda = agenda_rows.c
    shown = _versions.protocol_id.in_([agenda.protocol_id, agenda.signed_id])
    return sa.exists().where(agenda.id == _versions.agenda_id, shown)


def _version_row(protocol: StoredProtocol, entry: Entry) -> dict[str, Any]:
    return {
        "protocol_id": protocol.protocol_id,
        "agenda_id": protocol.agenda_id,
        "committee_type": protocol.committee_type,
        "committee": entry.committee,
        "meeting_number": entry.meeting_number,
        "date": entry.date,
        "is_partial": entry.is_partial,
    }


async def _spare_span(tx: Transaction, protocol: StoredProtocol, entry: Entry) -> int | None:
    """Takes over the rows of the version that this one replaces: most will stay as they are."""
    spare = _versions.agenda_id == protocol.agenda_id, _versions.date == entry.date, ~_is_shown()
    base: int | None = await tx.scalar(sa.select(sa.func.min(_versions.base)).where(*spare))
    if base:
        take = sa.update(registered_versions).where(_versions.base == base)
        await tx.execute(take, _version_row(protocol, entry))
    return base


async def _new_span(tx: Transaction, protocol: StoredProtocol, entry: Entry) -> int:
    claim, bases = insert_new(tx, registered_versions), ids.bases(entry.date, protocol.agenda_id)
    row = _version_row(protocol, entry)
    while not (await tx.execute(claim, {"base": (base := next(bases)), **row})).rowcount:
        pass
    return base


def _decision_rows(base: int, protocol: StoredProtocol, entry: Entry) -> DecisionRows:
    alike = [filter_term("type", protocol.committee_type)]
    alike += {filter_term("name", n.casefold()) for n in (protocol.committee_type, entry.committee)}
    new = {}
    pairs = zip(protocol.edition.questions, entry.wordings, strict=True)
    for position, (question, wording) in enumerate(pairs):
        row = {"number": question.number, "title": question.title, "outcome": question.outcome}
        filters = " ".join(sorted([*alike, filter_term("outcome", question.outcome)]))
        row["digest"] = digest(ascii([*row.values(), filters]).encode() + wording.packed)
        new[ids.of_question(base, position)] = row, filters, wording
    return new


async def _drop_changed(tx: Transaction, base: int, wanted: DecisionRows) -> DecisionRows:
    """Deletes the stored rows that differ from those wanted, and returns the ones now missing."""
    there = sa.select(decisions.c.id, decisions.c.digest).where(decisions.c.base == base)
    new, stale = dict(wanted), []
    for row_id, known in await tx.execute(there):
        if row_id in new and new[row_id][0]["digest"] == known:
            del new[row_id]
        else:
            stale.append({"stale": row_id})
    if stale:
        await tx.execute(sa.delete(decisions).where(decisions.c.id == sa.bindparam("stale")), stale)
    return new


async def _insert_decisions(tx: Transaction, base: int, new: DecisionRows) -> None:
    ordered = sorted(new)
    for start in range(0, len(ordered), BATCH_ROWS):
        rows, terms_by_id = [], {}
        for row_id in ordered[start : start + BATCH_ROWS]:
            row, filters, wording = new[row_id]
            terms, text = wording.unpacked()
            rows.append({"id": row_id, "base": base, "text": text, **row})
            terms_by_id[row_id] = f"{filters} {terms}".strip()
        await tx.execute(sa.insert(decisions), rows)
        await text_index.add(tx, terms_by_id)


def _action_row(base: int, position: int, action: ActionEntry) -> dict[str, Any]:
    return {
        "id": base + position,
        "base": base,
        "action_id": action.action_id,
        "record_id": action.own_id or str(action.action_id),
        "number": action.question,
        "text": action.text,
        "owners": list(action.owners),
        "owner_words": "|".join(map(owner_words, action.owners)),
        "due": action.due and str(action.due),
        "due_day": action.due if isinstance(action.due, dt.date) else NO_DAY,
    }
