"""`minutary generate --pdf` from cold, against one LibreOffice batch over the same Word files.

The batch gets the files ready made, a profile that it has used before, and the same PDF/A options.
It checks nothing and stores nothing.
"""

import sys
from pathlib import Path

from benchmarks.figures import at_least, at_most, show
from benchmarks.job import job_of
from benchmarks.processes import Cost, cost_of
from benchmarks.workload import draft
from minutary.pdf import libreoffice
from minutary.pdf.converting import PDF_A
from minutary.pdf.settings import OfficeSettings
from minutary.stored_file import digest_of_file
from minutary_cli.local.service import MINUTARY


def documents(out: Path, extension: str) -> list[Path]:
    return [out / f"protocol.{extension}", *sorted(out.glob(f"extracts/*.{extension}"))]


def generate(meeting: Path, out: Path) -> Cost:
    cost = cost_of(*MINUTARY, "generate", meeting, "--out", out, "--pdf")
    assert all(word.with_suffix(".pdf").exists() for word in documents(out, "docx"))
    return cost


def one_batch(words: list[Path], profile: Path, out: Path) -> Cost:
    program = libreoffice.require(OfficeSettings())
    options = f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", PDF_A
    cost = cost_of(program, *options, "--outdir", out, *words)
    assert len(list(out.glob("*.pdf"))) == len(words)
    return cost


def main(questions: int = 200, runs: int = 3) -> bool:
    with job_of(1) as smallest, job_of(questions) as job:
        profile, meeting = smallest.folder / "profile", job.meeting.save()
        generate(smallest.meeting.save(), out := smallest.folder / "out")
        one_batch(documents(out, "docx"), profile, smallest.folder / "batch")

        ours, theirs = [], []
        for run in range(runs):
            ours.append(generate(meeting, out := job.folder / f"ours-{run}"))
            theirs.append(one_batch(documents(out, "docx"), profile, job.folder / f"batch-{run}"))

        # No two conversions give the same bytes.
        before = {pdf: digest_of_file(pdf) for pdf in documents(out, "pdf")}
        job.meeting.write_draft("1", draft("1", edition=1))
        again = generate(meeting, out)
        remade = [pdf.name for pdf, sha256 in before.items() if digest_of_file(pdf) != sha256]
        assert remade[:2] == ["protocol.pdf", "1.pdf"], remade

    seconds = {}
    for tool, costs in {"generate --pdf": ours, "one batch": theirs}.items():
        seconds[tool] = show(f"N={questions}, {tool}", [cost.seconds for cost in costs], "s")
        show("  CPU", [cost.cpu_seconds for cost in costs], "s")
    show("after one draft was changed", [again.seconds], "s")
    met = [
        at_least(
            1.5, "one batch / generate --pdf", seconds["one batch"] / seconds["generate --pdf"]
        ),
        at_most(2, "files converted after that change", len(remade)),
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
