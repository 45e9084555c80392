"""Refuses a user's template that would leave out something that the meeting has.

A template that was written before Minutary knew of motions, say, would print a question without
them, and nobody would be told.
"""

from collections.abc import Iterable
from html import unescape
from typing import NamedTuple

from minutary.documents.templating.template import Template
from minutary.locales.messages import message


class Subject(NamedTuple):
    """Something that a document must state."""

    name: str
    """A message that names it, such as "the motions"."""
    variables: tuple[str, ...]
    """Any one of these prints it."""
    beside: tuple[str, ...] = ()
    """If given, it is needed only where one of these variables is printed, and would mislead."""
    text: str = ""
    """Words that show it to have been printed, by whatever variable."""
    advice: str = ""
    """What to advise, if not the first of the variables."""

    def is_left_out_of(self, template: Template, filled: str) -> bool:
        def uses(variables: tuple[str, ...]) -> bool:
            return any(template.mentions(each.rpartition(".")[2]) for each in variables)

        if uses(self.variables) or (self.beside and not uses(self.beside)):
            return False
        return not self.text or self.text.casefold() not in unescape(filled).casefold()


def require_printed(
    template: Template, subjects: Iterable[Subject], question: str | None = None, filled: str = ""
) -> None:
    """Refuses the template unless its body prints each subject. `filled` is that body, filled."""
    if missing := [s for s in dict.fromkeys(subjects) if s.is_left_out_of(template, filled)]:
        text = message(
            "template.subject_left_out",
            "it would leave out {subjects}. Print {variables} in it, as the template from "
            "minutary init does, or delete the file to use the built-in one.",
            subjects=[each.name for each in missing],
            variables=[each.advice or each.variables[0] for each in missing],
        )
        raise template.refusal(text, question)
