"""What checking one signer can find, short of a reason to refuse the signature."""

from dataclasses import dataclass
from datetime import datetime

from minutary.locales.messages import message
from minutary.signature import SignatureStatus


@dataclass(frozen=True)
class Finding:
    status: SignatureStatus
    reason: str | None = None
    timestamp: datetime | None = None
    revocation_checked: bool = False


def _unchecked(reason: str) -> Finding:
    return Finding(SignatureStatus.UNCHECKED, reason)


def _untrusted(reason: str) -> Finding:
    return Finding(SignatureStatus.UNTRUSTED, reason)


NO_AUTHORITIES = _unchecked(
    message(
        "signature.no_authorities",
        "It fits the document, but who made it was not checked: no trusted authorities are given.",
    )
)
NO_GOST_ENGINE = _unchecked(
    message(
        "signature.no_gost_engine",
        "Nothing of it was checked: a GOST signature needs OpenSSL with its gost engine.",
    )
)
UNKNOWN_ALGORITHM = _unchecked(
    message(
        "signature.unknown_algorithm",
        "It was not checked: it uses an algorithm that Minutary doesn't know.",
    )
)
REVOCATION_UNKNOWN = _unchecked(
    message(
        "signature.revocation_unknown",
        "It fits the document, but whether its certificate is revoked could not be learned.",
    )
)
UNKNOWN_AUTHORITY = _untrusted(
    message(
        "signature.unknown_authority",
        "No valid chain leads from its certificate to a trusted authority.",
    )
)
OUT_OF_DATE = _untrusted(
    message(
        "signature.out_of_date",
        "Its certificate has expired or is not yet valid, and no trusted timestamp shows that it "
        "was valid when it was used.",
    )
)
NOT_FOR_SIGNING = _untrusted(
    message("signature.not_for_signing", "Its certificate was not issued for signing documents.")
)
WEAK = _untrusted(
    message("signature.weak", "It relies on an algorithm or a key that is too weak, such as SHA-1.")
)
REVOKED = Finding(
    SignatureStatus.UNTRUSTED,
    message("signature.revoked", "Its certificate, or its authority's, is revoked."),
    revocation_checked=True,
)
