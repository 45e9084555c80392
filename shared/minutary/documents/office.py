"""LibreOffice: PDF/A out of Word files, and Word files out of older formats.

Every run has a profile of its own, so runs never meet, and one that overstays is killed.
"""

import json
import os
import shutil
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary.documents.repacking import without_timestamps
from minutary.documents.settings import DocumentSettings
from minutary.errors import ErrorCode, Refusal

PDF_A = "pdf:writer_pdf_Export:" + json.dumps({"SelectPdfVersion": {"type": "long", "value": "2"}})
WORD = "docx:MS Word 2007 XML"
# Naming the filter keeps LibreOffice from reading a file as something else, such as a web page.
READERS = {
    "docx": "MS Word 2007 XML",
    "doc": "MS Word 97",
    "rtf": "Rich Text Format",
    "odt": "writer8",
}
OLDER_KINDS = ("doc", "rtf", "odt")
USUAL_PLACES = (
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
PROFILE = Path(__file__).with_name("office-profile.xcu")
BATCH = 200  # LibreOffice silently ignores the arguments after about 250


def available() -> bool:
    return _program() is not None


def require() -> str:
    """LibreOffice's program, for making PDFs."""
    if not (program := _program()):
        raise Refusal(
            ErrorCode.DEPENDENCY_UNAVAILABLE,
            "PDF needs LibreOffice, which is not installed. Install LibreOffice Writer, or set "
            f"{DocumentSettings.variable('office_command')} to its soffice program.",
        )
    return program


def to_pdf(docx: bytes) -> bytes:
    """A Word file as PDF/A-2b."""
    return _convert_one(docx, "docx", PDF_A)


def to_docx(content: bytes, kind: str) -> bytes:
    """`kind` is one of `OLDER_KINDS`. A refusal's message is to follow the file's name."""
    if not available():
        raise Refusal(
            ErrorCode.SOURCE_UNREADABLE,
            f"it is a .{kind} file, and reading one needs LibreOffice, which is not installed. "
            "Save it as .docx, or install LibreOffice Writer.",
        )
    return without_timestamps(_convert_one(content, kind, WORD))


def to_pdfs(paths: Sequence[Path], out_dir: Path) -> list[Path]:
    """Write each Word file into `out_dir` as `<its stem>.pdf`, and return those paths."""
    out_dir.mkdir(parents=True, exist_ok=True)
    targets = [out_dir / f"{path.stem}.pdf" for path in paths]
    with TemporaryDirectory(prefix="minutary-office-") as scratch:
        # Numbered copies: LibreOffice locks what it opens, and reads some names as options.
        copies = [Path(scratch, f"{index}.docx") for index in range(len(paths))]
        for path, copy in zip(paths, copies, strict=True):
            shutil.copyfile(path, copy)
        for start in range(0, len(copies), BATCH):
            _run(copies[start : start + BATCH], PDF_A)
        results = [
            _result(copy, PDF_A, path.name) for path, copy in zip(paths, copies, strict=True)
        ]
        for result, target in zip(results, targets, strict=True):
            shutil.move(result, target)
    return targets


def _convert_one(content: bytes, kind: str, writer: str) -> bytes:
    with TemporaryDirectory(prefix="minutary-office-") as scratch:
        source = Path(scratch, f"document.{kind}")
        source.write_bytes(content)
        _run([source], writer)
        return _result(source, writer, f"this .{kind} file").read_bytes()


def _result(source: Path, writer: str, name: str) -> Path:
    result = source.parent / "out" / f"{source.stem}.{writer.partition(':')[0]}"
    if not result.exists():
        raise Refusal(
            ErrorCode.SOURCE_UNREADABLE,
            f"LibreOffice could not open {name}. It may be damaged or password-protected.",
        )
    return result


def _program() -> str | None:
    command = DocumentSettings().office_command
    places = (command, "libreoffice", *USUAL_PLACES) if command == "soffice" else (command,)
    return next(filter(None, map(shutil.which, places)), None)


def _run(sources: Sequence[Path], writer: str) -> None:
    program, scratch = require(), sources[0].parent
    profile = scratch / "profile"
    (profile / "user").mkdir(parents=True, exist_ok=True)
    shutil.copyfile(PROFILE, profile / "user" / "registrymodifications.xcu")
    command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore"]
    command += [f"--infilter={READERS[sources[0].suffix[1:]]}", "--convert-to", writer]
    _supervise([*command, "--outdir", str(scratch / "out"), *map(str, sources)], scratch)


def _supervise(command: list[str], scratch: Path) -> None:
    """Wait for as long as each period of the timeout brings at least one more file."""
    seconds, quiet = DocumentSettings().office_seconds, subprocess.DEVNULL
    # It reads files from anyone, so it gets none of our secrets.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("MINUTARY_")}
    process = subprocess.Popen(
        command,
        stdin=quiet,
        stdout=quiet,
        stderr=quiet,
        env=environment | {"TMPDIR": str(scratch)},
        start_new_session=True,
    )
    try:
        before, after = -1, _count(scratch / "out")
        while after > before:
            with suppress(subprocess.TimeoutExpired):
                process.wait(seconds)
                return
            before, after = after, _count(scratch / "out")
        raise Refusal(
            ErrorCode.TIMED_OUT,
            f"LibreOffice did not finish a file in {seconds:g} seconds. If the file is just "
            f"large, raise {DocumentSettings.variable('office_seconds')}.",
        )
    finally:
        _stop(process)


def _count(folder: Path) -> int:
    return sum(1 for _ in folder.glob("*.pdf"))


def _stop(process: subprocess.Popen[bytes]) -> None:
    """The program is a launcher: the work is done by its child, in the same process group."""
    if process.poll() is None:
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
