"""Checks an output folder or an archive against the checksums and signatures that it carries."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import ValidationError

from minutary.errors import ErrorCode, Problem, Refusal
from minutary.limits import Limits
from minutary.locales.messages import located, message
from minutary.record import PROTOCOL, RECORD, ProtocolRecord, extract_name, pdf_name
from minutary.signature import SIGNATURES, Signature, SignatureStatus
from minutary.signing import jobs
from minutary.signing.settings import SignatureSettings
from minutary.stored_file import digest_of_file

_AMONG_DOCUMENTS = re.compile(
    r"(extracts|attachments|signatures)/.*|[^/]*\.(docx?|docm|rtf|odt|pdf|sig|p7s)", re.I | re.S
)
_DOCUMENT = re.compile(r"(extracts/)?[^/]*\.(docx|pdf)")
_LEFT_BY_PROGRAMS = re.compile(r"~\$.*|\.~lock\..*#|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini")
_NOT_OF_THIS_VERSION = ".minutary", "versions"


@dataclass
class Report:
    files: int = 0
    """How many are as recorded."""
    signatures: list[Signature] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    unlisted: list[str] = field(default_factory=list)
    """Files that are not documents, and of which the record says nothing."""
    unsigned: list[str] = field(default_factory=list)
    """The protocol's and the extracts' files that no signature is over."""


def verify(path: Path, settings: SignatureSettings, written: Mapping[str, str]) -> Report:
    """Checks a folder or a zip, and the earlier versions in it.

    `written` has hashes that are known from elsewhere, such as an output folder's own notes.
    """
    report = Report()
    with _as_folder(path) as root:
        _Check(root, root, settings, report).run(written)
        earlier = sorted(root.glob("versions/[0-9]*/"))
        for folder in earlier:
            _Check(root, folder, settings, report).run({})
        strays = (each for each in sorted(root.glob("versions/*")) if each not in earlier)
        report.unlisted += (
            f"versions/{each.name}" for each in strays if not _LEFT_BY_PROGRAMS.fullmatch(each.name)
        )
    return report


class _Check:
    def __init__(
        self, root: Path, folder: Path, settings: SignatureSettings, report: Report
    ) -> None:
        self._root, self._folder, self._settings, self._report = root, folder, settings, report
        self._paths = dict(_files_in(folder))
        self._found = {name: digest_of_file(path) for name, path in self._paths.items()}

    def run(self, written: Mapping[str, str]) -> None:
        try:
            record = ProtocolRecord.model_validate_json(self._paths[RECORD].read_bytes())
        except (KeyError, ValidationError):
            text = message("verify.no_record", "the record is missing or damaged.")
            self._fault(ErrorCode.SOURCE_UNREADABLE, RECORD, text)
            return
        listed = {**written, **record.files}
        if listed:
            self._compare(listed, [*written.items(), *record.files.items(), *self._own(record)])
            self._check_signatures(record, listed)
        elif self._folder == self._root:
            text = message(
                "verify.no_checksums",
                "it has no checksums, as release 1.0.0 wrote none. Download or generate it again.",
            )
            self._fault(ErrorCode.SOURCE_UNREADABLE, RECORD, text)
        else:
            self._report.unlisted += map(self._shown, self._found)

    def _own(self, record: ProtocolRecord) -> Iterator[tuple[str, str]]:
        """The protocol's and the questions' own hashes. A PDF may stand for its Word file."""
        stated = {extract_name(each.number): each.sha256 for each in record.questions}
        for name, sha256 in (stated | {PROTOCOL: record.sha256}).items():
            if sha256 and (name in self._found or pdf_name(name) not in self._found):
                yield name, sha256

    def _compare(self, listed: Mapping[str, str], claims: list[tuple[str, str]]) -> None:
        differing = {name for name, sha256 in claims if self._found.get(name) != sha256}
        for name in sorted(differing):
            if name in self._found:
                text = message("verify.differs", "it is not the file that was recorded.")
                self._fault(ErrorCode.SOURCE_CHANGED, name, text)
            else:
                text = message("verify.missing", "it is missing.")
                self._fault(ErrorCode.SOURCE_NOT_FOUND, name, text)
        self._report.files += len(listed.keys() - differing - {RECORD})
        # Signing programs save a signature beside its document, from where it is then attached.
        attached = {sha256 for name, sha256 in listed.items() if name.startswith(SIGNATURES)}
        for name in sorted(self._found.keys() - listed.keys() - differing - {RECORD}):
            if _AMONG_DOCUMENTS.fullmatch(name) and self._found[name] not in attached:
                text = message("verify.added", "it was added: the record doesn't list it.")
                self._fault(ErrorCode.CONFLICT, name, text)
            else:
                self._report.unlisted.append(self._shown(name))

    def _check_signatures(self, record: ProtocolRecord, listed: Mapping[str, str]) -> None:
        hashes = {name: self._found[name] for name in listed if name in self._found}
        found: dict[str, Signature] = {}
        for name in (name for name in hashes if name.startswith(SIGNATURES)):
            try:
                found |= {each.id: each for each in self._signatures_in(name, hashes)}
            except Refusal as refusal:
                self._fault(refusal.code, name, refusal.message)
        faulty = {each.file for each in self._report.problems}
        for each in record.signatures:
            if not _agrees(each, found.get(each.id)) and self._shown(each.file) not in faulty:
                text = message(
                    "verify.signature_not_there",
                    "it lacks the signature of {signer} that the record lists.",
                    signer=each.signer,
                )
                self._fault(ErrorCode.SIGNATURE_REFUSED, each.file, text)
        signed = {each.document for each in found.values()}
        documents = sorted(filter(_DOCUMENT.fullmatch, hashes))
        self._report.unsigned += (self._shown(name) for name in documents if name not in signed)
        for each in found.values():
            self._report.signatures.append(each.model_copy(update={"file": self._shown(each.file)}))
            if self._settings.signature_authorities and each.status is not SignatureStatus.VALID:
                self._fault(ErrorCode.SIGNATURE_REFUSED, each.file, each.notes[0].message)

    def _signatures_in(self, name: str, hashes: Mapping[str, str]) -> list[Signature]:
        path = self._paths[name]
        (names,) = jobs.find_signed([path], hashes)
        (found,) = jobs.check_signatures({path: {n: self._paths[n] for n in names}}, self._settings)
        return [each.model_copy(update={"file": name}) for each in found]

    def _fault(self, code: ErrorCode, name: str, text: str) -> None:
        file = self._shown(name)
        self._report.problems.append(Problem(code=code, message=located(file, text), file=file))

    def _shown(self, name: str) -> str:
        return (self._folder.relative_to(self._root) / name).as_posix()


def _agrees(listed: Signature, found: Signature | None) -> bool:
    if found is None or found.signer != listed.signer:
        return False
    return None in (listed.document, found.document) or listed.document == found.document


def _files_in(folder: Path) -> Iterator[tuple[str, Path]]:
    for top in (each for each in folder.iterdir() if each.name not in _NOT_OF_THIS_VERSION):
        for path in top.rglob("*") if top.is_dir() else [top]:
            if path.is_file() and not _LEFT_BY_PROGRAMS.fullmatch(path.name):
                yield path.relative_to(folder).as_posix(), path


@contextmanager
def _as_folder(path: Path) -> Iterator[Path]:
    if path.is_dir():
        yield path
        return
    with TemporaryDirectory(prefix="minutary-verify-") as scratch:
        _unpack(path, Path(scratch))
        tops = [each for each in Path(scratch).iterdir() if each.name != "__MACOSX"]
        yield tops[0] if len(tops) == 1 and tops[0].is_dir() else Path(scratch)


def _unpack(path: Path, folder: Path) -> None:
    if path.is_file() and _AMONG_DOCUMENTS.fullmatch(path.name):
        text = message(
            "verify.one_file",
            "one file can't be checked by itself. Give the folder or the archive that it came in.",
        )
        raise Refusal(ErrorCode.INVALID_REQUEST, located(str(path), text))
    limit = Limits().max_upload_bytes
    try:
        with zipfile.ZipFile(path) as archive:
            entries = [each for each in archive.infolist() if not each.is_dir()]
            if sum(each.file_size for each in entries) > limit:
                text = message(
                    "verify.zip_too_large",
                    "it unpacks to over {limit:,} bytes. Unpack it yourself, and check the folder.",
                    limit=limit,
                )
                raise Refusal(ErrorCode.LIMIT_EXCEEDED, located(str(path), text))
            # Of two entries with one name, another program might show the one that isn't checked.
            if len({archive.extract(each, folder) for each in entries}) != len(entries):
                raise zipfile.BadZipFile
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        text = message("verify.bad_zip", "it is not a zip, or is damaged, or has a file twice.")
        raise Refusal(ErrorCode.SOURCE_UNREADABLE, located(str(path), text)) from None
