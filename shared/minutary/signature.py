"""An electronic signature on one of a version's documents, and what checking it found."""

from datetime import datetime
from enum import StrEnum

from minutary.errors import Problem
from minutary.serialization.base_model import Model

SIGNATURES = "signatures/"
"""How the names of signature files begin, in a folder or an archive."""


class SignatureFormat(StrEnum):
    PADES = "pades"
    CMS = "cms"


class SignatureStatus(StrEnum):
    VALID = "valid"
    UNTRUSTED = "untrusted"
    UNCHECKED = "unchecked"


class Signature(Model):
    """One signer's signature. Unless it is `valid`, the names in it are only what it claims."""

    id: str
    """The same in every file that holds this signature."""
    document: str | None
    """What is signed, such as `extracts/3.pdf`. Null if that could not be checked."""
    file: str = ""
    """The signed PDF or the detached signature, by its name in a folder or an archive."""
    format: SignatureFormat
    signer: str
    subject: str
    issuer: str
    certificate_sha256: str
    signed_at: datetime | None
    """By the signer's own clock, unless it is `timestamped`."""
    timestamped: bool = False
    """`signedAt` comes from a timestamp by one of the trusted authorities."""
    status: SignatureStatus
    """`valid`: it fits the stored bytes, and a trusted authority stands behind its certificate.
    `untrusted`: it fits, and none does. `unchecked`: one of the two could not be checked."""
    revocation_checked: bool = False
    notes: tuple[Problem, ...] = ()
    """Why it is not valid, and anything else that a reader should know."""


class Signatures(Model):
    items: tuple[Signature, ...]
