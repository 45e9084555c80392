"""Generates through a gateway: uploads the meeting, waits, and downloads the documents."""

import zipfile
from pathlib import Path
from tempfile import mkdtemp
from uuid import UUID

from minutary.client import Client, TaskFailed
from minutary.client.errors import ApiError
from minutary.errors import ErrorCode, MinutaryError
from minutary.limits import Limits
from minutary.meeting import open_folder
from minutary.pdf.result import Converted
from minutary.record import PROTOCOL, RECORD, ProtocolRecord, extract_name, pdf_name
from minutary_cli.generating.options import GenerateOptions
from minutary_cli.generating.output import Documents, OutputFolder, warn_of_lost
from minutary_cli.generating.pdfs import write_with_pdfs
from minutary_cli.generating.progress import progress
from minutary_cli.generating.valid_meeting import read_valid_meeting
from minutary_cli.generating.warning import warn


def generate_remotely(options: GenerateOptions, server: str, token: str | None) -> ProtocolRecord:
    limits = Limits()
    with open_folder(options.folder, limits) as folder:
        meeting = read_valid_meeting(folder, limits)
    with OutputFolder.locked(options.out, options.force) as output, Client(server, token) as client:
        output.check_writable(meeting, options.folder, server.rstrip("/"))
        agenda_id = client.upload(options.folder, output.manifest.server_agenda_id).agenda_id
        output.update_manifest(server_agenda_id=agenda_id)
        record = _run_task(client, agenda_id)
        for each in client.versions(agenda_id):
            if each.version != record.version and output.needs_copy(each):
                _keep_version(client, client.record(each.protocol_id), output)
        return write_remote_version(client, record, output, pdf=options.pdf)


def write_remote_version(
    client: Client, record: ProtocolRecord, output: OutputFolder, *, pdf: bool
) -> ProtocolRecord:
    """Downloads a version into the folder, with its signatures."""
    packed, documents = _download(client, record, output, pdf=False)
    made: Converted | MinutaryError | None
    try:
        made = remote_pdfs(client, record, output) if pdf else None
    except MinutaryError as error:
        made = error
    return write_with_pdfs(output, record.with_signatures(packed.signatures), documents, made)


def _run_task(client: Client, agenda_id: UUID) -> ProtocolRecord:
    with progress() as show:
        task = client.wait(
            client.submit(agenda_id),
            on_progress=lambda now: show(now.phase, now.questions_done, now.questions_total),
        )
    if task.protocol_id is None:
        raise TaskFailed(task)
    remade = {each.number for each in client.questions(task.task_id) if not each.reused}
    return client.record(task.protocol_id).with_remade(remade)


def _keep_version(client: Client, record: ProtocolRecord, output: OutputFolder) -> None:
    """Saves an earlier version, from the output folder's copies if the server has lost its own."""
    try:
        record, documents = _download(client, record, output, pdf=False)
    except ApiError as error:
        if error.code not in (ErrorCode.SOURCE_NOT_FOUND, ErrorCode.SOURCE_CHANGED):
            raise
        warn(error.problem)
        if record.protocol_id != output.manifest.protocol_id:
            return
        names = [name for name in output.manifest.written if name != RECORD]
        documents = {name: output.root / name for name in names if output.is_unedited(name)}
        if lost := [name for name in names if name not in documents]:
            warn_of_lost(record.version, lost)
    output.keep_version(record, documents)


def remote_pdfs(client: Client, record: ProtocolRecord, output: OutputFolder) -> Converted:
    """Downloads the PDFs. The gateway gives all of them, or none."""
    try:
        packed, files = _download(client, record, output, pdf=True)
    except ApiError as error:
        if not error.problems:
            raise
        return Converted(problems=list(error.problems))
    warnings = [each for each in packed.warnings if each not in record.warnings]
    words = [name for name in record.files or _word_names(record) if name.endswith(".docx")]
    pdfs = {name: files[pdf_name(name)] for name in words if pdf_name(name) in files}
    return Converted(pdfs, warnings=warnings)


def _download(
    client: Client, record: ProtocolRecord, output: OutputFolder, *, pdf: bool
) -> tuple[ProtocolRecord, Documents]:
    """Downloads a version's archive. Returns the record in it, and its other files by name."""
    folder = Path(mkdtemp(dir=output.scratch))
    saved = client.download_archive(record.protocol_id, f"{folder}.zip", pdf=pdf)
    with zipfile.ZipFile(saved) as archive:
        packed = ProtocolRecord.model_validate_json(archive.read(RECORD))
        # `extract` drops whatever would lead out of the folder, so the names are taken from it.
        paths = [Path(archive.extract(n, folder)) for n in archive.namelist() if n != RECORD]
    files = {path.relative_to(folder).as_posix(): path for path in paths}
    return packed, {name: path for name, path in files.items() if not name.startswith(".")}


def _word_names(record: ProtocolRecord) -> list[str]:
    """The documents of a record that lists no files, as release 1.0.0's does not."""
    return [PROTOCOL, *(extract_name(each.number) for each in record.questions)]
