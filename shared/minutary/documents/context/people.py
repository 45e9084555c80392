"""Names people as documents print them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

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
        if person is None:
            return variables.Person()
        name, position = person.name, person.position or ""
        short, listed = (name, name) if (forms := short_forms(name)) in self._namesakes else forms
        full = f"{name} — {position}" if position else name
        extra = person.extra if isinstance(person, Member) else {}
        return variables.Person(name, position, full, short, listed, extra)

    def people(self, people: Iterable[Person]) -> variables.People:
        return variables.People(map(self.person, people))

    def voter(self, member: Member) -> variables.Person:
        """A member, with whoever held their proxy."""
        if member.id not in self._voters:
            person = self.person(member)
            if holder := self.person(self._proxies.get(member.id)).listed:
                note = self._catalogue.say("by proxy: {holder}", holder=holder)
                person = replace(
                    person, listed=f"{person.listed} ({note})", proxy=holder, note=note
                )
            self._voters[member.id] = person
        return self._voters[member.id]

    def voters(self, members: Iterable[Member]) -> variables.People:
        return variables.People(map(self.voter, members))

    def member(self, member_id: str) -> variables.Person:
        member = self._members.get(member_id)
        return self.voter(member) if member else self.person(Person(name=member_id))

    def named(self, who: str | None) -> str:
        """A speaker, a mover or an owner is printed as typed, unless that is a member."""
        member = self._members.get(who or "")
        return self.person(member).listed if member else who or ""
