"""A meeting in which everything that must stay out of some document has a word of its own."""

import json
import re

from tests.support.docx_reading import Document, text_of
from tests.support.docx_writing import (
    LANDSCAPE,
    bookmarked,
    image,
    note,
    note_mark,
    p,
    picture,
    png,
    style,
    word_file,
)

SIGNERS = ("Orlova", "Finch")
MEMBERS = [
    {"id": "orlova", "name": "Anna Orlova", "role": "chair", "extra": {"desk": "Xdesk"}},
    {"id": "belov", "name": "Igor Belov", "position": "Xtreasurer", "role": "deputy_chair"},
    {"id": "kimble", "name": "Owen Kimble", "veto": True},
    {"id": "parker", "name": "Iris Parker", "proxy": {"name": "Paul Lapin"}},
    {"id": "quill", "name": "Mary Quill", "joinedAt": "2"},
    {"id": "rowntree", "name": "Sam Rowntree", "proxy": "Igor Belov"},
    {"id": "stroud", "name": "Tom Stroud", "attended": False},
]
NAMES = ("Belov", "Kimble", "Parker", "Lapin", "Quill", "Rowntree", "Stroud")
PDF = b"%PDF-1.7 the site plan"
A5 = '<w:pgSz w:w="8391" w:h="11906"/>'
COLOURS = {"1": "red", "2": "green", "3": "blue", "4": "yellow"}
SAID = ("speaker", "discussion", "dissent", "action", "invitee", "extra", "mover")
"""What only members may read of a question."""
DECIDED = ("title", "decision", "note", "annex", "annextitle", "file", "style", "mark")
VOTES = {
    "1": {"votes": {"all": "for", "belov": "against"}},
    "2": {"votes": {"all": "for", "kimble": "against"}},
    "3": {"votes": {"all": "for"}, "restricted": True, "publicTitle": "A staff matter"},
    "4": {
        "chair": "belov",
        "castingVote": "for",
        "votes": {"orlova": "recused", "belov": "for", "parker": "for", "kimble": "abstain"}
        | {"quill": "against", "rowntree": "against"},
    },
}


def word(kind, number):
    return f"X{kind}{number}"


def secrets_of(number, kinds=(*SAID, *DECIDED)):
    pictures = [png(COLOURS[number])] if "decision" in kinds else []
    return [*(word(kind, number) for kind in kinds), *pictures]


def found_in(content, secrets):
    """The secrets that any part of a Word file has, in its bytes or in its runs put together."""
    document = Document(content)
    parts = (name for name in document.parts if re.fullmatch(r"word/\w+\.xml", name))
    text = " ".join([*document.parts, *(text_of(document.xml(name)) for name in parts)]).lower()
    return [s for s in secrets if document.holds(s) or (isinstance(s, str) and s.lower() in text)]


def write_meeting(folder, language="en", **changes):
    """Question 3 is restricted, 2 is vetoed, and 4 is decided by its own chair's casting vote."""
    meeting = {
        "number": "7",
        "date": "2026-04-18",
        "language": language,
        "organization": "Harbour Works Ltd",
        "committee": {"name": "Board", "extra": {"room": "Xroom"}},
        "members": MEMBERS,
        "secretary": {"name": "Dora Finch"},
        "invited": [{"name": "Xguest"}],
        "extra": {"note": "Xmeetingextra"},
        "questions": [_question(folder, number) for number in VOTES],
    } | changes
    save(folder, meeting)
    return meeting


def save(folder, meeting):
    (folder / "meeting.json").write_text(json.dumps(meeting), encoding="utf-8")


def put(folder, path, content):
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_bytes(content)
    return path


def _question(folder, n):
    draft = word_file(
        p(bookmarked(word("mark", n), word("decision", n)), note_mark(1), style=word("style", n)),
        p(picture()),
        styles=style(word("style", n), rPr="<w:i/>"),
        footnotes=note(1, word("note", n)),
        links={"rPicture": image(COLOURS[n])},
    )
    annex = word_file(word("annex", n), section={"1": LANDSCAPE, "2": A5}.get(n, ""))
    return {
        "number": n,
        "title": word("title", n),
        "speaker": word("speaker", n),
        "movedBy": word("mover", n),
        "secondedBy": "kimble",
        "discussion": word("discussion", n),
        "sourceFileId": put(folder, f"drafts/{n}.docx", draft),
        "dissents": [{"member": "belov", "text": word("dissent", n)}],
        "actions": [{"text": word("action", n), "owner": "parker"}],
        "invited": [{"name": word("invitee", n)}],
        "extra": {"note": word("extra", n)},
        "attachments": [
            {"fileId": put(folder, f"papers/{word('file', n)}.pdf", PDF + n.encode())},
            {"fileId": put(folder, f"papers/{n}.docx", annex), "title": word("annextitle", n)},
        ],
    } | VOTES[n]
