"""Test authorities, their signers, a timestamp server, and other programs' ways to sign."""

import inspect
import subprocess
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path

from asn1crypto import keys, tsp
from asn1crypto import x509 as asn1_x509
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.serialization import (
    BestAvailableEncryption,
    Encoding,
    NoEncryption,
    PrivateFormat,
    pkcs12,
)
from pyhanko.pdf_utils import generic, writer
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign import fields, signers
from pyhanko.sign.timestamps import DummyTimeStamper
from starlette.responses import Response

from tests.support.programs import program

PASSWORD = "пароль 1"
DAY = timedelta(days=1)
_USAGES = list(inspect.signature(x509.KeyUsage).parameters)


@dataclass
class Holder:
    """A certificate and its key, which are also in `folder` as NAME.pem, NAME.key and NAME.p12."""

    folder: Path
    certificate: x509.Certificate
    key: object

    def __post_init__(self):
        stem = self.folder / str(self.certificate.serial_number)
        self.pem, self.key_file, self.p12 = (stem.with_suffix(s) for s in (".pem", ".key", ".p12"))
        self.pem.write_bytes(self.certificate.public_bytes(Encoding.PEM))
        self.key_file.write_bytes(self._private(Encoding.PEM))
        locked = BestAvailableEncryption(PASSWORD.encode())
        packed = pkcs12.serialize_key_and_certificates(
            b"signer", self.key, self.certificate, None, locked
        )
        self.p12.write_bytes(packed)

    def _private(self, encoding):
        return self.key.private_bytes(encoding, PrivateFormat.PKCS8, NoEncryption())

    def issue(self, name, usage="digital_signature", days=(-30, 30), extensions=(), key=None):
        return _holder(self.folder, name, self, [usage], days, extensions, key)

    def timestamper(self, at=None):
        purpose = x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.TIME_STAMPING])
        clock = self.issue("Clock", extensions=[purpose], key=rsa_key())
        certificate = asn1_x509.Certificate.load(clock.certificate.public_bytes(Encoding.DER))
        key = keys.PrivateKeyInfo.load(clock._private(Encoding.DER))
        return DummyTimeStamper(certificate, key, fixed_dt=at)

    def revocation_list(self, *revoked):
        now = datetime.now(UTC)
        listing = x509.CertificateRevocationListBuilder(
            self.certificate.subject, now - DAY, now + DAY
        )
        for each in revoked:
            entry = x509.RevokedCertificateBuilder(each.certificate.serial_number, now - DAY)
            listing = listing.add_revoked_certificate(entry.build())
        return listing.sign(self.key, hashes.SHA256()).public_bytes(Encoding.DER)

    def sign_pdf(self, content, *, box=None, change=None, timestamper=None, **details):
        """Signs as a reader does. `change` may edit the PDF in the same update."""
        pdf = IncrementalPdfFileWriter(BytesIO(content))
        if change:
            change(pdf)
        name = f"Field{len(content)}"
        signer = signers.PdfSigner(
            signers.PdfSignatureMetadata(field_name=name, **details),
            signers.SimpleSigner.load(self.key_file, self.pem),
            timestamper=timestamper,
            new_field_spec=fields.SigFieldSpec(name, box=box),
        )
        return signer.sign_pdf(pdf).getvalue()

    def sign_detached(self, content, *options):
        signer = "-signer", self.pem, "-inkey", self.key_file
        return openssl(
            "cms", "-sign", "-binary", "-outform", "DER", *signer, *options, input=content
        )


def authority(folder, name="Test Authority"):
    basic = x509.BasicConstraints(ca=True, path_length=None)
    return _holder(folder, name, None, ["key_cert_sign", "crl_sign"], (-99, 99), [basic], None)


def _holder(folder, name, issuer, usages, days, extensions, key):
    key, now = key or ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    building = x509.CertificateBuilder(
        issuer.certificate.subject if issuer else subject,
        subject,
        key.public_key(),
        x509.random_serial_number(),
        *(now + each * DAY for each in days),
    )
    for each in (x509.KeyUsage(**{usage: usage in usages for usage in _USAGES}), *extensions):
        is_critical = not isinstance(each, x509.CRLDistributionPoints)
        building = building.add_extension(each, is_critical)
    return Holder(folder, building.sign(issuer.key if issuer else key, hashes.SHA256()), key)


def rsa_key():
    return rsa.generate_private_key(65537, 2048)


def timestamp_server(timestamper):
    """What a `Stub` answers with, to be an RFC 3161 server."""

    def answer(request):
        reply = timestamper.request_tsa_response(tsp.TimeStampReq.load(request.content))
        return Response(reply.dump(), media_type="application/timestamp-reply")

    return answer


def openssl(*arguments, **options):
    command = [program("openssl"), *arguments]
    return subprocess.run(command, capture_output=True, check=True, **options).stdout


def page_text(text):
    return generic.StreamObject(stream_data=f"BT /F 12 Tf 72 700 Td ({text}) Tj ET".encode())


def small_pdf(text):
    """One page, with `text` at (72, 700)."""
    name, pdf = generic.pdf_name, writer.PdfFileWriter()
    entries = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = generic.DictionaryObject({name(key): name(value) for key, value in entries.items()})
    fonts = generic.DictionaryObject({name("/F"): pdf.add_object(font)})
    resources = generic.DictionaryObject({name("/Font"): fonts})
    pdf.insert_page(writer.PageObject(pdf.add_object(page_text(text)), (0, 0, 595, 842), resources))
    return written(pdf)


def updated(content, change):
    """The PDF with an incremental update, in which `change` has edited it."""
    pdf = IncrementalPdfFileWriter(BytesIO(content))
    change(pdf)
    return written(pdf)


def written(pdf):
    out = BytesIO()
    pdf.write(out)
    return out.getvalue()
