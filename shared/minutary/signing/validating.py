"""Checks one signer: the signature over the bytes, then the certificate behind it."""

import asyncio
import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from asn1crypto import x509
from cryptography.exceptions import UnsupportedAlgorithm
from pyhanko.sign.ades.report import AdESIndeterminate
from pyhanko.sign.validation import generic_cms
from pyhanko.sign.validation.settings import KeyUsageConstraints
from pyhanko.sign.validation.status import TimestampSignatureStatus
from pyhanko_certvalidator import ValidationContext

from minutary.locales.messages import message
from minutary.runtime import clock
from minutary.signature import SignatureStatus
from minutary.signing import findings
from minutary.signing.cms import Signer
from minutary.signing.findings import Finding
from minutary.signing.gost import Gost
from minutary.signing.refusals import refused
from minutary.signing.settings import SignatureSettings

_FOR_SIGNING = {"digital_signature", "non_repudiation"}
_OF_MACHINES = {"server_auth", "code_signing", "time_stamping", "ocsp_signing"}
_REASONS: dict[object, Finding] = {
    AdESIndeterminate.OUT_OF_BOUNDS_NO_POE: findings.OUT_OF_DATE,
    AdESIndeterminate.CRYPTO_CONSTRAINTS_FAILURE: findings.WEAK,
    AdESIndeterminate.CRYPTO_CONSTRAINTS_FAILURE_NO_POE: findings.WEAK,
    AdESIndeterminate.REVOKED_NO_POE: findings.REVOKED,
    AdESIndeterminate.REVOKED_CA_NO_POE: findings.REVOKED,
}


@dataclass(frozen=True)
class Validation:
    signer: Signer
    authorities: Sequence[x509.Certificate]
    settings: SignatureSettings

    @cached_property
    def _gost(self) -> Gost | None:
        command, signer = self.settings.openssl_command, self.signer
        return Gost.find(command, signer.algorithm) if signer.is_gost else None

    @property
    def obstacle(self) -> Finding | None:
        """Why not even the digest can be worked out, if it can't."""
        if self.signer.is_gost:
            return None if self._gost else findings.NO_GOST_ENGINE
        is_known = self.signer.algorithm in hashlib.algorithms_guaranteed
        return None if is_known else findings.UNKNOWN_ALGORITHM

    def is_over(self, content: bytes) -> bool:
        """Whether the signature says that it is over these bytes."""
        stated = self.signer.digest
        return self._digest(content) == stated if stated else self._is_intact(content)

    def judge(self, content: bytes) -> Finding:
        """Raises `Refusal` if the signature was not made with its certificate's key."""
        try:
            is_intact = self._is_intact(content)
        except (NotImplementedError, UnsupportedAlgorithm):
            return findings.UNKNOWN_ALGORITHM
        if not is_intact:
            text = message(
                "signature.broken",
                "The signature of {signer} is damaged: it doesn't fit its own certificate.",
                signer=self.signer.name,
            )
            raise refused(text)
        if not self.authorities:
            return findings.NO_AUTHORITIES
        if not _is_for_signing(self.signer.certificate):
            return findings.NOT_FOR_SIGNING
        if self._gost:
            return self._judge_gost(self._gost, content)
        return asyncio.run(self._judge_certificate(self._digest(content)))

    def _digest(self, content: bytes) -> bytes:
        if self._gost:
            return self._gost.digest(self.signer.algorithm, content)
        return hashlib.new(self.signer.algorithm, content).digest()

    def _is_intact(self, content: bytes) -> bool:
        if self._gost:
            return self._gost.verifies(self.signer, content)
        info, certificate = self.signer.info, self.signer.certificate
        digest = self._digest(content)
        return all(generic_cms.validate_sig_integrity(info, certificate, "data", digest))

    def _judge_gost(self, gost: Gost, content: bytes) -> Finding:
        if not self._is_in_date(None):
            return findings.OUT_OF_DATE
        if not gost.verifies(self.signer, content, self.authorities):
            return findings.UNKNOWN_AUTHORITY
        if self.settings.signature_fetch_revocation:
            return findings.REVOCATION_UNKNOWN
        return Finding(SignatureStatus.VALID)

    async def _judge_certificate(self, digest: bytes) -> Finding:
        """Judges it as of its timestamp, or of now."""
        timestamp = await self._trusted_timestamp()
        found = Finding(SignatureStatus.VALID)
        if not self._is_in_date(timestamp):
            found = findings.OUT_OF_DATE
        elif fault := await self._fault(digest, self._context(moment=timestamp)):
            found = _REASONS.get(fault, findings.UNKNOWN_AUTHORITY)
        elif self.settings.signature_fetch_revocation:
            # Only now, so that the addresses asked are ones that a trusted authority has signed.
            online = self._context(allow_fetching=True, revocation_mode="require")
            fault = await self._fault(digest, online)
            if not fault:
                found = replace(found, revocation_checked=True)
            else:
                is_revoked = _REASONS.get(fault) is findings.REVOKED
                found = findings.REVOKED if is_revoked else findings.REVOCATION_UNKNOWN
        return replace(found, timestamp=timestamp)

    async def _fault(self, digest: bytes, context: ValidationContext) -> object:
        status = await generic_cms.cms_basic_validation(
            self.signer.signed_data, digest, context, key_usage_settings=KeyUsageConstraints()
        )
        return status["trust_problem_indic"]

    async def _trusted_timestamp(self) -> datetime | None:
        info = self.signer.info
        # A token that can't be checked proves nothing, and takes nothing from the signature.
        with suppress(ValueError, NotImplementedError, UnsupportedAlgorithm):
            for token in generic_cms.extract_tst_data_iter(info, signed=False):
                imprint = generic_cms.message_imprint_checker(info)
                found = await generic_cms.validate_tst_signed_data(token, self._context(), imprint)
                if (status := TimestampSignatureStatus(**found)).trusted:
                    return status.timestamp
        return None

    def _is_in_date(self, timestamp: datetime | None) -> bool:
        certificate, moment = self.signer.certificate, timestamp or clock.now()
        return bool(certificate.not_valid_before <= moment <= certificate.not_valid_after)

    def _context(self, **options: Any) -> ValidationContext:
        return ValidationContext(trust_roots=self.authorities, **options)


def _is_for_signing(certificate: x509.Certificate) -> bool:
    """Authorities name the purpose of signing in many ways, so only other purposes are known."""
    usage, extended = certificate.key_usage_value, certificate.extended_key_usage_value
    purposes = set(extended.native if extended else ()) - {"client_auth"}
    if purposes and purposes <= _OF_MACHINES:
        return False
    return usage is None or bool(usage.native & _FOR_SIGNING)
