"""The extracts and the protocol by docxtpl, with each draft as a subdocument.

python -m benchmarks.peers.docxtpl_loop MEETING TEMPLATES OUT
"""

import json
import sys
from pathlib import Path

from docxtpl import DocxTemplate


def generate(folder: Path, templates: Path, out: Path) -> None:
    meeting = json.loads((folder / "meeting.json").read_bytes())

    def render(template: str, questions: list[dict], path: Path) -> None:
        document = DocxTemplate(templates / template)
        drafts = [document.new_subdoc(folder / each["sourceFileId"]) for each in questions]
        blocks = zip(questions, drafts, strict=True)
        document.render({"meeting": meeting, "questions": questions, "blocks": blocks})
        document.save(path)

    (out / "extracts").mkdir(parents=True)
    for question in meeting["questions"]:
        render("extract.docx", [question], out / f"extracts/{question['number']}.docx")
    render("protocol.docx", meeting["questions"], out / "protocol.docx")


if __name__ == "__main__":
    generate(*map(Path, sys.argv[1:]))
