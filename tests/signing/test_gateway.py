"""Stored PDFs and signatures through the REST API, the client and the console."""

import asyncio
import json
import zipfile
from contextlib import ExitStack
from io import BytesIO
from itertools import count

import pytest
import sqlalchemy as sa

from minutary.client import Client
from minutary.errors import ErrorCode, Problem
from minutary.pdf.converter import Converter
from minutary.pdf.result import Converted
from minutary.proof.verifying import verify
from minutary.signing.settings import SignatureSettings
from minutary.store import kept_files, tables
from minutary.stored_file import StoredFile
from tests.console.helpers import Visitor, of_class, parsed, text
from tests.support import signing
from tests.support.docx_writing import word_file
from tests.support.gateway import api_keys, problem, running_gateway


class Office:
    """Stands in for LibreOffice. As there, no two conversions are the same bytes."""

    def __init__(self):
        self.converted, self.lacks_fonts, self.together, self._serial = [], False, None, count()

    async def to_pdfs(self, documents, folder):
        if self.together:
            await self.together.wait()
        made = Converted({name: folder / f"made-{next(self._serial)}.pdf" for name in documents})
        for name, path in made.pdfs.items():
            path.write_bytes(signing.small_pdf(path.name))
            self.converted.append(name)
            if self.lacks_fonts:
                made.warnings.append(Problem(code=ErrorCode.FONT_MISSING, message="□", file=name))
        return made

    async def with_all_fonts(self, documents):
        return [] if self.lacks_fonts else list(documents)


@pytest.fixture
def office(monkeypatch):
    stand_in = Office()
    monkeypatch.setattr(Converter, "to_pdfs", stand_in.to_pdfs)
    monkeypatch.setattr(Converter, "with_all_fonts", stand_in.with_all_fonts)
    return stand_in


class Version:
    def __init__(self, gateway, agenda_id=None, document=str.encode):
        self.gateway, self.agenda_id = gateway, agenda_id or gateway.upload()
        self.id = gateway.record_protocol(self.agenda_id, document)
        self.url = f"/api/v2/protocol/{self.id}"

    def get(self, path):
        return self.gateway.http.get(f"{self.url}/{path}")

    def post(self, path, content=None, **options):
        return self.gateway.http.post(f"{self.url}/{path}", content=content, **options)

    def pdf(self, of="file"):
        return self.get(f"{of}?format=pdf").raise_for_status().content

    def finalized(self):
        self.post("finalize").raise_for_status()
        return self

    def signers(self):
        items = self.get("signatures").raise_for_status().json()["items"]
        return [(each["document"], each["signer"], each["status"]) for each in items]

    def stored(self, content):
        return next(each for each in self.gateway.stored_files() if each.read_bytes() == content)


@pytest.fixture
def start(tmp_path, monkeypatch, authority, office):
    with ExitStack() as running:

        def start(variables=(), **options):
            for name, value in {"signature_authorities": authority.pem, **dict(variables)}.items():
                monkeypatch.setenv(SignatureSettings.variable(name), str(value))
            return running.enter_context(running_gateway(tmp_path / "gateway", **options))

        yield start


@pytest.fixture
def version(start):
    return Version(start()).finalized()


@pytest.fixture(params=["sqlite", "postgres"])
def on_each_database(start, request):
    url = request.getfixturevalue("database_url") if request.param == "postgres" else None
    return Version(start(database_url=url)).finalized()


@pytest.fixture
def seal(authority):
    return {
        "seal_certificate": authority.issue("Example Bank").p12,
        "seal_password": signing.PASSWORD,
    }


def test_a_pdf_is_made_once_and_a_change_converts_only_what_it_touches(version, office):
    first = version.pdf()
    with zipfile.ZipFile(BytesIO(version.pdf("archive"))) as archive:
        assert archive.read("protocol.pdf") == version.pdf() == first
    assert office.converted == ["protocol.docx", "extracts/1.docx", "extracts/2.docx"]

    def corrected(label):
        return (label if label == "extract 1" else f"{label}, corrected").encode()

    Version(version.gateway, version.agenda_id, corrected).pdf("archive")
    assert office.converted[3:] == ["protocol.docx", "extracts/2.docx"]


