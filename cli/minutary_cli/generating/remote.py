"""Generates through a gateway: uploads the meeting, waits, and downloads the documents."""

import zipfile
from functools import partial
from uuid import UUID

from minutary.client import Client, TaskFailed
from minutary.client.errors import ApiError
from minutary.errors import ErrorCode
from minutary.limits import Limits
from minutary.meeting import file_name, open_folder
from minutary.pdf.result import Converted
from minutary.record import ProtocolRecord
from minutary_cli.generating.options import GenerateOptions
from minutary_cli.generating.output import RECORD, Documents, OutputFolder, warn_of_lost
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
            if each.version != record.version and not output.has_version(each.version):
                _keep_version(client, client.record(each.protocol_id), output)
        to_pdf = partial(_pdfs, client, record, output) if options.pdf else None
        return write_with_pdfs(output, record, _download(client, record, output, "docx"), to_pdf)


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
        documents = _download(client, record, output, "docx")
    except ApiError as error:
        if error.code not in (ErrorCode.SOURCE_NOT_FOUND, ErrorCode.SOURCE_CHANGED):
            raise
        warn(error.problem)
        if record.protocol_id != output.manifest.protocol_id:
            return
        names = [f"{stem}.docx" for stem in _stems(record)]
        documents = {name: output.root / name for name in names if output.is_unedited(name)}
        if lost := [name for name in names if name not in documents]:
            warn_of_lost(record.version, lost)
    output.keep_version(record, documents)


def _pdfs(
    client: Client, record: ProtocolRecord, output: OutputFolder, wanted: Documents
) -> Converted:
    """Downloads the PDFs. The gateway gives all of them, or none."""
    try:
        pdfs = _download(client, record, output, "pdf")
    except ApiError as error:
        if not error.problems:
            raise
        return Converted(problems=list(error.problems))
    with_pdf_warnings = ProtocolRecord.model_validate_json(
        pdfs["protocol.docx"].with_name(RECORD).read_bytes()
    )
    warnings = [each for each in with_pdf_warnings.warnings if each not in record.warnings]
    return Converted({name: pdfs[name] for name in wanted}, warnings=warnings)


def _download(
    client: Client, record: ProtocolRecord, output: OutputFolder, extension: str
) -> Documents:
    """Downloads a version's documents. The keys are the Word files' names, even for PDFs."""
    folder = output.scratch / f"{record.version}-{extension}"
    packed = client.download_archive(record.protocol_id, f"{folder}.zip", pdf=extension == "pdf")
    stems = _stems(record)
    with zipfile.ZipFile(packed) as archive:
        archive.extractall(folder, [RECORD, *(f"{stem}.{extension}" for stem in stems)])
    return {f"{stem}.docx": folder / f"{stem}.{extension}" for stem in stems}


def _stems(record: ProtocolRecord) -> list[str]:
    return ["protocol", *(f"extracts/{file_name(each.number)}" for each in record.questions)]
