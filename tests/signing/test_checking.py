"""What is taken, refused and left unchecked, of signatures that other programs made."""

import base64
import subprocess
from datetime import UTC, datetime

import pytest
from cryptography import x509
from pyhanko.pdf_utils import generic
from pyhanko.pdf_utils.generic import pdf_name
from pyhanko.sign import fields
from pyhanko.sign.signers import pdf_byterange
from starlette.responses import Response

from minutary.errors import Refusal
from minutary.signing import checking
from minutary.signing.settings import SignatureSettings
from minutary.stored_file import digest
from tests.support import signing
from tests.support.programs import program
from tests.support.signing import DAY, openssl, page_text, small_pdf, updated

WORD, PDF = b"PK the Word file\r\n\n", small_pdf("Lend 100")
DOCUMENTS = {"extracts/1.docx": b"PK another", "protocol.docx": WORD, "protocol.pdf": PDF}


@pytest.fixture
def check(authority, tmp_path):
    def check(content, **settings):
        names = checking.candidates(content, {n: digest(each) for n, each in DOCUMENTS.items()})
        paths = {name: tmp_path / str(place) for place, name in enumerate(names)}
        for name, path in paths.items():
            path.write_bytes(DOCUMENTS[name])
        given = {"signature_authorities": authority.pem} | settings
        return checking.check(content, paths, SignatureSettings(**given))

    return check


@pytest.fixture
def reason(check):
    def reason(content, **settings):
        with pytest.raises(Refusal) as caught:
            check(content, **settings)
        return caught.value.problem.id.removeprefix("signature.")

    return reason


def told(signatures):
    return [(each.signer, each.document, each.status) for each in signatures]


def verdict(signatures):
    (only,) = signatures
    return only.status, *(note.id.removeprefix("signature.") for note in only.notes)


def saying(text):
    def change(pdf):
        page = pdf.find_page_for_modification(0)[0]
        page.get_object()["/Contents"] = pdf.add_object(page_text(text))
        pdf.mark_update(page)

    return change


def annotated(place=(70, 690, 200, 720), **entries):
    def change(pdf):
        box = generic.ArrayObject(map(generic.NumberObject, place))
        named = {pdf_name(f"/{key}"): pdf_name(value) for key, value in entries.items()}
        look = generic.DictionaryObject({pdf_name("/N"): pdf.add_object(page_text("Lend 900"))})
        note = generic.DictionaryObject(named | {pdf_name("/Rect"): box, pdf_name("/AP"): look})
        pdf.register_annotation(pdf.find_page_for_modification(0)[0], pdf.add_object(note))

    return change


def with_other_font(pdf):
    font = pdf.find_page_for_modification(0)[1]["/Font"].raw_get("/F")
    font.get_object()["/BaseFont"] = pdf_name("/Courier")
    pdf.mark_update(font)


def with_other_stamp(pdf):
    field = pdf.root["/AcroForm"]["/Fields"].raw_get(0)
    field.get_object()["/AP"]["/N"] = pdf.add_object(page_text("Void"))
    pdf.mark_update(field)


@pytest.mark.parametrize(
    "encode",
    [
        bytes,
        base64.b64encode,
        lambda der: b"\xef\xbb\xbf" + base64.encodebytes(der).replace(b"\n", b"\r\n"),
        lambda der: b"-----BEGIN CMS-----\n" + base64.encodebytes(der) + b"-----END CMS-----\n",
        lambda der: base64.encodebytes(der).decode().encode("utf-16"),
    ],
    ids=["DER", "base64", "base64 from Windows", "PEM", "UTF-16"],
)
@pytest.mark.parametrize("name", ["protocol.docx", "protocol.pdf"])
def test_a_detached_signature_finds_its_document(check, boris, name, encode):
    found = check(encode(boris.sign_detached(DOCUMENTS[name])))
    assert told(found) == [("Борис Белов", name, "valid")]


@pytest.mark.parametrize("options", ["-md sha512", "-noattr", "-cades", "-stream -nodetach"])
def test_each_of_openssls_ways_to_sign_is_taken(check, ada, options):
    found = check(ada.sign_detached(WORD, *options.split()))
    assert told(found) == [("Ada Moss", "protocol.docx", "valid")]


def test_each_signer_of_one_file_is_judged_alone(check, ada, tmp_path):
    stranger = signing.authority(tmp_path).issue("Eve")
    both = ada.sign_detached(WORD, "-signer", stranger.pem, "-inkey", stranger.key_file)
    assert sorted(told(check(both))) == [
        ("Ada Moss", "protocol.docx", "valid"),
        ("Eve", "protocol.docx", "untrusted"),
    ]


