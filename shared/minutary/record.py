"""The stored data of a protocol's version: its questions, files, fingerprints and warnings."""

from collections.abc import Container, Iterable, Mapping
from datetime import datetime
from typing import Self
from uuid import UUID

from pydantic import Field

from minutary.errors import Problem
from minutary.meeting import Correction, MotionKind, Outcome, Rules, Tally, Weights, file_name
from minutary.meeting.corrections import Heading, RecordedCorrection, StoredCorrection
from minutary.serialization.base_model import Model, optional
from minutary.signature import Signature
from minutary.stored_file import StoredFile

PROTOCOL = "protocol.docx"
RECORD = "protocol.json"
PUBLIC_EDITION = "protocol-public.docx"


def extract_name(number: str) -> str:
    """The name of a question's extract in a folder or an archive."""
    return f"extracts/{file_name(number)}.docx"


def attachments_folder(number: str) -> str:
    return f"attachments/{file_name(number)}"


def pdf_name(word_name: str) -> str:
    return word_name.removesuffix(".docx") + ".pdf"


class RecordedMotion(Model):
    kind: MotionKind
    title: str | None = optional()
    outcome: Outcome
    votes: Tally | None
    weights: Weights | None = optional()


class RecordedElection(Model):
    elected: tuple[str, ...]
    tied: tuple[str, ...]
    """Those who tied across the last seat. None of them is elected."""
    vacant: int
    """Seats that were not filled."""


class RecordedAction(Model):
    id: str
    """Its `id` in the meeting; or else one that it keeps while its text and owners stay."""
    text: str
    owners: tuple[str, ...]
    due: str | None
    """A date, such as 2026-05-01, or a deadline in words."""


class RecordedQuestion(Model):
    number: str
    title: str
    outcome: Outcome
    reused: bool
    """The extract was not made anew."""
    votes: Tally | None
    """Heads, in its own vote. Null without one, or where only weights are known."""
    weights: Weights | None = optional()
    """The same vote in weights, if the committee has them."""
    partly: bool = optional(False)
    """Some of its resolutions were adopted, and some were not."""
    motions: tuple[RecordedMotion, ...] = optional(())
    election: RecordedElection | None = optional()
    actions: tuple[RecordedAction, ...] = optional(())
    restricted: bool = optional(False)
    """It was taken in closed session, and the public edition leaves it out."""
    sha256: str | None = Field(default=None, exclude_if=lambda value: value is None)
    """Of its extract, as a Word file."""


class ProtocolRecord(Model):
    """What callers see: `protocol.json`, and the body of the protocol's route."""

    protocol_id: UUID
    agenda_id: UUID
    version: int
    external_storage_key: str
    created_at: datetime
    finalized_at: datetime | None = None
    questions: tuple[RecordedQuestion, ...]
    warnings: tuple[Problem, ...]
    corrections: tuple[RecordedCorrection, ...] = Field((), exclude_if=lambda found: not found)
    """All so far, the oldest first. Left out if there are none."""
    sha256: str | None = Field(default=None, exclude_if=lambda value: value is None)
    """Of the protocol, as a Word file."""
    files: dict[str, str] = Field(default={}, exclude_if=lambda found: not found)
    """Each file's SHA-256, by name. In a folder or an archive, of exactly the files that it has."""
    signatures: tuple[Signature, ...] = Field(default=(), exclude_if=lambda found: not found)
    """Only in a folder or an archive: the signatures among its files."""

    def holding(self, files: Mapping[str, str]) -> Self:
        """A copy that lists these files' hashes, and has each document's where that is given."""
        questions = tuple(
            each.model_copy(update={"sha256": files.get(extract_name(each.number), each.sha256)})
            for each in self.questions
        )
        hashes = {"sha256": files.get(PROTOCOL, self.sha256), "files": dict(files)}
        return self.model_copy(update={"questions": questions, **hashes})

    def with_signatures(self, signatures: Iterable[Signature]) -> Self:
        return self.model_copy(update={"signatures": tuple(signatures)})

    def with_remade(self, numbers: Container[str]) -> Self:
        """A copy in which only the questions with these numbers count as made anew."""
        questions = tuple(
            question.model_copy(update={"reused": question.number not in numbers})
            for question in self.questions
        )
        return self.model_copy(update={"questions": questions})


class Piece(Model):
    """The files made for one question: its extract, and its block for the protocol."""

    extract_key: str
    block_key: str
    warnings: tuple[Problem, ...] = ()
    extract_sha256: str = ""
    """Empty for a file that release 1.0.0 stored."""
    block_sha256: str = ""

    @property
    def extract(self) -> StoredFile:
        return StoredFile(key=self.extract_key, sha256=self.extract_sha256)

    @property
    def block(self) -> StoredFile:
        return StoredFile(key=self.block_key, sha256=self.block_sha256)

    @property
    def files(self) -> tuple[StoredFile, ...]:
        return self.extract, self.block

    def repointed(self, files: Mapping[str, StoredFile]) -> Self:
        """A copy with the key and hash that `files` gives for each old key."""
        extract, block = (files.get(file.key, file) for file in self.files)
        keys = {"extract_key": extract.key, "block_key": block.key}
        hashes = {"extract_sha256": extract.sha256, "block_sha256": block.sha256}
        return self.model_copy(update=keys | hashes)


