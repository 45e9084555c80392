"""Writes the output folder, replacing only files that Minutary wrote and nobody edited."""

import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self
from uuid import UUID

from filelock import FileLock, Timeout

from minutary.errors import ErrorCode, Problem, Refusal
from minutary.locales.messages import message
from minutary.meeting import Meeting
from minutary.record import (
    PROTOCOL,
    PUBLIC_EDITION,
    RECORD,
    ProtocolRecord,
    Version,
    attachments_folder,
    extract_name,
    pdf_name,
)
from minutary.signature import SIGNATURES
from minutary.stored_file import StoredFile, digest_of_file
from minutary_cli.generating.manifest import Manifest, edits_refusal
from minutary_cli.generating.warning import warn
from minutary_cli.terminal import say

Documents = Mapping[str, Path]
"""Where each document can be read, by its name in the folder, such as `extracts/3.docx`."""

STATE = ".minutary"
MANIFEST = "output.json"
STAGING = ".minutary-new"
"""Where documents are written before they are renamed into place. It is not inside `STATE`: that is
its owner's alone, and on Windows a renamed file keeps the rights of the folder it was made in."""


class OutputFolder:
    def __init__(self, root: Path, force: bool) -> None:
        self.root, self.state, self._force = root, root / STATE, force
        self.scratch, self.store_folder = self.state / "scratch", self.state / "files"
        self._staging = root / STAGING
        self._manifest_file = self.state / MANIFEST
        self.manifest = Manifest.read(self._manifest_file)

    @classmethod
    @contextmanager
    def locked(cls, root: Path, force: bool = False) -> Iterator[Self]:
        (root / STATE).mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(root / STATE / "lock")
        try:
            held = lock.acquire(timeout=0)
        except Timeout:
            text = message(
                "output.waiting", "Waiting for another run that is writing to {folder}", folder=root
            )
            say(text, err=True)
            held = lock.acquire()
        with held:
            output = cls(root, force)
            output._clean_up()
            output.scratch.mkdir()
            try:
                yield output
            finally:
                output._clean_up()

    def check_writable(self, meeting: Meeting, source: Path, server: str | None) -> None:
        """Refuses early if the meeting can't be written here, and otherwise records it."""
        manifest, meeting_id = self.manifest, meeting.agenda_id
        self._refuse_to_replace_sources(meeting, source if source.is_dir() else source.parent)
        if manifest.protocol_id and manifest.meeting_id != meeting_id:
            text = message(
                "output.other_meeting",
                "{folder} holds another meeting's protocol. Choose another folder or, if only "
                "the committee, number or date was corrected, add `id: {meeting_id}` "
                "to the meeting file.",
                folder=self.root,
                meeting_id=manifest.meeting_id,
            )
            raise Refusal(ErrorCode.CONFLICT, text)
        if manifest.protocol_id and manifest.server != server:
            raise Refusal(ErrorCode.CONFLICT, _generated_elsewhere(self.root, manifest.server))
        self._refuse_to_replace_edits(
            {name: _hash(self.root / name) for name in manifest.written}, {}
        )
        if (manifest.meeting_id, manifest.server) != (meeting_id, server):
            self.update_manifest(meeting_id=meeting_id, server=server, server_agenda_id=None)

    def write(
        self, record: ProtocolRecord, documents: Documents, pdfs: Documents
    ) -> ProtocolRecord:
        """Returns the record as written. `pdfs` go by their Word files' names."""
        sources = {**documents, **{pdf_name(name): path for name, path in pdfs.items()}}
        wanted = {name: digest_of_file(path) for name, path in sources.items()}
        names = {*self.manifest.written, *wanted, RECORD}
        found = {name: _hash(self.root / name) for name in names}
        for name, path in self._current_pdfs(documents, wanted, found).items():
            sources.setdefault(name, path)
            wanted.setdefault(name, found[name])
        record = record.holding(wanted)
        sources[RECORD] = _record_file(self.scratch, record)
        wanted[RECORD] = _hash(sources[RECORD])
        self._replace(sources, wanted, found, record.protocol_id)
        return record

    def in_store(self, files: Mapping[str, StoredFile]) -> Documents:
        """Where the folder's own store has these files."""
        return {name: self.store_folder / file.key for name, file in files.items()}

    def rewrite_record(self, record: ProtocolRecord) -> None:
        file, written = _record_file(self._staging_folder(), record), self.manifest.written
        self.update_manifest(written=written | {RECORD: (*written.get(RECORD, ()), _hash(file))})
        file.replace(self.root / RECORD)
        self.update_manifest(written=written | {RECORD: (_hash(self.root / RECORD),)})

    def has_version(self, version: int) -> bool:
        return self.folder_of(version).exists()

    def folder_of(self, version: int) -> Path:
        """Returns the folder that keeps a version once it is no longer the current one."""
        return self.root / "versions" / str(version)

    def is_unedited(self, name: str) -> bool:
        digest = _hash(self.root / name)
        return bool(digest) and self.manifest.written.get(name) == (digest,)

    def needs_copy(self, version: Version) -> bool:
        """Whether to keep a version that is not current. It may have been signed since its copy."""
        was_shown = version.protocol_id == self.manifest.protocol_id
        is_signed = any(name.startswith(SIGNATURES) for name in self.manifest.written)
        return not self.has_version(version.version) or (was_shown and is_signed)

    def keep_version(self, record: ProtocolRecord, documents: Documents) -> None:
        """Copies a version into its folder. If that is there, it gains what it lacks."""
        staged = self._staging_folder() / f"version-{record.version}"
        (staged / "extracts").mkdir(parents=True)
        for name, path in documents.items():
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, staged / name)
        _record_file(staged, record.holding({name: _hash(staged / name) for name in documents}))
        folder = self.folder_of(record.version)
        if not folder.exists():
            _move(staged, folder)
            return
        for name in (*(name for name in documents if not (folder / name).exists()), RECORD):
            _move(staged / name, folder / name)

    def edited(self) -> list[str]:
        return self._edited({name: _hash(self.root / name) for name in self.manifest.written}, {})

    def update_manifest(self, **changes: object) -> None:
        self.manifest = self.manifest.model_copy(update=changes)
        self.manifest.write(self._manifest_file)

    def _staging_folder(self) -> Path:
        self._staging.mkdir(exist_ok=True)
        return self._staging

    def _clean_up(self) -> None:
        for folder in (self.scratch, self._staging):
            shutil.rmtree(folder, ignore_errors=True)

    def _current_pdfs(
        self, documents: Iterable[str], wanted: Mapping[str, str], found: Mapping[str, str]
    ) -> dict[str, Path]:
        """Returns the PDFs that are unedited and whose Word files have not changed."""
        written = self.manifest.written
        unchanged = (pdf_name(name) for name in documents if written.get(name) == (wanted[name],))
        return {pdf: self.root / pdf for pdf in unchanged if written.get(pdf) == (found.get(pdf),)}

    def _replace(
        self, sources: Documents, wanted: dict[str, str], found: dict[str, str], protocol_id: UUID
    ) -> None:
        self._refuse_to_replace_edits(found, wanted)
        # All is copied before anything is replaced, so that a full disk changes nothing.
        changed = [name for name in sources if found[name] != wanted[name]]
        staging = self._staging_folder()
        staged = {name: staging / f"new-{place}" for place, name in enumerate(changed)}
        for name, path in staged.items():
            shutil.copyfile(sources[name], path)
        before = self.manifest.written
        old_or_new = {name: (*before.get(name, ("",)), wanted[name]) for name in changed}
        self.update_manifest(written=before | old_or_new, protocol_id=protocol_id)
        for name in before:
            if name.startswith(SIGNATURES) and found[name] != wanted.get(name):
                self._set_aside_if_only_copy(name, found[name])
        for name in before.keys() - wanted.keys():
            (self.root / name).unlink(missing_ok=True)
            for folder in Path(name).parents[:-1]:
                with suppress(OSError):  # It has other files.
                    (self.root / folder).rmdir()
        (self.root / "extracts").mkdir(exist_ok=True)
        for name, path in staged.items():
            _move(path, self.root / name)
        self.update_manifest(written={name: (digest,) for name, digest in wanted.items()})

    def _set_aside_if_only_copy(self, name: str, digest: str) -> None:
        """Saves a signature that the store no longer knows of, as after a restore from backup."""
        versions = self.root / "versions"
        if digest and all(_hash(folder / name) != digest for folder in versions.glob("*/")):
            target = versions / f"set-aside-{digest[:8]}" / name
            _move(self.root / name, target)
            text = message(
                "output.signature_set_aside",
                "{name} is not among this version's stored signatures. It was moved to {file}.",
                name=name,
                file=target,
            )
            warn(Problem(code=ErrorCode.CONFLICT, message=text))

    def _refuse_to_replace_sources(self, meeting: Meeting, folder: Path) -> None:
        """Not even --force may overwrite a draft. Case is ignored, as on Windows and macOS."""
        extracts = (extract_name(each.number) for each in meeting.questions)
        attached = (
            attachments_folder(each.number) for each in meeting.questions if each.attachments
        )
        names = {PROTOCOL, PUBLIC_EDITION, *extracts, *attached, *self.manifest.written}
        root = self.root.resolve()
        taken = {str(root / name).casefold() for name in names}
        for file_id in meeting.file_ids:
            source = (folder / file_id).resolve()
            if {str(source).casefold(), str(source.parent).casefold()} & taken:
                text = message(
                    "output.would_replace_source",
                    "A document would replace the meeting's {file}. Choose another --out.",
                    file=file_id,
                )
                raise Refusal(ErrorCode.CONFLICT, text)

    def _refuse_to_replace_edits(self, found: Mapping[str, str], wanted: Mapping[str, str]) -> None:
        if not self._force and (edited := self._edited(found, wanted)):
            raise edits_refusal(self.root, edited)

    def _edited(self, found: Mapping[str, str], wanted: Mapping[str, str]) -> list[str]:
        written = self.manifest.written
        return sorted(
            name
            for name, digest in found.items()
            if digest not in ("", wanted.get(name), *written.get(name, ()))
        )


