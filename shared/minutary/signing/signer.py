"""Signs PDFs as PAdES. The signature is appended, and has no stamp, so the pages don't change."""

from collections.abc import Sequence
from pathlib import Path
from secrets import token_hex
from typing import Any

from aiohttp import ClientError
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign.fields import MDPPerm, SigSeedSubFilter
from pyhanko.sign.signers.pdf_cms import SimpleSigner
from pyhanko.sign.signers.pdf_signer import PdfSignatureMetadata, PdfSigner
from pyhanko.sign.timestamps import HTTPTimeStamper, TimestampRequestError

from minutary.errors import ErrorCode, LinkDown, Refusal
from minutary.locales.messages import message
from minutary.runtime import clock
from minutary.signing.pages import read_pdf, stamps_of
from minutary.signing.settings import SignatureSettings

TIMESTAMP_SECONDS = 20


def sign_pdfs(
    documents: Sequence[Sequence[Path]],
    key_file: Path,
    password: str,
    folder: Path,
    settings: SignatureSettings,
) -> list[Path]:
    """Signs each document that this certificate hasn't signed, and returns the new files.

    A document is given as its PDF and then its signed copies. The last that allows it is signed.
    """
    key, url, signed = _open_key(key_file, password), settings.timestamp_url, []
    timestamper = HTTPTimeStamper(str(url), timeout=TIMESTAMP_SECONDS) if url else None
    for copies in documents:
        pdfs = {path: read_pdf(path.read_bytes()) for path in copies}
        found = (each for pdf in pdfs.values() for each in pdf.embedded_regular_signatures)
        if any(each.signer_cert.sha256 == key.signing_cert.sha256 for each in found):
            continue
        *_, source = (path for path, pdf in pdfs.items() if _may_be_added_to(pdf))
        name = f"Signature-{token_hex(8)}"
        details = PdfSignatureMetadata(field_name=name, subfilter=SigSeedSubFilter.PADES)
        signed.append(folder / f"{name}.pdf")
        _sign(PdfSigner(details, key, timestamper=timestamper), source, signed[-1])
    return signed


def _may_be_added_to(pdf: PdfFileReader) -> bool:
    """Not if it has a stamp: that may say anything, and this signer has not seen it."""
    if any(each.docmdp_level is MDPPerm.NO_CHANGES for each in pdf.embedded_regular_signatures):
        return False
    return not any(stamp.area and stamp.signature for stamp in stamps_of(pdf))


def _sign(signer: PdfSigner, source: Path, target: Path) -> None:
    try:
        with source.open("rb") as pdf, target.open("w+b") as out:
            signer.sign_pdf(IncrementalPdfFileWriter(pdf, strict=False), output=out)
    except (TimestampRequestError, ClientError, TimeoutError):
        text = message(
            "signature.no_timestamp",
            "The timestamp server (MINUTARY_TIMESTAMP_URL) gave no timestamp, so the signature was "
            "not made.",
        )
        raise LinkDown(text) from None


def _open_key(file: Path, password: str) -> Any:
    """Returns a `SimpleSigner` that has its certificate."""
    load: Any = SimpleSigner.load_pkcs12
    key = load(file, passphrase=password.encode() or None)
    if key is None:
        text = message(
            "signature.key_unreadable",
            "{file} can't be opened: the password is wrong, or it is not a PKCS#12 file with a "
            "certificate and its RSA or elliptic-curve key.",
            file=file.name,
        )
        raise Refusal(ErrorCode.SOURCE_UNREADABLE, text)
    since, until = key.signing_cert.not_valid_before, key.signing_cert.not_valid_after
    if not since <= clock.now() <= until:
        text = message(
            "signature.key_out_of_date",
            "The certificate in {file} is valid only from {since} to {until}.",
            file=file.name,
            since=since.date(),
            until=until.date(),
        )
        raise Refusal(ErrorCode.SIGNATURE_REFUSED, text)
    return key
