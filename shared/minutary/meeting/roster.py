"""Finds a member by id or by name: Орлова Анна Сергеевна, А. С. Орлова, or just Орлова."""

import re
from collections import defaultdict
from collections.abc import Sequence

from minutary.locales.messages import message
from minutary.meeting.field_errors import quoted
from minutary.meeting.model import Member
from minutary.meeting.synonyms import fold

_MAX_WORDS = 8
_MAX_COMPARISONS = 2_000_000
"""Enough for 1,000 namesakes. Past it, only an id or a full name is recognised."""


class Roster:
    def __init__(self, members: Sequence[Member], *, by_short_name: bool = True) -> None:
        self._found = {member.id: [member] for member in members}
        self._comparisons = 0
        self._by_id: dict[str, list[Member]] = defaultdict(list)
        self._by_name: dict[str, list[Member]] = defaultdict(list)
        self._by_word: dict[str, list[Member]] = defaultdict(list)
        for member in {member.id: member for member in members}.values():
            self._by_id[fold(member.id)].append(member)
            self._by_name[fold(member.name)].append(member)
            for word in set(fold(member.name).split()) if by_short_name else ():
                if len(word) > 1 and not word.isdigit():
                    self._by_word[word].append(member)

    def __len__(self) -> int:
        return len(self._by_id)

    def alias(self, member: Member) -> str:
        """A text that names this member alone, and is no number."""
        if self.matches(member.name) == [member] and not member.name.isdigit():
            return member.name
        text = f"{member.name} ({member.id})"
        self._found[text] = [member]
        return text

    def matches(self, typed: str) -> list[Member]:
        if typed not in self._found:
            self._found[typed] = self._search(typed)
        return self._found[typed]

    def id_of(self, typed: str) -> str:
        """The member's id, or the text itself if it fits nobody. Raises if it fits several."""
        found = self.matches(typed)
        if len(found) > 1:
            names = [f"{member.name} ({member.id})" for member in found[:5]]
            raise ValueError(
                message(
                    "member.ambiguous",
                    "{name} fits several members: {members}. Use the id.",
                    name=quoted(typed),
                    members=names,
                )
            )
        return found[0].id if found else typed

    def _search(self, typed: str) -> list[Member]:
        if whole := self._by_id.get(fold(typed)) or self._by_name.get(fold(typed)):
            return whole
        words = fold(re.sub(r"\([^()]*\)", "", typed)).split()
        if len(words) > _MAX_WORDS or self._comparisons > _MAX_COMPARISONS:
            return []
        sharing = {m.id: m for word in words for m in self._by_word.get(word, ())}
        self._comparisons += len(sharing)
        return [member for member in sharing.values() if _fits(words, fold(member.name).split())]


def not_a_member(typed: str) -> str:
    return message("member.unknown", "{name} is not among the members.", name=quoted(typed))


def _fits(typed: list[str], name: list[str]) -> bool:
    """Whether the words name this person: whole words in any order, initials in order."""
    left, initials = list(name), []
    for word in typed:
        if len(word) > 1 and word in left:
            left.remove(word)
        else:
            initials.append(word)
    if len(initials) == len(left) and all(map(_abbreviates, left, initials)):
        return True
    remaining = iter(left)
    return all(any(_abbreviates(initial, word) for word in remaining) for initial in initials)


def _abbreviates(initial: str, word: str) -> bool:
    return initial == word or (len(initial) == 1 and initial.isalpha() and word[0] == initial)