def test_two_conversions_at_once_keep_one(on_each_database, office):
    version, office.together = on_each_database, asyncio.Barrier(2)

    async def race():
        return await asyncio.gather(*(asyncio.to_thread(version.pdf) for _ in range(2)))

    async def unkept():
        root, database = version.gateway.files_dir, version.gateway.backend.database
        keys = [each.relative_to(root).as_posix() for each in root.rglob("*.pdf")]
        async with database.read_only() as tx:
            return [(root / key).read_bytes() for key in await kept_files.not_kept(tx, keys)]

    assert {*asyncio.run(race())} == {kept := version.pdf()}
    (loser,) = version.gateway.run(unkept())
    assert (loser != kept, len(office.converted)) == (True, 2)


def test_a_damaged_pdf_is_made_again_unless_it_is_signed(version, office, ada):
    version.stored(version.pdf()).write_bytes(b"%PDF-damaged")
    second = version.pdf()
    assert (second.endswith(b"%%EOF\n"), len(office.converted)) == (True, 2)
    version.post("signatures", ada.sign_detached(second)).raise_for_status()
    version.stored(second).write_bytes(b"%PDF-damaged")
    refusal = problem(version.get("file?format=pdf"), 502, "SOURCE_CHANGED")
    assert (refusal["id"], len(office.converted)) == ("proof.signed_pdf_lost", 2)


def test_a_pdf_with_empty_boxes_is_not_sealed_and_is_remade_when_the_fonts_come(
    start, seal, office
):
    version, office.lacks_fonts = Version(start(seal)).finalized(), True
    boxes = version.pdf()
    problem(version.post("seal"), 409, "CONFLICT")
    again = version.get("file?format=pdf")
    assert (again.content, "Minutary-Warning" in again.headers) == (boxes, True)
    office.lacks_fonts = False
    assert version.pdf() == version.pdf() != boxes


def test_people_sign_in_turn_and_apart_and_a_correction_leaves_it_so(
    on_each_database, ada, boris, authority, tmp_path
):
    version = on_each_database
    pdf, cy = version.pdf(), authority.issue("Cy Roth")
    once = ada.sign_pdf(pdf)
    sent = [once, twice := boris.sign_pdf(once), cy.sign_pdf(pdf), ada.sign_detached(b"extract 2")]
    with Client(version.gateway.url) as client:
        added = [client.add_signature(version.id, each) for each in (*sent, once)]
        assert [len(each) for each in added] == [1, 2, 1, 1, 1]
        correction = Version(version.gateway, version.agenda_id).finalized()
        first, *_ = client.signatures(version.id)
        assert client.download_signature(version.id, first.id, tmp_path / "1").read_bytes() == twice
        archives = [
            client.download_archive(version.id, tmp_path / f"{as_pdf}.zip", pdf=as_pdf)
            for as_pdf in (False, True)
        ]
    assert (version.pdf(), correction.signers()) == (pdf, [])
    assert version.signers() == [
        ("protocol.pdf", "Ada Moss", "valid"),
        ("protocol.pdf", "Борис Белов", "valid"),
        ("protocol.pdf", "Cy Roth", "valid"),
        ("extracts/2.docx", "Ada Moss", "valid"),
    ]
    for path in archives:
        report = verify(path, SignatureSettings(), {})
        assert (report.problems, len(report.signatures)) == ([], 4)
        with zipfile.ZipFile(path) as archive:
            listed = json.loads(archive.read("protocol.json"))["files"]
            assert {*listed, "protocol.json"} == {*archive.namelist()}
            assert archive.read("signatures/extracts/2.docx.signed-1.sig") == sent[-1]


def test_a_refused_file_is_told_why_and_nothing_is_stored(start, ada):
    version = Version(start({"max_signature_bytes": 50_000}))
    good, before = ada.sign_pdf(version.pdf()), version.gateway.stored_files()
    assert problem(version.post("signatures", good), 409, "CONFLICT")["id"].endswith(
        "not_finalized"
    )
    version.finalized()
    for content, reason in [
        (ada.sign_detached(b"other"), "other_bytes"),
        (ada.sign_pdf(signing.small_pdf("other")), "other_pdf"),
        (good[:-99], "damaged"),
    ]:
        refusal = problem(version.post("signatures", content), 422, "SIGNATURE_REFUSED")
        assert refusal["id"] == f"signature.{reason}"
    problem(version.post("signatures", good + b" " * 50_000), 413, "LIMIT_EXCEEDED")
    problem(version.post("seal"), 501, "DEPENDENCY_UNAVAILABLE")
    assert (version.signers(), version.gateway.stored_files()) == ([], before)


