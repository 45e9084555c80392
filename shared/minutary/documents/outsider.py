"""Keeps members' names, and what members said, out of an outsider's extract.

They are taken out of the meeting before any template sees it, so no template can print them.
"""

import re
import zipfile
from collections.abc import Iterable
from dataclasses import fields, is_dataclass, replace
from html import unescape
from pathlib import Path
from typing import Any, Self

from minutary.documents import variables
from minutary.documents.brief import QuestionBrief
from minutary.documents.description import Description
from minutary.documents.short_names import short_forms
from minutary.documents.withheld import Withheld
from minutary.errors import Problem
from minutary.locales.messages import message
from minutary.meeting import Meeting, Member, Person
from minutary.meeting.readers.language_catalogue import Catalogue

_NO_MOVER = {"moved_by": None, "seconded_by": None}
_TAG_OR_PARAGRAPH_END = re.compile(r"(</w:p>|<w:(?:tab|br)\b[^>]*>)|<[^>]*>")


class Unnamed(variables.People):
    """People who print as their number. A template that counts them still counts rightly."""

    text: str

    @classmethod
    def of(cls, people: Iterable[variables.Person], text: str) -> Self:
        unnamed = cls(people)
        unnamed.text = text
        return unnamed

    def __str__(self) -> str:
        return self.text

    def lines(self) -> list[str]:
        return [self.text]


def for_outsider(brief: QuestionBrief, words: Catalogue) -> QuestionBrief:
    """The brief with the same votes, but with no names except the signers'."""
    meeting, question = brief.meeting, brief.question
    particulars = {
        "members": _without_names(meeting, words.say("name withheld")),
        "committee": meeting.committee.model_copy(update={"extra": {}}),
        "counters": (),
        "extra": {},
    }
    own: dict[str, object] = {
        "motions": tuple(motion.model_copy(update=_NO_MOVER) for motion in question.motions),
        "extra": {},
        **_NO_MOVER,
        **dict.fromkeys(("speaker", "discussion")),
        **dict.fromkeys(("dissents", "actions", "invited"), ()),
    }
    changed = {
        "meeting": meeting.model_copy(update=particulars),
        "question": question.model_copy(update=own),
    }
    return brief.model_copy(update=changed)


def _without_names(meeting: Meeting, withheld: str) -> tuple[Member, ...]:
    presiding, holders = meeting.presiding, meeting.proxies

    def without_name(member: Member) -> Member:
        holder = holders.get(member.id)
        # An outside holder's stand-in must not be taken for a member's name.
        proxy = holder.id if isinstance(holder, Member) else holder and Person(name="—")
        unnamed = {} if member is presiding else {"name": withheld, "position": None}
        return member.model_copy(update={"proxy": proxy, "extra": {}, **unnamed})

    return tuple(map(without_name, meeting.members))


def with_lists_counted(described: Description, words: Catalogue) -> Description:
    """The variables, with each list of members made to print as its length."""
    name = words.say("name withheld")
    nobody = variables.Person(name=name, full=name, short=name, listed=name, extra=Withheld())

    def unnamed(people: variables.People, phrase: str) -> variables.People:
        text = words.say(phrase, count=len(people))
        return Unnamed.of([nobody] * len(people), text) if people else people

    def counted(value: Any, field: str = "") -> Any:
        if field.endswith("extra"):
            return Withheld()
        if isinstance(value, variables.People):
            # A tally has stated its count already.
            return unnamed(value, "not named" if field == "named" else "{count} (not named)")
        if type(value) is tuple:
            return tuple(map(counted, value))
        if is_dataclass(value) and not isinstance(value, type):
            inner = {f.name: counted(getattr(value, f.name), f.name) for f in fields(value)}
            return replace(value, **inner)
        return value

    meeting = replace(described.meeting, deputy_chairs=variables.People())
    return replace(described, meeting=counted(meeting), question=counted(described.question))


def names_left_in(extract: Path, meeting: Meeting) -> list[Problem]:
    """Warns of members whom the text itself names. A decision's words can't be changed."""
    with zipfile.ZipFile(extract) as archive:
        parts = (archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
        xml = b" ".join(parts).decode(errors="replace")
    text = " ".join(unescape(_TAG_OR_PARAGRAPH_END.sub(lambda m: m[1] and " ", xml)).split())
    signers = filter(None, (meeting.presiding, meeting.secretary, meeting.certifier))
    signed = {form for signer in signers for form in (signer.name, *short_forms(signer.name))}
    for form in signed:
        text = text.replace(form, "")
    found = [m.name for m in meeting.members if m.name not in signed and _is_named(m.name, text)]
    if not found:
        return []
    said = message(
        "extract.names_members",
        "The text of this extract names these members: {names}. Minutary doesn't change a title, "
        "a decision or an annex, so read it before you send it.",
        names=found[:5] + ["…"] * (len(found) > 5),
    )
    return [Problem(code="MEMBER_NAMED", message=said)]


def _is_named(name: str, text: str) -> bool:
    """Whether the text has the name, or a Russian surname in any case."""
    listed = short_forms(name)[1]
    if listed == name and not listed.endswith("."):
        return name in text
    stem = re.sub("(?<=...)(?:ая|ий|ой|а|я)$", "", listed.split()[0])
    return stem in text and bool(re.search(rf"\b{re.escape(stem)}[а-я]{{0,3}}\b", text))
