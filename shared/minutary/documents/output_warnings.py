"""Warnings about a finished document that Word may show wrongly."""

from minutary.errors import Problem
from minutary.locales.messages import located, message
from minutary.meeting import source_files
from minutary.word import Shortfall

_MESSAGES = {
    Shortfall.TOO_MANY_LISTS: message(
        "document.too_many_lists",
        "from here on the document has more than the 2,047 lists that Word holds, so "
        "Word may number them wrongly. Join lists in the drafts, or split the meeting.",
    ),
    Shortfall.TOO_MANY_STYLES: message(
        "document.too_many_styles",
        "from here on the document has more than the 4,079 styles that Word holds, so "
        "Word may format it wrongly. Base the drafts on one template, or split the "
        "meeting.",
    ),
    Shortfall.NOTE_REFERENCES_UNSURE: message(
        "document.note_references_unsure",
        "the template numbers notes afresh on each page or in each section, so from "
        "here on a cross-reference to a note may show another number. Update the fields "
        "in Word.",
    ),
}


def shortfall_warning(shortfall: Shortfall, question: str | None) -> Problem:
    """`question` is the first one that is affected, or None for the narrative."""
    text = located(source_files.owner_name(question), _MESSAGES[shortfall])
    return Problem(code=shortfall.name, message=text, question=question)
