"""Runs LibreOffice, each time with a profile of its own, and kills it if it hangs."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message
from minutary.pdf.settings import OfficeSettings
from minutary.workers.guard import ProcessGuard

# Naming the filter keeps LibreOffice from reading a file as something else, such as a web page.
READERS = {
    "docx": "MS Word 2007 XML",
    "doc": "MS Word 97",
    "rtf": "Rich Text Format",
    "odt": "writer8",
}
USUAL_PLACES = (
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
PROFILE = Path(__file__).with_name("office-profile.xcu")
BATCH = 200  # LibreOffice silently ignores the arguments after about 250
OLDEST = (7, 4)
"""Older versions ignore the options that ask for PDF/A."""
# It reads files from anyone, so it is told only where its programs and fonts are, and the locale.
_ALLOWED = re.compile(
    "PATH|HOME|LD_LIBRARY_PATH|LANG|LANGUAGE|LC_(ALL|CTYPE|MESSAGES|NUMERIC|PAPER|TIME)|TZ"
    "|FONTCONFIG_(FILE|PATH)|XDG_(CACHE_HOME|CONFIG_HOME|DATA_HOME|DATA_DIRS)"
    "|SYSTEMROOT|SYSTEMDRIVE|WINDIR|USERPROFILE|APPDATA|LOCALAPPDATA|PROGRAMFILES|PROGRAMDATA"
)


def find(settings: OfficeSettings) -> str | None:
    """Returns the path of LibreOffice's program, if it is installed."""
    command = settings.office_command
    places = (command, "libreoffice", *USUAL_PLACES) if command == "soffice" else (command,)
    return next(filter(None, map(shutil.which, places)), None)


def require(settings: OfficeSettings) -> str:
    """Returns the path of a LibreOffice that can make PDF/A, or raises `Refusal`."""
    variable = OfficeSettings.variable("office_command")
    if not (program := find(settings)):
        raise Refusal(
            ErrorCode.DEPENDENCY_UNAVAILABLE,
            message(
                "pdf.office_missing",
                "PDF needs LibreOffice, which is not installed. Install LibreOffice Writer and "
                "Math (libreoffice-writer and libreoffice-math), or set {variable} to its soffice "
                "program.",
                variable=variable,
            ),
        )
    version = _version(program, Path(program).stat().st_mtime, settings.office_seconds)
    if version and version < OLDEST:
        raise Refusal(
            ErrorCode.DEPENDENCY_UNAVAILABLE,
            message(
                "pdf.office_too_old",
                "PDF needs LibreOffice {oldest} or later, and this is LibreOffice {version}. "
                "Upgrade it, or set {variable} to a newer soffice program.",
                oldest=".".join(map(str, OLDEST)),
                version=".".join(map(str, version)),
                variable=variable,
            ),
        )
    return program


def environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if _ALLOWED.fullmatch(name)}


@contextmanager
def converted(
    program: str, sources: Sequence[Path | bytes], kind: str, writer: str, seconds: float
) -> Iterator[list[Path | None]]:
    """Like `convert_batch`, but raises `Refusal` if LibreOffice hangs."""
    with convert_batch(program, sources, kind, writer, seconds) as (results, hung):
        if hung:
            raise timed_out(seconds)
        yield results


@contextmanager
def convert_batch(
    program: str, sources: Sequence[Path | bytes], kind: str, writer: str, seconds: float
) -> Iterator[tuple[list[Path | None], bool]]:
    """Converts up to `BATCH` files, and yields the results and whether LibreOffice hung.

    The results are temporary. None stands for a file that didn't open, or wasn't reached.
    """
    with ProcessGuard("minutary-office-") as guard:
        profile, out = guard.folder / "profile", guard.folder / "out"
        (profile / "user").mkdir(parents=True)
        shutil.copyfile(PROFILE, profile / "user" / "registrymodifications.xcu")
        # Numbered copies: LibreOffice locks what it opens, and reads some names as options.
        copies = [guard.folder / f"{index}.{kind}" for index in range(len(sources))]
        for source, copy in zip(sources, copies, strict=True):
            if isinstance(source, bytes):
                copy.write_bytes(source)
            else:
                shutil.copyfile(source, copy)
        command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless"]
        command += ["--norestore", f"--infilter={READERS[kind]}", "--convert-to", writer]
        finished = _run(guard, [*command, "--outdir", str(out), *map(str, copies)], out, seconds)
        results = (out / f"{copy.stem}.{writer.partition(':')[0]}" for copy in copies)
        yield [result if result.exists() else None for result in results], not finished


def timed_out(seconds: float) -> Refusal:
    return Refusal(
        ErrorCode.TIMED_OUT,
        message(
            "pdf.office_timed_out",
            "LibreOffice did not finish a file in {seconds:g} seconds. If the file is just "
            "large, raise {variable}.",
            seconds=seconds,
            variable=OfficeSettings.variable("office_seconds"),
        ),
    )


def _run(guard: ProcessGuard, command: list[str], out: Path, seconds: float) -> bool:
    """Returns whether it ended by itself. It is killed once `seconds` bring no new file."""
    with (guard.folder / "output").open("wb") as output:
        quiet = subprocess.DEVNULL
        process = guard.start(command, environment(), stdin=quiet, stdout=output, stderr=quiet)
    before, after = -1, 0
    while after > before:
        with suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
            return True
        before, after = after, sum(1 for _ in out.glob("*.pdf"))
    guard.kill()
    return False


@lru_cache(maxsize=4)
def _version(program: str, _installed_at: float, seconds: float) -> tuple[int, int] | None:
    if sys.platform == "win32":  # There, --version waits for a key in a window of its own.
        return None
    with ProcessGuard("minutary-office-") as guard:
        if not _run(guard, [program, "--version"], guard.folder, seconds):
            raise timed_out(seconds)
        found = re.search(rb"LibreOffice\w* (\d+)\.(\d+)", (guard.folder / "output").read_bytes())
    return (int(found[1]), int(found[2])) if found else None
