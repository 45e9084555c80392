"""Merges Word files into templates, keeping their formatting, lists, notes and objects.

A `Draft` is someone's file. A `Fragment` is what it holds, ready to be spliced and stored.
A `Frame` is a template, which takes fragments at its slots:

    draft = Draft.open(data, limits, revisions="accept")    # or "refuse"
    draft.warnings                          # list[Problem]; complete once the fragment is made
    draft.outline()                         # list[Item]: the body's paragraphs and table rows
    if marked := draft.marked("decision"):  # a range of the outline, or None
        draft.keep(marked)                  # what is kept keeps its list numbers and its pages
    decision = draft.fragment()             # or .fragment(frame.body_look); call it once
    annex = draft.on_own_pages(heading)     # in place of that: with its own paper and margins

    frame = Frame.open(template)            # once, for any number of outputs
    frame.stories                           # {part name: XML}; the body is stories[BODY]
    stories = {BODY: "...<w:body>" + slot("decision") + "..."}    # rendered; others may be left out
    block = frame.fragment(stories, {"decision": decision})       # see also its borrow_styles
    frame.write(stories, {"decision": decision}, out, title="Extract")    # a path or a binary file

    Fragment.from_bytes(block.to_bytes())

`inserts` is a mapping, or a function from a slot's name to its fragment. It is asked once for each
slot, in order, and nothing that it returns is held on to.

A fragment is fitted to the page or the cell that it gets. `write` returns each `Shortfall` of the
document as a whole, such as more lists than Word holds.

`slot(name)` stands where a paragraph could, in the body or in one of its table cells. It is
well-formed XML that no escaped text can pass for. `bookmark(name)` gives the start and the end of a
bookmark, to put around paragraphs, slots or runs. Stories always use the usual prefixes (`w:`,
`r:`), and the ids that a template's loop repeats are made unique. Users' text goes through
`xml_text`.

A file that can't be used raises `Refusal` with SOURCE_UNREADABLE or LIMIT_EXCEEDED (for a
template, TEMPLATE_ERROR). Its message is a clause such as "it is protected by a password; ...",
for the caller to put after the file's name. So are the messages of warnings.
"""

from minutary.word.draft import Draft
from minutary.word.fragment import Fragment
from minutary.word.frame import Frame
from minutary.word.kinds import Kind, sniff
from minutary.word.look import Look
from minutary.word.markers import bookmark, slot, xml_text
from minutary.word.outline import Item
from minutary.word.shortfalls import Shortfall
from minutary.word.template import BODY

__all__ = [
    "BODY",
    "Draft",
    "Fragment",
    "Frame",
    "Item",
    "Kind",
    "Look",
    "Shortfall",
    "bookmark",
    "slot",
    "sniff",
    "xml_text",
]
