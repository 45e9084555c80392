"""Lists a question's attachments, and makes annexes of those that are Word files.

Annexes are numbered within their question, so a number is the same in the protocol and in any
extract, and tells nothing of another question.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from minutary.documents import variables
from minutary.documents.captions import Captions
from minutary.documents.draft_conversion import OLDER_KINDS
from minutary.documents.drafts import Drafts
from minutary.documents.stored_block import pack_block
from minutary.meeting import Meeting, Question, file_name
from minutary.meeting.model import Attachment
from minutary.meeting.readers.language_catalogue import Catalogue, load_catalogue
from minutary.record import attachments_folder
from minutary.stored_file import digest
from minutary.word import Fragment, sniff

WORD_KINDS = ("docx", "docm", "dotx", *OLDER_KINDS)
_NAME = re.compile(r"(?P<stem>[^/]*?)(?:\.(?P<extension>(?=\d*[a-z])[a-z\d]{1,8}))?$", re.I)


@dataclass
class Attachments:
    listed: list[variables.Attachment] = field(default_factory=list)
    annexes: list[Fragment] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    """The id of each file that goes beside the documents, by its name there."""

    @classmethod
    def of(
        cls, meeting: Meeting, question: Question, catalogue: bytes | None, drafts: Drafts
    ) -> Self:
        found, words = cls(), load_catalogue(meeting.language, catalogue)
        captions = Captions(meeting.language, catalogue, drafts.limits)
        for attachment in question.attachments:
            stem, extension = _name_of(attachment, drafts.files)
            title = attachment.title or stem
            if extension.lower() in WORD_KINDS:
                number = len(found.annexes) + 1
                heading, source = _label(words, meeting, question, number)
                label = captions.make(
                    "annex", heading, f"{source}\n{attachment.title or ''}".strip()
                )
                with drafts.opened(attachment.file_id) as (draft, _):
                    found.annexes.append(draft.on_own_pages(label))
                text = words.say("{title} (annex {annex})", title=title, annex=number)
                found.listed.append(variables.Attachment(title, text, annex=number))
            else:
                name = _free_name(question, stem, extension, found.files)
                sha256 = digest(drafts.files[attachment.file_id])
                found.files[name] = attachment.file_id
                phrase = "{title} (file {file}, SHA-256 {checksum})"
                text = words.say(phrase, title=title, file=name, checksum=sha256)
                found.listed.append(variables.Attachment(title, text, file=name, sha256=sha256))
        return found

    def stored_with(self, block: Fragment) -> bytes:
        return pack_block(block.to_bytes(), [each.to_bytes() for each in self.annexes], self.files)


def _name_of(attachment: Attachment, files: Mapping[str, bytes]) -> tuple[str, str]:
    """The file's stem and extension. A store's key may have no extension: its content then says."""
    name = _NAME.search(attachment.file_id)
    assert name, "any text ends with a stem"
    if name["extension"]:
        return name["stem"], name["extension"]
    kind = sniff(files[attachment.file_id])
    return name["stem"], kind if kind in (*WORD_KINDS, "pdf") else ""


def _label(words: Catalogue, meeting: Meeting, question: Question, number: int) -> tuple[str, str]:
    day = words.date(meeting.date)
    source = words.say("of minutes No. {number} of {date}", number=meeting.number, date=day)
    heading = words.say("Annex {annex} to item {item}", annex=number, item=question.number)
    return heading, source


def _free_name(question: Question, stem: str, extension: str, taken: Iterable[str]) -> str:
    """Two files of one question may have the same name, in folders of their own."""
    start = f"{attachments_folder(question.number)}/{file_name(stem)}"
    end, used = f".{extension}" if extension else "", {name.casefold() for name in taken}
    names = (f"{start} ({n}){end}" if n > 1 else start + end for n in range(1, len(used) + 2))
    return next(name for name in names if name.casefold() not in used)