def test_the_seal_goes_once_on_each_pdf_with_a_timestamp(start, seal, authority, ada, stub):
    version = Version(start(seal | {"timestamp_url": stub.url})).finalized()
    version.post("signatures", ada.sign_pdf(version.pdf())).raise_for_status()
    problem(version.post("seal"), 503, "DEPENDENCY_UNAVAILABLE")
    assert len(version.signers()) == 1
    stub.answer = signing.timestamp_server(authority.timestamper())
    with Client(version.gateway.url) as client:
        by_ada, *seals = client.seal(version.id)
        assert client.seal(version.id) == (by_ada, *seals)
    assert [each.document for each in seals] == ["protocol.pdf", "extracts/1.pdf", "extracts/2.pdf"]
    assert {(s.signer, s.status, s.timestamped) for s in seals} == {("Example Bank", "valid", True)}
    assert by_ada.file == seals[0].file == "signatures/protocol.signed-2.pdf"


def test_the_seal_never_goes_on_a_copy_with_somebodys_stamp(start, seal, ada, boris):
    version = Version(start(seal)).finalized()
    plain = ada.sign_pdf(version.pdf())
    for each in (plain, boris.sign_pdf(version.pdf(), box=(70, 690, 200, 720))):
        version.post("signatures", each).raise_for_status()
    _, _, sealed, *_ = version.post("seal").raise_for_status().json()["items"]
    file = version.get(f"signatures/{sealed['id']}/file").content
    assert (file.startswith(plain), file.count(b"/ByteRange")) == (True, 2)


def test_a_signature_that_is_checked_again_is_listed_as_it_was_last_found(
    start, authority, ada, boris, tmp_path
):
    (trusted := tmp_path / "trusted.pem").write_bytes(authority.pem.read_bytes())
    version = Version(start({"signature_authorities": trusted})).finalized()
    once = ada.sign_pdf(version.pdf())
    for each in (once, boris.sign_pdf(once)):
        version.post("signatures", each).raise_for_status()
    trusted.write_bytes(signing.authority(tmp_path).pem.read_bytes())
    version.post("signatures", once).raise_for_status()
    assert [status for *_, status in version.signers()] == ["untrusted", "valid"]


def test_a_version_stored_without_checksums_gets_them_when_it_is_sealed(start, seal):
    version = Version(start(seal), document=word_file).finalized()
    record = version.gateway.http.get(version.url).json()
    ((edition,),) = version.gateway.execute(sa.select(tables.protocols.c.edition))
    unhashed = {each.key: StoredFile(key=each.key, sha256="") for each in edition.files}
    version.gateway.execute(sa.update(tables.protocols).values(edition=edition.repointed(unhashed)))
    assert "sha256" not in version.gateway.http.get(version.url).json()
    assert len(version.post("seal").json()["items"]) == 3
    assert version.gateway.http.get(version.url).json() == record


def test_a_reader_sees_signatures_and_adds_none(start, seal, ada):
    entries, callers = api_keys(clerk=["credit"], reader=["credit:read"])
    gateway = start(seal, api_keys=entries)
    gateway.http.headers.update(callers["clerk"])
    version, signature = Version(gateway).finalized(), ada.sign_detached(b"protocol")
    (added,) = version.post("signatures", signature).json()["items"]
    gateway.http.headers.update(callers["reader"])
    assert version.signers() == [("protocol.docx", "Ada Moss", "valid")]
    assert version.get(f"signatures/{added['id']}/file").content == signature
    for path in ("signatures", "seal"):
        problem(version.post(path, signature), 403, "FORBIDDEN")


def test_the_console_takes_a_signature_and_the_seal_and_shows_who_signed(start, seal, tmp_path):
    version, stranger = (
        Version(start(seal)).finalized(),
        signing.authority(tmp_path).issue("<b>Eve"),
    )
    address, signature = f"/protocols/{version.id}", stranger.sign_detached(b"protocol")
    with Visitor(version.gateway.url) as visitor:
        assert visitor.page(address).xpath(f"//a[@href='{address}/signatures']")
        refused = visitor.submit(f"{address}/signatures", files=[("file", "a.sig", b"none")])
        assert "neither a signed PDF nor" in text(parsed(refused, 422))
        visitor.submit(f"{address}/signatures", files=[("file", "a.sig", signature)])
        page = parsed(visitor.submit(f"{address}/seal"))
        (link,) = page.xpath("//a[. = 'Signature file']/@href")
        assert visitor.get(link).content == signature
    assert of_class(page, "title") == ["<b>Eve", *["Example Bank"] * 3]
    assert of_class(page, "badge")[-4:] == ["Not trusted", *["Valid"] * 3]