def test_people_sign_one_pdf_in_turn(check, ada, boris):
    twice = boris.sign_pdf(ada.sign_pdf(PDF, box=(72, 72, 250, 130)), box=(300, 72, 500, 130))
    found = check(twice)
    assert told(found) == [(name, "protocol.pdf", "valid") for name in ("Ada Moss", "Борис Белов")]
    assert [each.notes for each in found] == [(), ()]


def test_a_field_may_be_left_for_the_next_signer(check, ada):
    field = fields.SigFieldSpec("Secretary", box=(300, 72, 500, 130))
    prepared = ada.sign_pdf(PDF, change=lambda pdf: fields.append_signature_field(pdf, field))
    assert verdict(check(prepared)) == ("valid",)


def test_a_stamp_over_text_is_pointed_out(check, ada):
    assert verdict(check(ada.sign_pdf(PDF, box=(70, 690, 200, 720)))) == (
        "valid",
        "stamp_over_text",
    )


@pytest.mark.parametrize(
    "change",
    [
        saying("Lend 900"),
        with_other_font,
        annotated(Subtype="/FreeText"),
        annotated(Subtype="/Widget", FT="/Tx"),
        annotated(Subtype="/Widget", FT="/Sig"),
        annotated((70, 400, 200, 420), Subtype="/Widget", FT="/Sig"),
    ],
    ids=["text", "font", "note", "text field", "unsigned stamp", "the same in a margin"],
)
def test_a_page_changed_before_or_after_signing_is_refused(reason, ada, change):
    assert reason(ada.sign_pdf(PDF, change=change)) == "pages_changed"
    assert reason(updated(ada.sign_pdf(PDF), change)) == "pages_changed"


def test_a_page_that_was_changed_back_after_signing_is_refused(reason, ada):
    misled = ada.sign_pdf(PDF, change=saying("Lend 900"))
    assert reason(updated(misled, saying("Lend 100"))) == "pages_changed"


def test_other_faults_of_a_pdf_are_refused_by_name(reason, ada, boris):
    signed = ada.sign_pdf(PDF, box=(72, 72, 250, 130), reason="Approved")
    locked = ada.sign_pdf(PDF, certify=True, docmdp_permissions=fields.MDPPerm.NO_CHANGES)
    unlocked = locked.replace(b"/P 1", b"/P 2")
    assert reason(updated(signed, with_other_stamp)) == "pages_changed"
    assert reason(ada.sign_pdf(PDF, box=(0, 0, 595, 842))) == "stamp_too_large"
    assert reason(ada.sign_pdf(small_pdf("Lend 100"))) == "other_pdf"
    assert reason(signed.replace(b"Approved", b"Rejected")) == "pdf_altered"
    assert reason(boris.sign_pdf(unlocked).replace(b"/P 2", b"/P 1")) == "locked"
    assert reason(PDF) == "none"
    assert reason(signed[:-200]) == reason(signed + b"9 0 obj null endobj") == "damaged"
    assert reason(signed, max_signature_bytes=1000) == "too_large"


def test_faults_of_a_detached_signature_are_refused_by_name(reason, ada):
    whole = ada.sign_detached(WORD)
    for options in ([], ["-noattr"], ["-md", "sha384"]):
        assert reason(ada.sign_detached(WORD + b" ", *options)) == "other_bytes"
    assert reason(whole[:-1] + bytes([whole[-1] ^ 1])) == "broken"
    assert reason(ada.sign_detached(WORD, "-nocerts")) == "no_certificate"
    assert reason(whole, max_signature_bytes=100) == "too_large"
    assert {reason(each) for each in (b"", WORD, whole[:300], ada.pem.read_bytes())} == {"damaged"}


@pytest.mark.parametrize("form", ["DER", "PEM"])
def test_no_signature_is_dropped_from_files_that_were_joined(reason, ada, boris, form):
    joined = b"".join(each.sign_detached(WORD, "-outform", form) for each in (ada, boris))
    assert reason(joined) == "several_files"


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("D:20260418150000+03'00'", "2026-04-18T12:00:00Z"),
        ("D:20260418150000", None),
        ("D:00010101000000+14'00'", None),
        ("18 April", None),
    ],
)
def test_the_signers_clock_is_told_in_utc_or_not_at_all(check, boris, monkeypatch, written, told):
    monkeypatch.setattr(pdf_byterange, "pdf_date", lambda _: generic.TextStringObject(written))
    (found,) = check(boris.sign_pdf(PDF, subfilter=fields.SigSeedSubFilter.PADES))
    assert (found.status, found.model_dump(mode="json")["signedAt"]) == ("valid", told)


