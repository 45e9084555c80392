"""Makes a meeting's papers on this machine, replacing only those that nobody has changed."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary.documents.papers.readiness import require_ready
from minutary.documents.papers.writing import write_papers
from minutary.documents.settings import DocumentSettings
from minutary.limits import Limits
from minutary.meeting import open_folder, read_meeting
from minutary.stored_file import digest_of_file
from minutary.workers.temporary import own_temporary_folder
from minutary_cli.generating.manifest import Manifest, edits_refusal
from minutary_cli.generating.warning import warn

MANIFEST = ".minutary-papers.json"


def make_papers(source: Path, out: Path, force: bool) -> list[str]:
    """Returns the names of the files that it wrote into `out`."""
    limits, server_templates = Limits(), DocumentSettings().templates_dir
    with own_temporary_folder(), TemporaryDirectory() as scratch:
        with open_folder(source, limits) as folder:
            reading = read_meeting(folder, limits)
            meeting = require_ready(reading.legible, reading.problems)
            as_register = reading.votes_file is not None
            made = write_papers(
                folder, meeting, Path(scratch), server_templates, limits, as_register
            )
        # The other warnings are about votes and attendance, which are yet to come.
        for warning in (*(each for each in reading.warnings if not each.path), *made.warnings):
            warn(warning)
        _replace(out, made.files, force)
    return list(made.files)


def _replace(out: Path, files: Mapping[str, Path], force: bool) -> None:
    """Puts the files into `out`, and removes the ballots of those who are no longer voters."""
    out.mkdir(parents=True, exist_ok=True)
    before = Manifest.read(out / MANIFEST).written
    there = sorted(name for name in {*before, *files} if (out / name).is_file())
    edited = [name for name in there if digest_of_file(out / name) not in before.get(name, ())]
    if edited and not force:
        raise edits_refusal(out, edited)
    written = {name: (digest_of_file(path),) for name, path in files.items()}
    old_or_new = {
        name: before.get(name, ()) + written.get(name, ()) for name in {*before, *written}
    }
    Manifest(written=old_or_new).write(out / MANIFEST)
    for name in there:
        (out / name).unlink()
    for name, path in files.items():
        (out / name).parent.mkdir(exist_ok=True)
        shutil.move(path, out / name)
    Manifest(written=written).write(out / MANIFEST)
