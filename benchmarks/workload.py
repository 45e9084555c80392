"""The meeting that is measured: N distinct three-page drafts.

    python -m benchmarks.workload FOLDER [QUESTIONS]

Each draft has paragraphs, a two-level list, an 8x4 table, an 18 KB picture and a footnote, and the
theme, settings and latent styles that Word saves with any file. The same N gives the same files.
"""

import re
import sys
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from docx.shared import Cm
from PIL import Image

from examples.build_drafts import blank, clause, footnote, save, table
from tests.support.docx_writing import unzipped, zipped
from tests.support.meetings import MeetingFolder

PICTURE = "word/media/image1.png"
PICTURE_PIXELS = 160, 112  # of noise, which PNG can't shrink: 18 KB
VOCABULARY = (
    "the borrower shall provide security for each tranche before its drawdown and report on "
    "revenue under every contract within thirty days after a quarter ends while interest accrues "
    "at an agreed rate subject to review by this committee if collateral falls below limit"
)
_GAP = re.compile(rb"\[(\d+) words\]")


def write_meeting(folder: Path, questions: int) -> MeetingFolder:
    meeting = MeetingFolder(folder, questions)
    for question in meeting.questions:
        meeting.write_draft(question["number"], draft(question["number"]))
    return meeting


def draft(number: str, edition: int = 0) -> bytes:
    """Its first paragraph and its footnote name `number`."""
    random, words = Random(f"{number} {edition}"), VOCABULARY.split()

    def sentence(gap: re.Match[bytes]) -> bytes:
        return " ".join(random.choices(words, k=int(gap[1]))).capitalize().encode()

    parts = {
        name: _GAP.sub(sentence, content).replace(b"[number]", number.encode())
        for name, content in _model().items()
    }
    return zipped(parts | {PICTURE: _picture(random)})


@cache
def _model() -> dict[str, bytes]:
    """The parts of a draft, with gaps for its words."""
    document = blank()
    document.add_paragraph("Draft [number]. [40 words].")
    for _ in range(12):
        paragraph = document.add_paragraph("[30 words]. ")
        paragraph.add_run("[4 words]. ").bold = True
        paragraph.add_run("[30 words].")
    footnote(document, paragraph, "Note [number]. [12 words].")
    for _ in range(4):
        clause(document, "[20 words]:")
        for _ in range(3):
            clause(document, "[16 words].", depth=1)
    table(document, *[" | ".join(["[2 words]"] * 4)] * 8)
    document.add_picture(BytesIO(_picture(Random(0))), width=Cm(6))
    document.add_paragraph("[40 words].")
    with TemporaryDirectory() as scratch:
        save(document, Path(scratch, "model.docx"))
        return unzipped(Path(scratch, "model.docx").read_bytes())


def _picture(random: Random) -> bytes:
    width, height = PICTURE_PIXELS
    png = BytesIO()
    Image.frombytes("L", PICTURE_PIXELS, random.randbytes(width * height)).save(png, "PNG")
    return png.getvalue()


if __name__ == "__main__":
    write_meeting(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 200)
