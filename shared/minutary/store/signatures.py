"""Stores the signed PDFs and detached signatures of finalized versions. None is ever removed."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from uuid import UUID

import sqlalchemy as sa

from minutary.record import StoredProtocol, pdf_name
from minutary.runtime import clock
from minutary.serialization.base_model import Model
from minutary.signature import SIGNATURES, Signature, SignatureFormat
from minutary.store import kept_files, pdfs
from minutary.store.database import Transaction
from minutary.store.tables import signature_files
from minutary.stored_file import StoredFile


class SignatureFile(Model):
    name: str
    file_key: str
    file_sha256: str
    signatures: tuple[Signature, ...]

    @property
    def file(self) -> StoredFile:
        return StoredFile(key=self.file_key, sha256=self.file_sha256)


@dataclass(frozen=True)
class Proof:
    """A version's signatures, and the files that go with its Word files to show them."""

    signatures: tuple[Signature, ...] = ()
    files: dict[str, StoredFile] = field(default_factory=dict)


async def of_version(tx: Transaction, protocol_id: UUID) -> list[SignatureFile]:
    """A version's signature files, in the order that they came."""
    query = sa.select(signature_files).where(signature_files.c.protocol_id == protocol_id)
    rows = await tx.execute(query.order_by(signature_files.c.number))
    return [SignatureFile.model_validate(row) for row in rows.mappings()]


async def proof_of(tx: Transaction, protocol: StoredProtocol) -> Proof:
    """Each signature once, as in the latest file that has it; those files, and the PDFs signed."""
    found = await of_version(tx, protocol.protocol_id)
    signatures = {each.id: each for file in found for each in file.signatures}
    signed = {each.document for each in signatures.values()}
    stored = await pdfs.of_agenda(tx, protocol.agenda_id) if found else {}
    originals = {
        pdf_name(name): stored[word.sha256].file
        for name, word in protocol.edition.documents.items()
        if pdf_name(name) in signed
    }
    return Proof(tuple(signatures.values()), originals | {each.name: each.file for each in found})


async def add(
    tx: Transaction,
    protocol_id: UUID,
    checked: Iterable[tuple[StoredFile, Sequence[Signature]]],
    user: str,
) -> list[Signature]:
    """Records files, or what checking them again has found. The agenda must be locked."""
    names = {each.file_sha256: each.name for each in await of_version(tx, protocol_id)}
    added: list[Signature] = []
    for file, found in checked:
        is_new = file.sha256 not in names
        name = names.setdefault(file.sha256, _name(found[0], set(names.values())))
        named = tuple(each.model_copy(update={"file": name}) for each in found)
        row = SignatureFile(name=name, file_key=file.key, file_sha256=file.sha256, signatures=named)
        if is_new:
            values = row.model_dump(mode="json", by_alias=False)
            place = {"protocol_id": protocol_id, "number": len(names)}
            made = {"created_by": user, "created_at": clock.now()}
            await tx.execute(sa.insert(signature_files), values | place | made)
        else:
            await _update(tx, protocol_id, row)
        await kept_files.keep(tx, [file.key])
        added += named
    await _share_findings(tx, protocol_id, added)
    return added


async def _share_findings(tx: Transaction, protocol_id: UUID, found: Iterable[Signature]) -> None:
    """What was last found of a signature holds in every file that has it."""
    latest = {each.id: each for each in found}
    for row in await of_version(tx, protocol_id):
        here = {"file": row.name}
        now = tuple(latest.get(each.id, each).model_copy(update=here) for each in row.signatures)
        if now != row.signatures:
            await _update(tx, protocol_id, row.model_copy(update={"signatures": now}))


async def _update(tx: Transaction, protocol_id: UUID, row: SignatureFile) -> None:
    this = signature_files.c.protocol_id == protocol_id, signature_files.c.name == row.name
    values = row.model_dump(mode="json", by_alias=False)
    await tx.execute(sa.update(signature_files).where(*this).values(values))


def _name(signature: Signature, taken: Collection[str]) -> str:
    """As in `signatures/protocol.signed-1.pdf` and `signatures/extracts/3.docx.signed-1.sig`."""
    stem, extension = (signature.document or "unknown").removeprefix(SIGNATURES), "sig"
    if signature.format is SignatureFormat.PADES:
        stem, extension = stem.removesuffix(".pdf"), "pdf"
    names = (f"{SIGNATURES}{stem}.signed-{n}.{extension}" for n in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)
