"""Reads a CMS signature file, and splits it into its signers."""

import base64
import codecs
import hashlib
import re
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from asn1crypto import cms, parser, x509
from pyhanko.sign.general import CMSExtractionError, extract_certificate_info

from minutary.locales.messages import message
from minutary.signing.refusals import DAMAGED, refused

_ARMOUR = re.compile(r"-----[^-\r\n]*-----")
_UTF16 = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
_SEQUENCE = b"\x30"
_GOST = "1.2.643."
MAX_NAME = 500
_SEVERAL = message(
    "signature.several_files",
    "The file holds several signature files, one after another. Send each by itself.",
)


@dataclass(frozen=True)
class Signer:
    """One signer's part of a CMS file, as a detached signature of its own."""

    signed_data: cms.SignedData

    @property
    def info(self) -> cms.SignerInfo:
        return self.signed_data["signer_infos"][0]

    @cached_property
    def certificate(self) -> x509.Certificate:
        try:
            return extract_certificate_info(self.signed_data).signer_cert
        except CMSExtractionError:
            text = message(
                "signature.no_certificate",
                "The signature lacks its signer's certificate. Sign again, and include it.",
            )
            raise refused(text) from None

    @property
    def id(self) -> str:
        """Covers all that is checked, so that no file can pass for another's signature."""
        parts = "digest_algorithm", "signed_attrs", "signature_algorithm", "signature"
        signed = b"".join(self.info[part].dump() for part in parts)
        return hashlib.sha256(self.certificate.sha256 + signed).hexdigest()[:32]

    @property
    def name(self) -> str:
        return short_name(self.certificate.subject)

    @property
    def algorithm(self) -> str:
        """The digest's, by its usual name or else its OID."""
        return str(self.info["digest_algorithm"]["algorithm"].native)

    @property
    def is_gost(self) -> bool:
        return self.algorithm.startswith(_GOST)

    @property
    def digest(self) -> bytes | None:
        """Of the document. A signature with no signed attributes doesn't state it."""
        digest: bytes | None = self._attribute("message_digest")
        return digest

    @property
    def claimed_time(self) -> datetime | None:
        time: datetime | None = self._attribute("signing_time")
        return time

    @property
    def der(self) -> bytes:
        whole = cms.ContentInfo({"content_type": "signed_data", "content": self.signed_data})
        return bytes(whole.dump())

    def _attribute(self, name: str) -> Any:
        found = (each for each in self.info["signed_attrs"] or () if each["type"].native == name)
        return next((each["values"][0].native for each in found), None)


def read_signers(content: bytes) -> list[Signer]:
    """Reads DER, PEM or bare base64. Call it within `parsing`."""
    whole = cms.ContentInfo.load(_only_value(content))
    if whole["content_type"].native != "signed_data" or not whole["content"]["signer_infos"]:
        raise refused(DAMAGED)
    data = whole["content"]
    certificates = [each.chosen for each in data["certificates"] if each.name == "certificate"]
    shared = {
        "version": data["version"].native,
        "encap_content_info": {"content_type": "data"},
        "certificates": certificates,
    }
    own = (
        {"digest_algorithms": [info["digest_algorithm"]], "signer_infos": [info]}
        for info in data["signer_infos"]
    )
    return [Signer(cms.SignedData(shared | each)) for each in own]


def _only_value(content: bytes) -> bytes:
    """The file's one ASN.1 value, which in a PDF is padded with zeros."""
    values = [content]
    if not content.startswith(_SEQUENCE):
        text = content.decode("utf-16" if content.startswith(_UTF16) else "utf-8-sig")
        blocks = filter(None, ("".join(each.split()) for each in _ARMOUR.split(text)))
        values = [base64.b64decode(each, validate=True) for each in blocks]
    value = b"".join(values)
    if rest := value[parser.peek(value) :].strip(b"\0\r\n"):
        raise refused(_SEVERAL if rest.startswith(_SEQUENCE) else DAMAGED)
    return value


def short_name(name: x509.Name) -> str:
    """Its common name. In Russia that may be a company's, and the person is then named apart."""
    common, surname, given = map(name.native.get, ("common_name", "surname", "given_name"))
    if not isinstance(common, str):
        return describe(name)
    if isinstance(surname, str) and surname not in common:
        return _one_line(f"{surname} {given or ''}".strip() + f" ({common})")
    return _one_line(common)


def describe(name: x509.Name) -> str:
    return _one_line(name.human_friendly)


def _one_line(text: str) -> str:
    """Anyone can make a certificate, and its names go to terminals and pages."""
    return "".join(each if each.isprintable() else " " for each in text[:MAX_NAME])
