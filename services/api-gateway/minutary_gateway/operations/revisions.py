"""The one way to change a meeting: a new revision, made against the one that its author saw."""

import asyncio
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from io import BytesIO
from pathlib import Path
from uuid import UUID, uuid4
from weakref import WeakValueDictionary

import structlog

from minutary.errors import ErrorCode, Problem
from minutary.files.verified import FileLost
from minutary.locales.messages import message, plural
from minutary.meeting import source_files
from minutary.meeting.differences import Difference, differences
from minutary.meeting.field_errors import FieldError
from minutary.meeting.filenames import inner_path
from minutary.meeting.merging import Conflict, merge
from minutary.meeting.plain_data import Document
from minutary.meeting.readers.folders import MEETING_FILES, PIECE, over_limit
from minutary.replies import AgendaSummary, Uploaded
from minutary.runtime.request_context import acting_for
from minutary.store import protocols
from minutary.store.agendas import Agenda
from minutary.store.backend import Backend
from minutary.store.revision import TEMPLATES, Revision, is_template
from minutary.store.uploads import Uploads
from minutary.stored_file import StoredFile
from minutary_gateway.access import Caller
from minutary_gateway.operations.agendas import Agendas, duplicate_warning
from minutary_gateway.operations.checking import Checking
from minutary_gateway.operations.receiving import rejecting_bad_uploads
from minutary_gateway.rejection import Rejection, conflict, invalid, not_found, stale

log = structlog.get_logger()

ATTEMPTS = 20
"""A save starts again whenever another gateway stores a revision first."""


@dataclass(frozen=True)
class Edit:
    document: Document | None = None
    """The whole meeting as its author wants it; None to leave it as it is."""
    files: Mapping[str, bytes | Path | None] = field(default_factory=dict)
    """New contents by path in the meeting's folder, templates too. None removes a file."""
    confirms_correction: bool = False
    """Whether the author says that the correction's reason covers every change so far."""


@dataclass(frozen=True)
class Terms:
    """How a change meets what others have saved since its author opened the meeting."""

    based_on: int | None = None
    """The revision that the author saw. With None, the change is made to the latest."""
    exact: bool = False
    """Refuses it if that is not the latest, instead of merging."""
    overrule: int | None = None
    """The revision whose conflicts with this change the author has seen, and settles."""
    concede: bool = False
    """Settles them for the other side."""
    careful: bool = True
    """The console's way: a change of nothing is not stored, and a correction's reason holds only
    for the changes that it was given for."""
    preview: bool = False


@dataclass(frozen=True)
class Proposal:
    """A meeting as its author wants it, with its files in the store already."""

    revision: Revision
    base: Revision | None = None
    new_files: Collection[str] = ()
    """The files that are refused if they can't be used."""
    checked: bool = False
    """Whether its findings are complete."""
    confirms_correction: bool = False
    restores: int | None = None


class Saved(Uploaded):
    changes: tuple[Difference, ...] = ()
    """What differs from the revision before."""
    stored: bool = False
    """False for a preview, and for an edit that changes nothing."""
    merged: bool = False
    """Whether someone else had saved since the author opened the meeting."""
    duplicates: tuple[AgendaSummary, ...] = ()

    @property
    def replaced(self) -> list[Difference]:
        return [change for change in self.changes if change.destructive]

    @property
    def reply(self) -> Uploaded:
        warnings = (*self.warnings, *map(duplicate_warning, self.duplicates[:1]))
        return Uploaded.model_validate(dict(self) | {"warnings": warnings})


class Clash(Rejection):
    """Two people changed one thing in different ways. Nothing was stored."""

    def __init__(self, latest: int, conflicts: Sequence[Conflict]) -> None:
        text = plural(
            "revision.clash",
            "Since you opened this meeting, someone has changed {count} thing that you changed "
            "too: {paths}. Nothing was saved.",
            "Since you opened this meeting, someone has changed {count} things that you changed "
            "too: {paths}. Nothing was saved.",
            len(conflicts),
            paths=[each.path for each in conflicts[:5]],
        )
        super().__init__(HTTPStatus.CONFLICT, ErrorCode.CONFLICT, text)
        self.latest, self.conflicts = latest, tuple(conflicts)


class _Overtaken(Exception):
    pass


