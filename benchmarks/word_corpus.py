"""Puts Word files through Minutary, and shows the results to two other readers.

    python -m benchmarks.word_corpus FOLDER_OR_FILE... [--keep DIR]

Each file becomes two questions' draft. Microsoft's validator must find no error in an extract or
a protocol that the drafts lacked, and LibreOffice must open them and show the same list numbers.
The examples' documents must have no error at all. Exits 1 if anything is found.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary.errors import Refusal
from minutary.word import Draft
from tests.documents.builders import (
    EXAMPLES,
    LIMITS,
    generate,
    generate_folder,
    meeting_of,
    question,
)
from tests.support.libreoffice import renumbered, shown_lines
from tests.support.validator import new_errors

DRAFTS_IN_A_MEETING = 20
Finding = tuple[Path, str]


@dataclass(frozen=True)
class Written:
    path: Path
    drafts: Sequence[Path]


def write_meeting(drafts: Sequence[Path], folder: Path) -> list[Written]:
    """Each draft comes twice, so that every name and id in it meets its double."""
    files = {f"{at}.docx": draft.read_bytes() for at, draft in enumerate(drafts)}
    made = generate(meeting_of(*(question(sourceFileId=name) for name in [*files] * 2)), files)
    folder.mkdir(parents=True, exist_ok=True)
    written = [Written(folder / "protocol.docx", [*drafts] * 2)]
    written += [Written(folder / f"{at}-{each.name}", [each]) for at, each in enumerate(drafts)]
    for each, content in zip(written, [made.protocol, *made.extracts.values()], strict=False):
        each.path.write_bytes(content)
    return written


def write_examples(folder: Path) -> Iterator[Written]:
    for meeting in sorted(EXAMPLES.glob("*/meeting.yaml")):
        made = generate_folder(meeting.parent)
        for name, content in {"protocol": made.protocol, **made.extracts}.items():
            path = folder / f"{meeting.parent.name}-{name}.docx"
            path.write_bytes(content)
            yield Written(path, [])


def validator_findings(written: Sequence[Written]) -> Iterator[Finding]:
    for each in written:
        for error in sorted(new_errors(each.path, dict.fromkeys(each.drafts))):
            yield each.path, error


def libreoffice_findings(written: Sequence[Written]) -> Iterator[Finding]:
    paths = list(dict.fromkeys(path for each in written for path in (each.path, *each.drafts)))
    shown = dict(zip(paths, shown_lines(paths), strict=True))
    for each in written:
        if any(shown[draft] is None for draft in each.drafts):
            continue
        if (after := shown[each.path]) is None:
            yield each.path, "LibreOffice can't open it"
            continue
        # LibreOffice shows deleted paragraphs, and counts them.
        settled = [draft for draft in each.drafts if not has_tracked_changes(draft)]
        for line in renumbered([line for draft in settled for line in shown[draft]], after):
            yield each.path, f"LibreOffice numbers this line differently: {line[:80]}"


def has_tracked_changes(path: Path) -> bool:
    warnings = Draft.open(path.read_bytes(), LIMITS).warnings
    return any(warning.code == "REVISIONS_ACCEPTED" for warning in warnings)


def is_accepted(path: Path) -> bool:
    try:
        Draft.open(path.read_bytes(), LIMITS)
    except Refusal as refusal:
        print(f"{path}: refused: {refusal}")
        return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="+", type=Path, help=".docx files, or folders of them")
    parser.add_argument("--keep", type=Path, help="leave the documents in this folder")
    args = parser.parse_args()
    files = [f for p in args.paths for f in (sorted(p.rglob("*.docx")) if p.is_dir() else [p])]
    drafts = list(filter(is_accepted, files))
    found = 0
    with TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        written = list(write_examples(folder))
        for at in range(0, len(drafts), DRAFTS_IN_A_MEETING):
            written += write_meeting(drafts[at : at + DRAFTS_IN_A_MEETING], folder / str(at))
        for findings in (libreoffice_findings, validator_findings):
            for path, finding in findings(written):
                print(f"{path.relative_to(folder)}: {finding}", flush=True)
                found += 1
    print(f"{len(drafts)} of {len(files)} files taken, {len(written)} documents, {found} findings")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
