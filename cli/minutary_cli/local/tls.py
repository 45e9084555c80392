"""A local server's TLS certificate and key."""

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Tls:
    """PEM: the server's certificate, followed by any intermediates, and its unencrypted key."""

    certificate: bytes
    key: bytes

    def bundle(self) -> bytes:
        """Returns the key and the certificate as one PEM file. Kafka reads only PKCS #8 keys."""
        from cryptography.hazmat.primitives import serialization as pem

        key = pem.load_pem_private_key(self.key, password=None)
        pkcs8 = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
        return pkcs8 + self.certificate


def write_private(path: Path, content: bytes) -> None:
    path.unlink(missing_ok=True)
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(content)
