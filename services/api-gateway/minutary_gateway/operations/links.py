"""Makes, lists, revokes and follows links. A link gives one finalized extract to whoever has it."""

import datetime as dt
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from http import HTTPStatus
from uuid import UUID, uuid4

import structlog

from minutary.documents.audience import Audience
from minutary.documents.extract_ordering import places_of
from minutary.errors import ErrorCode, MinutaryError, Problem
from minutary.locales.messages import message
from minutary.record import StoredProtocol
from minutary.register.replies import Link, LinkList, LinkRequest, NewLink
from minutary.runtime import clock
from minutary.store import agendas, links, protocols
from minutary.store.backend import Backend
from minutary_gateway.access import Caller
from minutary_gateway.operations.downloads import Download, Downloads, Format
from minutary_gateway.operations.protocols import Protocols, audit
from minutary_gateway.rejection import Rejection, conflict, not_found

log = structlog.get_logger()

SECRET_BYTES = 32
USUAL_TERM = dt.timedelta(days=30)
REPLACED = "VERSION_REPLACED"
RESTRICTED = "QUESTION_RESTRICTED"


@dataclass(frozen=True)
class Shared:
    """What a link that still stands leads to."""

    link: Link
    protocol: StoredProtocol
    replaced: Problem | None


@dataclass(frozen=True)
class Links:
    backend: Backend
    protocols: Protocols
    downloads: Downloads

    async def create(
        self, caller: Caller, protocol_id: UUID, wanted: LinkRequest, url_of: Callable[[str], str]
    ) -> NewLink:
        """`url_of` makes the address from the secret, which is known only until this returns."""
        protocol, now = await self._own(caller, protocol_id), clock.now()
        if not protocol.finalized_at:
            text = message(
                "links.not_finalized",
                "Version {version} is not finalized. A link gives only a signed extract.",
                version=protocol.version,
            )
            raise conflict(text)
        link = Link(
            link_id=uuid4(),
            protocol_id=protocol_id,
            questions=tuple(dict.fromkeys(wanted.questions)),
            audience="outsider" if wanted.audience == "outsider" else "member",
            recipient=(wanted.recipient or "").strip() or None,
            state="active",
            created_by=caller.name,
            created_at=now,
            expires_at=_expiry(wanted.expires_at, now),
        )
        # An extract that can't be made is refused now, and not to the one who gets the link.
        trial = await self._extract(link, protocol, Format.DOCX, caller)
        trial.file.close()
        secret = secrets.token_urlsafe(SECRET_BYTES)
        async with self.backend.database.begin() as tx:
            await links.add(tx, link, secret)
            agenda = await agendas.find(tx, protocol.agenda_id)
        audit("link made", caller, protocol, linkId=str(link.link_id))
        warnings = (*_cautions(link, protocol, agenda), *trial.warnings)
        return NewLink(url=url_of(secret), warnings=warnings, **dict(link))

    async def of_protocol(self, caller: Caller, protocol_id: UUID) -> LinkList:
        await self._own(caller, protocol_id)
        async with self.backend.database.read_only() as tx:
            return LinkList(items=tuple(await links.of_protocol(tx, protocol_id)))

    async def revoke(self, caller: Caller, link_id: UUID) -> Link:
        """Returns the link as it was."""
        caller.refuse_reader()
        async with self.backend.database.read_only() as tx:
            link = await links.find(tx, link_id)
        if link is None:
            raise not_found(message("links.not_found", "There is no link {id}.", id=link_id))
        protocol = await self._own(caller, link.protocol_id)
        async with self.backend.database.begin() as tx:
            await links.revoke(tx, link_id, caller.name)
        audit("link revoked", caller, protocol, linkId=str(link_id))
        return link

    async def view(self, secret: str) -> Shared:
        shared = await self._follow(secret)
        await self._record(shared.link, "viewed")
        return shared

    async def download(self, secret: str, form: Format) -> Download:
        shared = await self._follow(secret)
        link, holder = shared.link, Caller(f"link {shared.link.link_id}", frozenset())
        try:
            download = await self._extract(link, shared.protocol, form, holder)
        except MinutaryError as error:
            # Its own words may name files of the meeting, and the file store's keys.
            log.warning("a link's extract failed", linkId=str(link.link_id), code=error.code.value)
            await self._record(link, "failed")
            text = message(
                "links.failed",
                "The extract can't be given in this format now. Try again later, or tell "
                "whoever sent you the link.",
            )
            raise Rejection(HTTPStatus.BAD_GATEWAY, error.code, text) from None
        try:
            await self._record(link, form.value)
        except BaseException:
            download.file.close()
            raise
        # The other warnings are the committee's: they may quote what the extract leaves out.
        shown = tuple(each for each in download.warnings if each.code == ErrorCode.FONT_MISSING)
        if not shared.replaced:
            return replace(download, warnings=shown)
        name = f"replaced-{download.name}"
        return replace(download, name=name, warnings=(shared.replaced, *shown))

    async def _own(self, caller: Caller, protocol_id: UUID) -> StoredProtocol:
        protocol = await self.protocols.stored(caller, protocol_id)
        caller.require(protocol.committee_type)
        return protocol

    async def _follow(self, secret: str) -> Shared:
        async with self.backend.database.read_only() as tx:
            link = await links.find_by_secret(tx, secret)
            protocol = link and await protocols.find(tx, link.protocol_id)
            agenda = protocol and await agendas.find(tx, protocol.agenda_id)
        if not (link and protocol and agenda):
            text = message(
                "links.unknown", "There is no such link. Check that you have the whole address."
            )
            raise not_found(text)
        if link.state != "active":
            await self._record(link, link.state)
            raise Rejection(HTTPStatus.GONE, ErrorCode.NOT_FOUND, _ENDED[link.state])
        return Shared(link, protocol, _replacement(protocol, agenda))

    async def _extract(
        self, link: Link, protocol: StoredProtocol, form: Format, caller: Caller
    ) -> Download:
        audience = Audience(link.audience)
        return await self.downloads.prepare_extract(
            protocol, link.questions, audience, form, caller
        )

    async def _record(self, link: Link, result: str) -> None:
        async with self.backend.database.begin() as tx:
            await links.record_use(tx, link.link_id, result)


