"""The peak memory of each service's main process, on meetings that are hard on it. Linux only."""

import re
import sys
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

from benchmarks.figures import at_most
from benchmarks.large_meetings import divided_votes, huge_extra, many_versions
from benchmarks.servers import durable_servers
from benchmarks.workload import PICTURE, draft
from tests.support.docx_writing import unzipped
from tests.support.meetings import MeetingFolder
from tests.support.systems import System

MB = 2**20
TARGET_MB = 400
DOWNLOADS_AT_ONCE = 3
PATIENCE = 1800


def large_drafts(system: System, drafts: int, megabytes: int) -> None:
    """Upload, generate, download three archives at once; then upload and generate again."""
    meeting = MeetingFolder(system.folder / "meeting", drafts)
    for question in meeting.questions:
        meeting.write_draft(question["number"], _scanned(question["number"], megabytes))
    client = system.client
    agenda_id = client.upload(meeting.path).agenda_id
    task = client.wait(client.submit(agenda_id), PATIENCE)
    assert task.protocol_id, task

    def download(place: int) -> int:
        packed = client.download_archive(task.protocol_id, system.folder / f"{place}.zip")
        size = packed.stat().st_size
        packed.unlink()
        return size

    with ThreadPoolExecutor(DOWNLOADS_AT_ONCE) as threads:
        sizes = list(threads.map(download, range(DOWNLOADS_AT_ONCE)))
    assert min(sizes) > 2 * drafts * megabytes * MB, (
        "each picture is in its extract and the protocol"
    )
    client.upload(meeting.path, agenda_id)
    assert client.wait(client.submit(agenda_id), PATIENCE).protocol_id == task.protocol_id


def _scanned(number: str, megabytes: int) -> bytes:
    """A draft whose picture is this much noise."""
    pixels, png = Random(number).randbytes(megabytes * MB), BytesIO()
    Image.frombytes("L", (2048, len(pixels) // 2048), pixels).save(png, "PNG", compress_level=0)
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_STORED) as archive:
        for name, part in (unzipped(draft(number)) | {PICTURE: png.getvalue()}).items():
            archive.writestr(name, part)
    return packed.getvalue()


def _peak_mb(pid: int) -> float:
    """The kernel's high-water mark of resident memory, which no spike can slip past."""
    peak = re.search(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    return int(peak[1]) / 1024


def main(
    drafts: int = 48,
    megabytes: int = 20,
    members: int = 1000,
    questions: int = 2000,
    versions: int = 10,
) -> bool:
    large, sizes = f"{members} members, {questions} questions", (members, questions)
    cases: dict[str, Callable[[System], None]] = {
        f"{drafts} drafts of {megabytes} MB": partial(
            large_drafts, drafts=drafts, megabytes=megabytes
        ),
        f"{large}, {versions} versions": lambda system: many_versions(system, *sizes, versions),
        f"{large}, random votes": lambda system: divided_votes(system, *sizes),
        "A huge extra": huge_extra,
    }
    met = []
    with durable_servers() as servers:
        for name, case in cases.items():
            print(f"\n{name}")
            with servers.minutary() as system:
                case(system)
                for each in system.services:
                    met.append(at_most(TARGET_MB, f"{each.service}, MB", _peak_mb(each.pid)))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
