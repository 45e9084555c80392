"""Puts versions in the register directly, with no documents behind them."""

import datetime as dt
from typing import NamedTuple
from uuid import UUID, uuid4

from minutary.record import Edition, RecordedQuestion
from minutary.register.entries import ActionEntry, Entry, Wording
from minutary.register.passages import Passage
from minutary.register.replies import Link
from minutary.runtime import clock
from minutary.store import agendas, links, protocols
from minutary.store.register import writing


class Decided(NamedTuple):
    title: str
    text: str = ""
    outcome: str = "adopted"


def action(text, *owners, due=None, own_id=None):
    return ActionEntry(uuid4(), own_id, "1", text, owners, due)


async def add_version(
    database, *decided, agenda_id=None, committee="credit", day="2026-04-18", actions=(), sign=False
):
    """Records the agenda's next version as the orchestrator would, and returns it."""
    agenda_id = agenda_id or uuid4()
    questions = [
        RecordedQuestion(number=str(n), title=d.title, outcome=d.outcome, reused=False, votes=None)
        for n, d in enumerate(decided, 1)
    ]
    unused = ("fingerprint", "content_fingerprint", "file_key", "snapshot_key", "kit_key")
    edition = Edition(
        committee_type=committee,
        correction=None,
        questions=questions,
        warnings=(),
        parts=(),
        **dict.fromkeys(unused, "unused"),
    )
    async with database.begin() as tx:
        await agendas.lock(tx, agenda_id)
        protocol = await protocols.add(tx, agenda_id, edition, "test")
        await agendas.change(tx, agenda_id, protocol_id=protocol.protocol_id)
        await writing.write(tx, protocol, _entry(committee, decided, day, actions))
        return await protocols.finalize(tx, protocol, "test") if sign else protocol


async def enter_version(database, protocol_id, *actions):
    """Enters a version that is recorded already, by its titles."""
    async with database.begin() as tx:
        protocol = await protocols.find(tx, UUID(protocol_id))
        titles = [Decided(question.title) for question in protocol.edition.questions]
        entry = _entry(protocol.committee_type, titles, "2026-04-18", actions)
        await writing.write(tx, protocol, entry)


async def add_link(database, protocol_id, secret=None):
    """Returns the id of a link to question 1, whether or not the version is finalized."""
    now = clock.now()
    link = Link(
        link_id=uuid4(),
        protocol_id=protocol_id,
        questions=["1"],
        audience="member",
        state="active",
        created_by="test",
        created_at=now,
        expires_at=now + dt.timedelta(days=1),
    )
    async with database.begin() as tx:
        await links.add(tx, link, secret or uuid4().hex)
    return link.link_id


async def register_ids(database, protocol_id):
    """Gives a recorded version an action item and a link. Returns their ids as routes name them."""
    await enter_version(database, protocol_id, report := action("Report on the Secret loan"))
    return {"actionId": report.action_id, "linkId": await add_link(database, protocol_id)}


def _entry(committee, decided, day, actions):
    wordings = tuple(Wording.of(each.title, Passage(each.text)) for each in decided)
    name = f"{committee.title()} Committee"
    return Entry(name, "7/2026", dt.date.fromisoformat(str(day)), wordings, tuple(actions))