_ENDED = {
    "expired": message("links.expired", "This link has expired. Ask its sender for a new one."),
    "revoked": message("links.revoked", "This link was revoked. Ask its sender for a new one."),
}


def _expiry(asked: dt.datetime | None, now: dt.datetime) -> dt.datetime:
    moment = asked.replace(tzinfo=asked.tzinfo or dt.UTC) if asked else now + USUAL_TERM
    if moment <= now or moment.year == dt.MAXYEAR:
        text = message(
            "links.bad_expiry", "expiresAt: the link must expire in the future, before 9999."
        )
        raise Rejection(HTTPStatus.UNPROCESSABLE_ENTITY, ErrorCode.INVALID_REQUEST, text)
    return moment


def _cautions(
    link: Link, protocol: StoredProtocol, agenda: agendas.Agenda | None
) -> Iterator[Problem]:
    """What a link's maker should know before sending it."""
    if agenda and _replacement(protocol, agenda):
        text = message(
            "links.of_replaced_version",
            "A correction has replaced version {version}. The link gives that version's "
            "extract, and tells its holder so.",
            version=protocol.version,
        )
        yield Problem(code=REPLACED, message=text)
    questions = protocol.edition.questions
    for place in places_of(protocol.edition, link.questions):
        if questions[place].restricted:
            text = message(
                "links.of_restricted_question",
                "Question {number} was taken in closed session. The link gives its decision.",
                number=questions[place].number,
            )
            yield Problem(code=RESTRICTED, message=text)


def _replacement(protocol: StoredProtocol, agenda: agendas.Agenda) -> Problem | None:
    """Says that there is a later version, and nothing of what it changed."""
    if agenda.signed_id != protocol.protocol_id:
        text = message(
            "links.replaced",
            "A correction has replaced the version of the protocol that this extract is from. "
            "Ask the link's sender for the current extract.",
        )
    elif agenda.protocol_id != protocol.protocol_id:
        text = message(
            "links.being_replaced",
            "A correction has replaced the version of the protocol that this extract is from, "
            "but is not signed yet. Ask the link's sender whether this extract still stands.",
        )
    else:
        return None
    return Problem(code=REPLACED, message=text)