class Revisions:
    def __init__(self, backend: Backend, agendas: Agendas, checking: Checking) -> None:
        self.uploads = Uploads(backend.database, backend.files, backend.limits)
        self._agendas, self._checking = agendas, checking
        self._turns: WeakValueDictionary[UUID, asyncio.Lock] = WeakValueDictionary()

    async def latest(self, caller: Caller, agenda_id: UUID) -> tuple[int, Revision]:
        """The latest revision of an uploaded agenda, and its number."""
        number = (await self._agendas.uploaded(caller, agenda_id)).revision
        return number, await self._load(caller, agenda_id, number)

    async def at(self, caller: Caller, agenda_id: UUID, number: int | None) -> Revision:
        """A revision by its number; with None, the latest."""
        agenda = await self._agendas.uploaded(caller, agenda_id)
        if number is not None and not 0 < number <= agenda.revision:
            raise _no_revision(number)
        return await self._load(caller, agenda_id, number or agenda.revision)

    async def file(
        self, caller: Caller, agenda_id: UUID, path: str, number: int | None = None
    ) -> StoredFile:
        if file := (await self.at(caller, agenda_id, number)).by_path.get(path):
            return file
        raise not_found(message("revision.no_file", 'The meeting has no file "{file}".', file=path))

    async def create(self, caller: Caller, edit: Edit, *, take_any_file: bool = False) -> Saved:
        """Makes a new agenda. With `take_any_file`, one that can't be used is only a problem."""
        caller.require_any()
        proposal = await self._propose(caller, None, edit)
        proposal = replace(proposal, new_files=()) if take_any_file else proposal
        return await self.commit(caller, None, proposal, Terms())

    async def save(self, caller: Caller, agenda_id: UUID, based_on: int, edit: Edit) -> Saved:
        """Stores an edit of revision `based_on`, merged with what others have saved since."""
        return await self.apply(caller, agenda_id, edit, Terms(based_on))

    async def apply(self, caller: Caller, agenda_id: UUID, edit: Edit, terms: Terms) -> Saved:
        agenda = await self._agendas.uploaded(caller, agenda_id)
        require_unchanged(agenda, terms)
        if terms.based_on is None:
            terms = replace(terms, based_on=agenda.revision)
        base = await self.at(caller, agenda_id, terms.based_on)
        return await self.commit(caller, agenda_id, await self._propose(caller, base, edit), terms)

    async def commit(
        self, caller: Caller, agenda_id: UUID | None, proposal: Proposal, terms: Terms
    ) -> Saved:
        """Merges, checks and stores. With no `agenda_id`, it makes a new agenda."""
        if agenda_id is None:
            return await self._attempt(caller, uuid4(), None, proposal, terms)
        async with self._turns.setdefault(agenda_id, asyncio.Lock()):
            for _ in range(ATTEMPTS):
                agenda = await self._agendas.uploaded(caller, agenda_id)
                require_unchanged(agenda, terms)
                with suppress(_Overtaken):
                    return await self._attempt(caller, agenda_id, agenda, proposal, terms)
        raise conflict(
            message("revision.busy", "Others keep changing this meeting. Try again in a moment.")
        )

    async def _load(self, caller: Caller, agenda_id: UUID, number: int) -> Revision:
        if (revision := await self.uploads.at(agenda_id, number)) is None:
            raise _no_revision(number)
        caller.require(revision.meeting.committee.type)
        return revision

    async def _propose(self, caller: Caller, base: Revision | None, edit: Edit) -> Proposal:
        contents = {path: each for path, each in edit.files.items() if each is not None}
        for path in contents:
            _require_storable(path)

        def pieces(path: str, limit: int) -> Iterator[bytes]:
            given = contents[path]
            with given.open("rb") if isinstance(given, Path) else BytesIO(given) as file:
                while piece := file.read(PIECE):
                    if file.tell() > limit:
                        raise over_limit(path, limit)
                    yield piece

        with rejecting_bad_uploads():
            owners = source_files.owners(base.meeting) if base else {}
            saved = await self.uploads.save(pieces, list(contents), base, owners)
        stored = base.by_path.items() if base else ()
        files = {path: file for path, file in stored if path not in edit.files} | saved
        document = base.document() if base and edit.document is None else edit.document
        revision = await self._checking.read_document(caller, document or {}, files, base)
        return Proposal(revision, base, saved.keys(), confirms_correction=edit.confirms_correction)

    async def _attempt(
        self,
        caller: Caller,
        agenda_id: UUID,
        agenda: Agenda | None,
        proposal: Proposal,
        terms: Terms,
    ) -> Saved:
        number, revision = agenda.revision if agenda else 0, proposal.revision
        merged = terms.based_on not in (None, number)
        latest = proposal.base
        if agenda and terms.based_on != number:
            latest = await self._latest_unless_lost(caller, agenda, needed=merged)
        if merged and latest:
            revision = await self._merged(caller, proposal, number, latest, terms)
        caller.require(revision.meeting.committee.type)
        changes = await asyncio.to_thread(_differences, latest, revision)
        duplicates = await self._agendas.duplicates(caller, revision.meeting, agenda_id)

        def saved(stored_as: int, stored: Revision) -> Saved:
            return Saved(
                agenda_id=agenda_id,
                revision=stored_as,
                problems=stored.problems,
                warnings=stored.warnings,
                changes=changes or (),
                stored=stored_as > number,
                merged=merged,
                duplicates=duplicates,
            )

        def still_latest(locked: Agenda) -> None:
            if locked.revision != number:
                raise _Overtaken

        if terms.preview:
            return saved(number, revision)
        # A file that the store had lost comes back with the same content, under a new key.
        unchanged = latest and not changes and (merged or latest.by_path == revision.by_path)
        if latest and unchanged and terms.careful and not proposal.confirms_correction:
            return saved(number, latest)
        if merged or not proposal.checked:
            revision = await self._checking.recheck(caller, latest, revision, proposal.new_files)
        if agenda and latest and await self._corrects_signed(agenda, revision):
            revision = _with_correction_held(agenda, latest, revision, proposal, terms.careful)
        added = await self.uploads.add(
            agenda_id, revision, caller.name, still_latest, changes, proposal.restores
        )
        with acting_for(caller.name, agenda_id=agenda_id):
            log.info("meeting uploaded", revision=added)
        return saved(added, revision)

    async def _corrects_signed(self, agenda: Agenda, revision: Revision) -> bool:
        """Whether it states a correction that the finalized version doesn't have yet."""
        if not (agenda.signed_id and revision.meeting.correction):
            return False
        async with self.uploads.database.read_only() as tx:
            signed = await protocols.find(tx, agenda.signed_id)
        return not (signed and signed.edition.has_correction(revision.meeting.correction))

    async def _latest_unless_lost(
        self, caller: Caller, agenda: Agenda, needed: bool
    ) -> Revision | None:
        try:
            return await self._load(caller, agenda.id, agenda.revision)
        except FileLost as lost:
            if needed:
                raise
            log.warning("an upload replaces a lost revision", reason=lost.message)
            return None

    async def _merged(
        self, caller: Caller, proposal: Proposal, number: int, latest: Revision, terms: Terms
    ) -> Revision:
        if (base := proposal.base) is None:
            raise stale()
        sides = base, latest, proposal.revision
        contents, conflicts = await asyncio.to_thread(
            lambda: merge(*(side.contents for side in sides), concede=terms.concede)
        )
        if conflicts and terms.overrule != number:
            raise Clash(number, conflicts)
        by_hash: dict[str, StoredFile] = {f.sha256: f for side in sides for f in side.stored}
        files = {path: by_hash[sha256] for path, sha256 in contents.files.items()}
        return await self._checking.read_document(caller, contents.document, files, None)