class Part(Model):
    """What one question contributed to a protocol."""

    question_key: str
    number: str
    fingerprint: str
    """A hash of everything that shows in the extract."""
    content_fingerprint: str
    """A hash of what the secretary supplied for it, which an upgrade doesn't change."""
    extract_id: UUID | None
    """None for a PRKK question, which has no extract row."""
    piece: Piece

    @property
    def extract_name(self) -> str:
        """The extract's name in a folder or an archive."""
        return extract_name(self.number)


class Edition(Model):
    """An assembled protocol, before it is given an id and a version."""

    fingerprint: str
    content_fingerprint: str
    committee_type: str
    file_key: str
    snapshot_key: str
    kit_key: str
    correction: Correction | None
    server_rules: Rules | None = None
    questions: tuple[RecordedQuestion, ...]
    warnings: tuple[Problem, ...]
    parts: tuple[Part, ...]
    file_sha256: str = ""
    """Empty for a file that release 1.0.0 stored."""
    snapshot_sha256: str = ""
    corrections: tuple[StoredCorrection, ...] = ()
    """All so far, `correction` last."""
    extract_contents: dict[str, str] = Field(default_factory=dict)
    """By question key, a hash of what its extract shows of the meeting, its files and its own
    templates. An extract that release 1.0.0 made has no entry."""
    public_file: StoredFile | None = None
    """The public edition, if a question is restricted."""
    attachments: dict[str, StoredFile] = Field(default_factory=dict)
    """Those that are not Word files, by their names in a folder or an archive."""

    def has_correction(self, correction: Correction) -> bool:
        stated = correction.date, correction.reason
        return any((each.date, each.reason) == stated for each in self.corrections)

    @property
    def agenda(self) -> list[Heading]:
        pairs = zip(self.parts, self.questions, strict=True)
        return [Heading(part.question_key, part.number, question.title) for part, question in pairs]

    @property
    def question_contents(self) -> dict[str, str]:
        """Each question's content fingerprint, by its key."""
        return {part.question_key: part.content_fingerprint for part in self.parts}

    @property
    def file(self) -> StoredFile:
        return StoredFile(key=self.file_key, sha256=self.file_sha256)

    @property
    def snapshot(self) -> StoredFile:
        return StoredFile(key=self.snapshot_key, sha256=self.snapshot_sha256)

    @property
    def protocols(self) -> dict[str, StoredFile]:
        """The protocol and any public edition, by their names in a folder or an archive."""
        public = {PUBLIC_EDITION: self.public_file} if self.public_file else {}
        return {PROTOCOL: self.file} | public

    @property
    def documents(self) -> dict[str, StoredFile]:
        """Those, and the extracts."""
        return self.protocols | {p.extract_name: p.piece.extract for p in self.parts}

    @property
    def handed_out(self) -> dict[str, StoredFile]:
        """The files of a folder or an archive that the record has the checksums of."""
        return self.documents | self.attachments

    @property
    def files(self) -> list[StoredFile]:
        """All that is handed out, and the blocks that the protocol was merged from."""
        pieces = (file for part in self.parts for file in part.piece.files)
        return [*self.protocols.values(), *pieces, *self.attachments.values()]

    def repointed(self, files: Mapping[str, StoredFile]) -> Self:
        """A copy with the key and hash that `files` gives for each old key."""
        file, snapshot = (files.get(each.key, each) for each in (self.file, self.snapshot))
        parts = tuple(p.model_copy(update={"piece": p.piece.repointed(files)}) for p in self.parts)
        keys = {"file_key": file.key, "snapshot_key": snapshot.key}
        hashes = {"file_sha256": file.sha256, "snapshot_sha256": snapshot.sha256}
        public = self.public_file and files.get(self.public_file.key, self.public_file)
        attached = {name: files.get(each.key, each) for name, each in self.attachments.items()}
        whole = {"parts": parts, "public_file": public, "attachments": attached}
        return self.model_copy(update={**whole, **keys, **hashes})

    @property
    def keys_by_stem(self) -> dict[str, str]:
        """Each document's key, by its name in a folder or an archive, less the extension."""
        return {name.removesuffix(".docx"): file.key for name, file in self.documents.items()}


class Version(Model):
    """A line in the list of an agenda's protocols."""

    protocol_id: UUID
    agenda_id: UUID
    version: int
    committee_type: str
    created_at: datetime
    created_by: str
    finalized_at: datetime | None


class StoredProtocol(Version):
    edition: Edition

    @property
    def record(self) -> ProtocolRecord:
        return ProtocolRecord(
            protocol_id=self.protocol_id,
            agenda_id=self.agenda_id,
            version=self.version,
            external_storage_key=self.edition.file_key,
            created_at=self.created_at,
            finalized_at=self.finalized_at,
            questions=self.edition.questions,
            warnings=self.edition.warnings,
            corrections=tuple(
                RecordedCorrection.model_validate(dict(each)) for each in self.edition.corrections
            ),
        ).holding({name: f.sha256 for name, f in self.edition.handed_out.items() if f.sha256})