def written_in(root: Path) -> dict[str, str]:
    """The hash of each file that Minutary wrote into `root`. Empty if it is no output folder."""
    written = Manifest.read(root / STATE / MANIFEST).written if root.is_dir() else {}
    return {name: hashes[-1] for name, hashes in written.items()}


def warn_of_lost(version: int, names: Iterable[str]) -> None:
    text = message(
        "output.version_incomplete",
        "The copy of version {version} lacks these files, which are lost: {files}.",
        version=version,
        files=list(names),
    )
    warn(Problem(code=ErrorCode.SOURCE_NOT_FOUND, message=text))


def _generated_elsewhere(folder: Path, server: str | None) -> str:
    if server:
        return message(
            "output.made_on_server",
            "{folder} was generated with --server {server}. "
            "Go on that way, or choose another folder.",
            folder=folder,
            server=server,
        )
    return message(
        "output.made_locally",
        "{folder} was generated without --server. Go on that way, or choose another folder.",
        folder=folder,
    )


def _record_file(folder: Path, record: ProtocolRecord) -> Path:
    (folder / RECORD).write_bytes(record.model_dump_json(indent=2).encode() + b"\n")
    return folder / RECORD


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)


def _hash(path: Path) -> str:
    """Returns the file's digest, or an empty string if there is no file."""
    try:
        return digest_of_file(path)
    except FileNotFoundError:
        return ""
