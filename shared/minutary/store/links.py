"""Stores the links that give an extract to someone with no account, and their uses."""

from collections import defaultdict
from typing import Any
from uuid import UUID

import sqlalchemy as sa

from minutary.register.replies import Link, LinkUse
from minutary.runtime import clock
from minutary.store.database import Transaction
from minutary.store.tables import link_uses, links
from minutary.stored_file import digest

USES_SHOWN = 100
DOWNLOADS = ("docx", "pdf")


async def add(tx: Transaction, link: Link, secret: str) -> None:
    row = {name: value for name, value in link if name in links.c}
    await tx.execute(sa.insert(links), row | {"secret_sha256": _hashed(secret)})


async def find(tx: Transaction, link_id: UUID) -> Link | None:
    return await _find(tx, links.c.link_id == link_id)


async def find_by_secret(tx: Transaction, secret: str) -> Link | None:
    return await _find(tx, links.c.secret_sha256 == _hashed(secret))


async def of_protocol(tx: Transaction, protocol_id: UUID) -> list[Link]:
    """A version's links with their uses, the newest first."""
    own, use = links.c.protocol_id == protocol_id, link_uses.c
    place = sa.func.row_number().over(partition_by=use.link_id, order_by=use.id.desc())
    given = sa.func.count().filter(use.result.in_(DOWNLOADS)).over(partition_by=use.link_id)
    numbered = sa.select(link_uses, place.label("place"), given.label("given"))
    ranked = numbered.join_from(link_uses, links).where(own).subquery()
    latest = sa.select(ranked).where(ranked.c.place <= USES_SHOWN).order_by(ranked.c.place)
    uses, downloads = defaultdict[UUID, list[LinkUse]](list), defaultdict[UUID, int](int)
    for row in await tx.execute(latest):
        uses[row.link_id].append(LinkUse(at=row.at, result=row.result))
        downloads[row.link_id] = row.given
    rows = await tx.execute(sa.select(links).where(own).order_by(links.c.created_at.desc()))
    return [_link(row, uses=uses[row.link_id], downloads=downloads[row.link_id]) for row in rows]


async def revoke(tx: Transaction, link_id: UUID, user: str) -> None:
    """Doing so again changes nothing."""
    standing = sa.update(links).where(links.c.link_id == link_id, links.c.revoked_at.is_(None))
    await tx.execute(standing.values(revoked_by=user, revoked_at=clock.now()))


async def record_use(tx: Transaction, link_id: UUID, result: str) -> None:
    await tx.execute(sa.insert(link_uses).values(link_id=link_id, at=clock.now(), result=result))


async def _find(tx: Transaction, this: sa.ColumnElement[bool]) -> Link | None:
    row = (await tx.execute(sa.select(links).where(this))).first()
    return _link(row) if row else None


def _link(row: sa.Row[Any], **more: object) -> Link:
    state = "revoked" if row.revoked_at else "active" if clock.now() < row.expires_at else "expired"
    return Link.model_validate({**row._mapping, "state": state, **more})


def _hashed(secret: str) -> str:
    """A secret is random and long, so its hash needs no salt."""
    return digest(secret.encode(errors="replace"))
