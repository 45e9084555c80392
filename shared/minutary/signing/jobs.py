"""The functions that services run in the worker pool. Only workers import pyHanko."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from minutary.signature import Signature
from minutary.signing.settings import SignatureSettings


@dataclass(frozen=True)
class SigningKey:
    """A PKCS#12 file, and its password."""

    file: Path
    password: str = field(repr=False)


def find_signed(uploads: Sequence[Path], hashes: Mapping[str, str]) -> list[list[str]]:
    """For each upload, the names of the documents that it may sign."""
    from minutary.signing import checking

    return [checking.candidates(upload.read_bytes(), hashes) for upload in uploads]


def check_signatures(
    uploads: Mapping[Path, Mapping[str, Path]], settings: SignatureSettings
) -> list[list[Signature]]:
    """Checks each upload against the documents that it may sign."""
    from minutary.signing import checking

    return [checking.check(path.read_bytes(), signed, settings) for path, signed in uploads.items()]


def sign_pdfs(
    documents: Sequence[Sequence[Path]], key: SigningKey, folder: Path, settings: SignatureSettings
) -> list[Path]:
    from minutary.signing import signer

    return signer.sign_pdfs(documents, key.file, key.password, folder, settings)
