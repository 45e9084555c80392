"""What LibreOffice makes of Word files: a second reader, which shares no code with ours."""

import shutil
import subprocess
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary.pdf.libreoffice import BATCH, PROFILE
from tests.support.programs import program


def shown_lines(paths):
    """Each file's lines, with the list numbers before them; None for a file that won't open."""
    texts = converted(paths, "txt:Text (encoded):UTF8")
    return [text and _lines(text.decode("utf-8-sig")) for text in texts]


def converted(paths, writer):
    with TemporaryDirectory() as scratch:
        profile, out = Path(scratch, "profile"), Path(scratch, "out")
        (profile / "user").mkdir(parents=True)
        # With Minutary's settings, a file's links are not followed.
        shutil.copyfile(PROFILE, profile / "user" / "registrymodifications.xcu")
        copies = [shutil.copyfile(p, Path(scratch, f"{at}.docx")) for at, p in enumerate(paths)]
        command = [program("soffice"), f"-env:UserInstallation={profile.as_uri()}", "--headless"]
        command += ["--infilter=MS Word 2007 XML", "--convert-to", writer, "--outdir", out]
        for start in range(0, len(copies), BATCH):
            batch = copies[start : start + BATCH]
            subprocess.run([*command, *batch], capture_output=True, check=True, timeout=1200)
        results = [out / f"{copy.stem}.{writer.partition(':')[0]}" for copy in copies]
        return [each.read_bytes() if each.exists() else None for each in results]


def _lines(text):
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def renumbered(before, after):
    """The lines of `before` that `after` shows with another list number, or none, or a new one."""
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return [
        line
        for change, start, end, new_start, new_end in changes
        if change == "replace"
        for line in before[start:end]
        if any(_readings(line) & _readings(other) for other in after[new_start:new_end])
    ]


def _readings(line):
    """A line as it is, and without its first word, which may be a number or a bullet."""
    return {line, line.partition(" ")[2]} - {""}