def test_a_certificate_that_is_not_trusted_or_not_checked_is_never_valid(
    check, authority, ada, tmp_path
):
    def of(holder, *options, **settings):
        return verdict(check(holder.sign_detached(WORD, *options), **settings))

    namesake = signing.authority(tmp_path).issue("Ada Moss")
    assert of(ada, signature_authorities=None) == ("unchecked", "no_authorities")
    assert of(namesake) == ("untrusted", "unknown_authority")
    assert of(authority.issue("Old", days=(-9, -1))) == ("untrusted", "out_of_date")
    assert of(authority.issue("Mail", "key_agreement")) == ("untrusted", "not_for_signing")
    assert of(ada, "-md", "sha1") == ("untrusted", "weak")

    def issued_for(purpose):
        purposes = x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.CLIENT_AUTH, purpose])
        return of(authority.issue("Cy", extensions=[purposes]))

    assert issued_for(x509.ExtendedKeyUsageOID.SERVER_AUTH) == ("untrusted", "not_for_signing")
    assert issued_for(x509.ExtendedKeyUsageOID.EMAIL_PROTECTION) == ("valid",)


def test_only_a_trusted_timestamp_outlasts_the_certificate(check, authority, tmp_path):
    then = datetime.now(UTC).replace(microsecond=0) - 5 * DAY
    old = authority.issue("Old", days=(-9, -1))
    (kept,) = check(old.sign_pdf(PDF, timestamper=authority.timestamper(then)))
    assert (kept.status, kept.timestamped, kept.signed_at) == ("valid", True, then)
    (lapsed,) = check(old.sign_pdf(PDF, timestamper=signing.authority(tmp_path).timestamper(then)))
    assert (lapsed.status, lapsed.timestamped) == ("untrusted", False)


def test_revocation_is_fetched_only_when_that_is_configured(check, authority, stub):
    point = x509.DistributionPoint([x509.UniformResourceIdentifier(stub.url)], None, None, None)
    holder = authority.issue("Cy", extensions=[x509.CRLDistributionPoints([point])])
    signature = holder.sign_detached(WORD)
    (offline,) = check(signature)
    assert (offline.status, offline.revocation_checked, stub.requests) == ("valid", False, [])

    def online(*revoked):
        listing = authority.revocation_list(*revoked)
        stub.answer = lambda _: Response(listing, media_type="application/pkix-crl")
        return check(signature, signature_fetch_revocation=True)

    unanswered = check(signature, signature_fetch_revocation=True)
    assert verdict(unanswered) == ("unchecked", "revocation_unknown")
    assert [(each.status, each.revocation_checked) for each in online()] == [("valid", True)]
    assert verdict(online(holder)) == ("untrusted", "revoked")


@pytest.mark.programs
@pytest.mark.parametrize("bits", [256, 512])
def test_gost_is_checked_where_the_engine_is_and_is_unchecked_elsewhere(
    check, reason, tmp_path, bits
):
    def gost(tool, options, **more):
        return openssl(tool, "-engine", "gost", *options.split(), cwd=tmp_path, **more)

    def sign(content):
        options = "-sign -cades -binary -outform DER -signer own.pem -inkey own.key"
        return gost("cms", options, input=content)

    new = f"-x509 -utf8 -nodes -newkey gost2012_{bits} -pkeyopt paramset:A"
    gost("req", f"{new} -subj /CN=УЦ -keyout ca.key -out ca.pem")
    issued = "-CA ca.pem -CAkey ca.key -keyout own.key -out own.pem"
    gost(
        "req", f"{new} -subj /CN=Банк/SN=Белов/GN=Борис/INN=007700000000/SNILS=00000000000 {issued}"
    )
    whole, trusting = sign(WORD), {"signature_authorities": tmp_path / "ca.pem"}
    assert told(check(whole, **trusting)) == [("Белов Борис (Банк)", "protocol.docx", "valid")]
    assert verdict(check(whole)) == ("untrusted", "unknown_authority")
    assert reason(sign(b"other"), **trusting) == "other_bytes"
    assert reason(whole[:-1] + bytes([whole[-1] ^ 1]), **trusting) == "broken"
    without = check(whole, openssl_command="no-such-program", **trusting)
    assert (verdict(without), without[0].document) == (("unchecked", "no_gost_engine"), None)


@pytest.mark.programs
def test_a_pdf_that_poppler_signed_after_another_is_taken(check, ada, boris, tmp_path):
    def run(name, *arguments):
        subprocess.run([program(name), *arguments], cwd=tmp_path, check=True, capture_output=True)

    (tmp_path / "once.pdf").write_bytes(boris.sign_pdf(PDF))
    run("certutil", "-N", "-d", "sql:.", "--empty-password")
    run("pk12util", "-d", "sql:.", "-i", ada.p12, "-W", signing.PASSWORD)
    run("pdfsig", "-nssdir", "sql:.", "-add-signature", "-nick", "signer", "once.pdf", "twice.pdf")
    found = check((tmp_path / "twice.pdf").read_bytes())
    assert told(found) == [(name, "protocol.pdf", "valid") for name in ("Борис Белов", "Ada Moss")]
