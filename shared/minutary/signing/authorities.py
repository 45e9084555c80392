"""Reads the certificates of the trusted authorities."""

from pathlib import Path

from asn1crypto import pem, x509

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message


def read_authorities(file: Path | None) -> list[x509.Certificate]:
    """Reads a PEM file of any number of them, or one in DER."""
    if file is None:
        return []
    try:
        content = file.read_bytes()
        blocks = pem.unarmor(content, multiple=True) if pem.detect(content) else None
        found = [der for kind, _, der in blocks if kind == "CERTIFICATE"] if blocks else [content]
        certificates = [x509.Certificate.load(der, strict=True) for der in found]
        if certificates and all(each.subject.native for each in certificates):
            return certificates
    except (OSError, ValueError, TypeError):
        pass
    text = message(
        "signature.authorities_unreadable",
        "{file} can't be read as a PEM file of the trusted authorities' certificates.",
        file=file,
    )
    raise Refusal(ErrorCode.SOURCE_UNREADABLE, text)
