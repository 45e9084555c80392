"""Refuses a user's template that would leave out something that the meeting has.

A template that was written before Minutary knew of motions, say, would print a question without
them, and nobody would be told.
"""

from collections.abc import Iterable
from typing import NamedTuple

from minutary.documents.templating.template import Template
from minutary.locales.messages import message


class Subject(NamedTuple):
    """Something that a document must state."""

    name: str
    """A message that names it, such as "the motions"."""
    variables: tuple[str, ...]
    """Any one of these prints it. The first is the one to advise."""

    def is_in(self, template: Template) -> bool:
        return any(template.mentions(each.rpartition(".")[2]) for each in self.variables)


def require_printed(
    template: Template, subjects: Iterable[Subject], question: str | None = None
) -> None:
    """Refuses the template unless its body uses a variable for each of the subjects."""
    if missing := [each for each in dict.fromkeys(subjects) if not each.is_in(template)]:
        text = message(
            "template.subject_left_out",
            "it would leave out {subjects}. Print {variables} in it, as the template from "
            "minutary init does, or delete the file to use the built-in one.",
            subjects=[each.name for each in missing],
            variables=[each.variables[0] for each in missing],
        )
        raise template.refusal(text, question)
