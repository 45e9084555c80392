"""Drafts put into a template that is unlike them in every way."""

from io import BytesIO

import pytest

from minutary.errors import Refusal
from minutary.limits import Limits
from minutary.word import BODY, Draft, Fragment, Frame, slot
from tests.support import docx_writing as w
from tests.support.docx_reading import Document

LIMITS = Limits()
SLOTS = w.p("Slots")
TEMPLATE = w.word_file(
    w.item("Opening"),
    SLOTS,
    w.item("Closing"),
    styles=w.style("Normal", default=True, rPr=w.val("color", "0000AA"))
    + w.style("Heading1", "heading 1", based_on="Normal", rPr=w.val("sz", 40)),
    run_defaults=w.font("Arial") + w.val("sz", 28),
    paragraph_defaults='<w:spacing w:after="200" w:line="360" w:lineRule="auto"/>'
    + w.val("jc", "both"),
    numbering=w.list_definition() + w.list_of(),
    section=f'<w:headerReference w:type="default" r:id="rHead"/>{w.PORTRAIT}<w:titlePg/>',
    links={
        "rHead": w.word_part("header", "hdr", w.p("The template's header")),
        "rTheme": w.theme("Verdana", "00AA00"),
    },
)
FRAME = Frame.open(TEMPLATE)


def written(fragments, frame=FRAME, title=""):
    slots = "".join(slot(str(at)) for at in range(len(fragments)))
    stored = [each.to_bytes() for each in fragments]
    out = BytesIO()
    stories = {BODY: frame.stories[BODY].replace(SLOTS, slots)}
    frame.write(stories, lambda name: Fragment.from_bytes(stored[int(name)]), out, title)
    return out.getvalue()


def merge(*drafts, look=None, frame=FRAME):
    """A draft is a file or a `Draft`. No id of the result repeats, and no reference dangles."""
    opened = [Draft.open(each, LIMITS) if isinstance(each, bytes) else each for each in drafts]
    document = Document(written([each.fragment(look) for each in opened], frame))
    assert document.faults == []
    return document


def carried(*drafts):
    """The lines between the template's own."""
    opening, *lines, closing = merge(*drafts).lines
    assert (opening, closing) == ("1. Opening", "2. Closing")
    return lines


def warnings(content):
    draft = Draft.open(content, LIMITS)
    draft.fragment()
    return [each.code for each in draft.warnings]


def refusal(content, limits=LIMITS, **options):
    with pytest.raises(Refusal) as raised:
        Draft.open(content, limits, **options).fragment()
    return raised.value
