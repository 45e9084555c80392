"""Checks GOST signatures with OpenSSL's gost engine: pyHanko has none of their algorithms."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from asn1crypto import pem, x509

from minutary.signing.cms import Signer

_DIGESTS = {
    "1.2.643.2.2.9": "md_gost94",
    "1.2.643.7.1.1.2.2": "md_gost12_256",
    "1.2.643.7.1.1.2.3": "md_gost12_512",
}


@dataclass(frozen=True)
class Gost:
    program: str

    @classmethod
    def find(cls, command: str, algorithm: str) -> Self | None:
        """Returns None if OpenSSL is missing, or can't make this digest."""
        program = shutil.which(command)
        if program and algorithm in _DIGESTS and cls(program).digest(algorithm, b""):
            return cls(program)
        return None

    def digest(self, algorithm: str, content: bytes) -> bytes:
        return self._run("dgst", f"-{_DIGESTS[algorithm]}", "-binary", content=content).stdout

    def verifies(
        self, signer: Signer, content: bytes, authorities: Sequence[x509.Certificate] = ()
    ) -> bool:
        """Whether the signature is over `content`, and leads to one of any `authorities`."""
        with TemporaryDirectory(prefix="minutary-gost-") as scratch:
            document, roots = Path(scratch, "document"), Path(scratch, "roots.pem")
            document.write_bytes(content)
            roots.write_bytes(b"".join(pem.armor("CERTIFICATE", c.dump()) for c in authorities))
            chain = "-CAfile", str(roots), "-no-CApath", "-no-CAstore", "-partial_chain"
            trust = (*chain, "-purpose", "any") if authorities else ("-noverify",)
            files = "-binary", "-inform", "DER", "-content", str(document), "-out", os.devnull
            return self._run("cms", "-verify", *files, *trust, content=signer.der).returncode == 0

    def _run(self, tool: str, *options: str, content: bytes) -> subprocess.CompletedProcess[bytes]:
        command = [self.program, tool, "-engine", "gost", *options]
        return subprocess.run(command, input=content, capture_output=True, check=False)