def require_unchanged(agenda: Agenda, terms: Terms) -> None:
    if terms.exact and terms.based_on != agenda.revision:
        raise stale(HTTPStatus.PRECONDITION_FAILED)


def _differences(before: Revision | None, after: Revision) -> tuple[Difference, ...] | None:
    return tuple(differences(before.contents, after.contents)) if before else None


def _with_correction_held(
    agenda: Agenda, latest: Revision, revision: Revision, proposal: Proposal, careful: bool
) -> Revision:
    """Keeps a change to a finalized meeting from being printed under a reason given earlier."""
    correction, content = revision.meeting.correction, revision.content_digest
    given_for = latest.correction_for or latest.content_digest
    if proposal.restores and content == proposal.revision.content_digest:
        given_for = proposal.revision.correction_for or content
    elif proposal.confirms_correction or correction != latest.meeting.correction:
        # What a colleague saved meanwhile was merged in, and its author never saw that.
        given_for = proposal.revision.content_digest
    if careful:
        unconfirmed = [_outdated_reason(ErrorCode.PROTOCOL_FINALIZED)] * (given_for != content)
        problems = (*revision.problems, *unconfirmed)
        return revision.changed(correction_for=given_for, problems=problems)
    # A program may well send its correction first, and then each changed file.
    printed = agenda.protocol_id != agenda.signed_id or latest.correction_for
    if printed and given_for != content:
        doubt = _outdated_reason("CORRECTION_DOUBTFUL")
        return revision.changed(warnings=(*revision.warnings, doubt))
    return revision


def _outdated_reason(code: str) -> Problem:
    text = message(
        "correction.reason_outdated",
        "the meeting has changed since this reason was given. Give a reason that covers every "
        "change since the protocol was finalized, or undo the change.",
    )
    return FieldError(("correction",), text, code).problem()


def _require_storable(path: str) -> None:
    with rejecting_bad_uploads():
        is_normal = inner_path(path) == path and path.casefold() not in MEETING_FILES
    if not is_normal or (path.startswith(f"{TEMPLATES}/") and not is_template(path)):
        raise invalid(
            message(
                "revision.bad_file_id",
                '"{file}" can\'t be a file of a meeting. Give a path such as drafts/loan.docx or '
                "templates/default/settings.yaml.",
                file=path,
            )
        )


def _no_revision(number: int) -> Rejection:
    return not_found(
        message("revision.not_found", "This meeting has no revision {number}.", number=number)
    )
