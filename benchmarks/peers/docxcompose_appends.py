"""The extracts and the protocol by python-docx, with each draft appended by docxcompose.

python -m benchmarks.peers.docxcompose_appends MEETING TEMPLATES OUT
"""

import json
import sys
from pathlib import Path

from docx import Document
from docxcompose.composer import Composer


def generate(folder: Path, templates: Path, out: Path) -> None:
    meeting = json.loads((folder / "meeting.json").read_bytes())

    def compose(title: str, agenda: list[dict], questions: list[dict], path: Path) -> None:
        document = Document(templates / "blank.docx")
        composer, write = Composer(document), document.add_paragraph
        write(f"{meeting['organization']}, {meeting['committee']['name']}")
        write(f"{title} No. {meeting['number']} of {meeting['date']}")
        write("Present: " + ", ".join(member["name"] for member in meeting["members"]))
        for question in agenda:
            write(f"{question['number']}. {question['title']}")
        for question in questions:
            write(f"{question['number']}. {question['title']}")
            for vote in ("for", "against", "abstain"):
                write(f"{vote}: {list(question['votes'].values()).count(vote)}")
            write("RESOLVED:")
            composer.append(Document(folder / question["sourceFileId"]))
        write(f"Secretary {meeting['secretary']['name']}")
        composer.save(path)

    (out / "extracts").mkdir(parents=True)
    for question in meeting["questions"]:
        compose("EXTRACT FROM MINUTES", [], [question], out / f"extracts/{question['number']}.docx")
    compose("MINUTES", meeting["questions"], meeting["questions"], out / "protocol.docx")


if __name__ == "__main__":
    generate(*map(Path, sys.argv[1:]))
