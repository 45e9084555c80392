"""A small meeting in a folder, to be changed between runs."""

import json

from tests.support.docx_reading import Document
from tests.support.docx_writing import p, word_file

MEMBERS = [
    {"id": "ames", "name": "Ruth Ames", "role": "chair"},
    {"id": "bond", "name": "Colin Bond"},
    {"id": "cole", "name": "Irene Cole"},
]


def text_in(file):
    """The paragraphs of a Word file's body, a line each."""
    return "\n".join(Document(file if isinstance(file, bytes) else file.read_bytes()).lines)


class MeetingFolder:
    """Change `data`, then `save()`. Question n has the draft drafts/n.docx."""

    def __init__(self, path, questions=3, **particulars):
        self.path = path
        (path / "drafts").mkdir(parents=True)
        self.data = {
            "number": "7",
            "date": "2026-04-18",
            "language": "en",
            "organization": "Harbour Works Ltd",
            "committee": {"name": "Finance Committee", "type": "finance"},
            "members": MEMBERS,
            "secretary": {"name": "Dora Finch"},
            "questions": [],
            **particulars,
        }
        for _ in range(questions):
            self.add_question()
        self.save()

    def __fspath__(self):
        return str(self.path)

    __str__ = __fspath__

    @property
    def questions(self):
        return self.data["questions"]

    def add_question(self):
        number = str(len(self.questions) + 1)
        self.write_draft(number, f"Approve the purchase of crane {number}.")
        votes = {member["id"]: "for" for member in MEMBERS}
        draft = f"drafts/{number}.docx"
        self.questions.append(
            {"number": number, "title": f"Crane {number}", "sourceFileId": draft, "votes": votes}
        )

    def add_prkk(self, text="Extend the loan by a year."):
        number = str(len(self.questions) + 1)
        lines = "EXTRACT FROM MINUTES No. 3", "RESOLVED:", text, "Chair ________ A. Stone"
        self.write_draft(number, word_file(*map(p, lines)))
        file = f"drafts/{number}.docx"
        self.questions.append(
            {"number": number, "title": "Loan", "kind": "prkk", "prkkExtractFileId": file}
        )

    def write_draft(self, number, content):
        """`content` is the draft's one paragraph, or the whole file."""
        file = word_file(p(content)) if isinstance(content, str) else content
        (self.path / f"drafts/{number}.docx").write_bytes(file)

    def save(self):
        (self.path / "meeting.json").write_text(json.dumps(self.data), encoding="utf-8")
        return self.path
