"""Makes a checked PDF of each Word file in a folder: which are withheld, and what checking costs.

    python -m benchmarks.pdf_corpus FOLDER

Set MINUTARY_OFFICE_COMMAND to try another LibreOffice.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from minutary.pdf.converting import to_pdfs
from minutary.pdf.settings import OfficeSettings


def main(folder: Path) -> None:
    documents = {str(path.relative_to(folder)): path for path in sorted(folder.rglob("*.docx"))}
    with TemporaryDirectory() as scratch:
        before = os.times()
        made = to_pdfs(documents, Path(scratch), OfficeSettings())
        own, own_system, office, office_system, _ = (
            end - start for start, end in zip(before, os.times(), strict=True)
        )
    for problem in (*made.problems, *made.warnings):
        print(f"{problem.code}: {problem.message}")
    print(f"{len(made.pdfs)} of {len(documents)} PDFs are whole; {len(made.warnings)} warnings")
    share = (own + own_system) / (office + office_system)
    print(f"Checking took {share:.0%} of the CPU time that LibreOffice did")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
