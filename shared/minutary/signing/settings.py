"""The settings of electronic signatures."""

from pathlib import Path

from pydantic import HttpUrl, PositiveInt, SecretStr

from minutary.limits import MB
from minutary.runtime.settings import Settings


class SignatureSettings(Settings):
    """Signatures"""

    signature_authorities: Path | None = None
    """A PEM file of the certificates of the authorities that you trust, those of timestamps
    included. Without it, every signature is `unchecked`."""
    signature_fetch_revocation: bool = False
    """Ask the addresses in a signer's certificates whether they are revoked. Without this,
    checking a signature fetches nothing."""
    max_signature_bytes: PositiveInt = 10 * MB
    """Size of a detached signature, or of what signing has added to a PDF."""
    timestamp_url: HttpUrl | None = None
    """An RFC 3161 server that timestamps the signatures that Minutary makes."""
    seal_certificate: Path | None = None
    """The organisation's seal, as a PKCS#12 file. Without it, the gateway seals nothing."""
    seal_password: SecretStr | None = None
    """That file's password."""
    certificate_password: SecretStr | None = None
    """The password for `minutary sign --certificate`, which asks for it if this is not set."""
    openssl_command: str = "openssl"
    """OpenSSL's program, by name or path. With its `gost` engine, it checks GOST signatures."""
