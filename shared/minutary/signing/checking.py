"""Checks a signed PDF or a detached signature against the stored documents."""

from collections.abc import Callable, Iterable, Mapping
from datetime import MAXYEAR, MINYEAR, UTC, datetime
from functools import partial
from pathlib import Path

from minutary.errors import ErrorCode, Problem
from minutary.locales.messages import message
from minutary.signature import SIGNATURES, Signature, SignatureFormat
from minutary.signing import pades
from minutary.signing.authorities import read_authorities
from minutary.signing.cms import Signer, describe, read_signers, short_name
from minutary.signing.findings import Finding
from minutary.signing.refusals import parsing, refused, too_large
from minutary.signing.settings import SignatureSettings
from minutary.signing.validating import Validation

Validate = Callable[[Signer], Validation]


def candidates(content: bytes, hashes: Mapping[str, str]) -> list[str]:
    """The names of the documents that the file may sign, as far as their SHA-256 can tell."""
    if pades.is_pdf(content):
        names = {sha256: name for name, sha256 in hashes.items() if not name.startswith(SIGNATURES)}
        return [names[each] for each in pades.hashes_of_revisions(content) if each in names][:1]
    with parsing():
        signers = read_signers(content)
        stated = {s.digest.hex() if s.digest and s.algorithm == "sha256" else None for s in signers}
    return [name for name, sha256 in hashes.items() if None in stated or sha256 in stated]


def check(
    content: bytes, documents: Mapping[str, Path], settings: SignatureSettings
) -> list[Signature]:
    """Returns the file's signatures. Raises `Refusal` unless each is over one of its candidates."""
    authorities = read_authorities(settings.signature_authorities)
    validate = partial(Validation, authorities=authorities, settings=settings)
    if pades.is_pdf(content):
        return _check_pdf(content, documents, validate, settings.max_signature_bytes)
    if len(content) > settings.max_signature_bytes:
        raise too_large(settings.max_signature_bytes)
    with parsing():
        return [_check_detached(validate(each), documents) for each in read_signers(content)]


def _check_pdf(
    content: bytes, documents: Mapping[str, Path], validate: Validate, limit: int
) -> list[Signature]:
    name, stored = next(((n, path.read_bytes()) for n, path in documents.items()), ("", b""))
    if not stored or not content.startswith(stored):
        text = message(
            "signature.other_pdf",
            "This is not a PDF of this version with signatures added: it is another file, or it "
            "was changed or saved anew. Sign the PDF just as Minutary gives it.",
        )
        raise refused(text)
    if len(content) - len(stored) > limit:
        raise too_large(limit)
    with parsing():
        found = pades.added_signatures(stored, content)
        return [_check_embedded(validate(each.signer), each, name) for each in found]


def _check_embedded(validation: Validation, found: pades.PdfSignature, name: str) -> Signature:
    if not validation.obstacle and not validation.is_over(found.content):
        text = message(
            "signature.pdf_altered",
            "The PDF was changed or damaged after {signer} signed it.",
            signer=found.signer.name,
        )
        raise refused(text)
    notes = (
        message(
            "signature.stamp_over_text",
            "Its stamp lies over text on page {page}. Compare that place with {document}.",
            page=page,
            document=name,
        )
        for page in found.pages_covered
    )
    finding = validation.obstacle or validation.judge(found.content)
    return _signature(found.signer, SignatureFormat.PADES, name, finding, found.claimed_time, notes)


def _check_detached(validation: Validation, documents: Mapping[str, Path]) -> Signature:
    signer, form = validation.signer, SignatureFormat.CMS
    if obstacle := validation.obstacle:
        return _signature(signer, form, None, obstacle, signer.claimed_time)
    for name, path in documents.items():
        if validation.is_over(content := path.read_bytes()):
            return _signature(signer, form, name, validation.judge(content), signer.claimed_time)
    text = message(
        "signature.other_bytes",
        "The signature of {signer} is over other bytes than any Word file or PDF of this version. "
        "Sign the file just as Minutary gives it, without saving it anew.",
        signer=signer.name,
    )
    raise refused(text)


def _signature(
    signer: Signer,
    form: SignatureFormat,
    document: str | None,
    finding: Finding,
    claimed_time: datetime | None,
    notes: Iterable[str] = (),
) -> Signature:
    certificate, texts = signer.certificate, filter(None, (finding.reason, *notes))
    return Signature(
        id=signer.id,
        document=document,
        format=form,
        signer=signer.name,
        subject=describe(certificate.subject),
        issuer=short_name(certificate.issuer),
        certificate_sha256=certificate.sha256.hex(),
        signed_at=_in_utc(finding.timestamp or claimed_time),
        timestamped=finding.timestamp is not None,
        status=finding.status,
        revocation_checked=finding.revocation_checked,
        notes=tuple(Problem(code=ErrorCode.SIGNATURE_NOTE, message=text) for text in texts),
    )


def _in_utc(time: datetime | None) -> datetime | None:
    """A PDF has its signer's local time. With no offset, that names no moment."""
    if time is None or time.tzinfo is None or time.year in (MINYEAR, MAXYEAR):
        return None
    return time.astimezone(UTC)
