"""Generating through a gateway. The output folder remembers its agenda there."""

import zipfile
from functools import partial
from uuid import UUID

from minutary.client import Client, TaskFailed
from minutary.limits import Limits
from minutary.meeting import file_name, open_folder
from minutary.record import ProtocolRecord
from minutary_cli.generating.intake import sound_meeting
from minutary_cli.generating.order import Order
from minutary_cli.generating.output import Documents, Output
from minutary_cli.generating.progress import progress


def generate_remotely(order: Order, server: str, token: str | None) -> ProtocolRecord:
    limits = Limits()
    with open_folder(order.folder, limits) as folder:
        meeting = sound_meeting(folder, limits)
    with Output.locked(order.out, order.force) as output, Client(server, token) as client:
        output.admit(meeting, order.folder, server.rstrip("/"))
        agenda_id = client.upload(order.folder, output.ledger.server_agenda_id).agenda_id
        output.note(server_agenda_id=agenda_id)
        record = _run_task(client, agenda_id)
        for each in client.versions(agenda_id):
            if each.version != record.version and not output.has_version(each.version):
                old = client.record(each.protocol_id)
                output.keep_version(old, _download(client, old, output, "docx"))
        to_pdf = partial(_pdfs, client, record, output) if order.pdf else None
        output.write(record, _download(client, record, output, "docx"), to_pdf)
    return record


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


def _pdfs(client: Client, record: ProtocolRecord, output: Output, wanted: Documents) -> Documents:
    pdfs = _download(client, record, output, "pdf")
    return {name: pdfs[name] for name in wanted}


def _download(client: Client, record: ProtocolRecord, output: Output, form: str) -> Documents:
    """By the Word file's name, whatever the form."""
    folder = output.scratch / f"{record.version}-{form}"
    packed = client.download_archive(record.protocol_id, f"{folder}.zip", pdf=form == "pdf")
    stems = ["protocol", *(f"extracts/{file_name(each.number)}" for each in record.questions)]
    with zipfile.ZipFile(packed) as archive:
        archive.extractall(folder, [f"{stem}.{form}" for stem in stems])
    return {f"{stem}.docx": folder / f"{stem}.{form}" for stem in stems}
