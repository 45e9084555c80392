"""Names people as documents print them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from minutary.documents import variables
from minutary.documents.short_names import short_forms
from minutary.meeting import Meeting, Member, Person
from minutary.meeting.readers.language_catalogue import Catalogue

NOBODY = variables.People()


class Names:
    """Shortens the names of one meeting, but not those of two members who would look alike."""

    def __init__(self, meeting: Meeting, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._proxies = meeting.proxies
        self._members = {m.name: m for m in meeting.members} | {m.id: m for m in meeting.members}
        everyone = {person.name for person in self._proxies.values()} - self._members.keys()
        forms = Counter(map(short_forms, (*everyone, *(m.name for m in meeting.members))))
        self._namesakes = {form for form, count in forms.items() if count > 1}
        self._voters: dict[str, variables.Person] = {}

    def person(self, person: Person | None) -> variables.Person:
        return variables.Person() if person is None else self._described(person)

    def people(self, people: Iterable[Person]) -> variables.People:
        return variables.People(map(self._described, people))

    def voter(self, member: Member) -> variables.Person:
        """A member, with whoever held their proxy."""
        if member.id not in self._voters:
            self._voters[member.id] = self.with_notes(member)
        return self._voters[member.id]

    def with_notes(
        self, member: Member, notes: Iterable[str] = (), weight: str = ""
    ) -> variables.Person:
        """A member with their proxy and these notes after the name."""
        holder = self._described(self._proxies[member.id]).listed if member.proxy else ""
        proxy = [self._catalogue.say("by proxy: {holder}", holder=holder)] if holder else []
        return self._described(member, holder, "; ".join((*proxy, *notes)), weight)

    def voters(self, members: Iterable[Member]) -> variables.People:
        return variables.People(map(self.voter, members))

    def member(self, member_id: str) -> variables.Person:
        member = self._members.get(member_id)
        return self.voter(member) if member else self.person(Person(name=member_id))

    def named(self, who: str | None) -> str:
        """A speaker, a mover or an owner is printed as typed, unless that is a member."""
        member = self._members.get(who or "")
        return self.person(member).listed if member else who or ""

    def _described(
        self, person: Person, proxy: str = "", note: str = "", weight: str = ""
    ) -> variables.Person:
        has_namesake = short_forms(person.name) in self._namesakes
        described = _person(person.name, person.position or "", has_namesake, proxy, note, weight)
        extra = isinstance(person, Member) and person.extra
        return replace(described, extra=extra) if extra else described


@lru_cache(maxsize=32_768)
def _person(
    name: str, position: str, has_namesake: bool, proxy: str, note: str, weight: str
) -> variables.Person:
    short, listed = (name, name) if has_namesake else short_forms(name)
    after, details = f" ({note})" if note else "", "; ".join(filter(None, (position, weight)))
    full = f"{name}{after} — {details}" if details else name + after
    return variables.Person(name, position, full, short, listed + after, proxy=proxy, note=note)
