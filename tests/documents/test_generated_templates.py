"""Whatever tags a template has, it is refused or gives a sound file with no XML in its text."""

import re

from hypothesis import HealthCheck, event, given, settings
from hypothesis import strategies as st
from lxml import etree

from minutary.errors import ErrorCode, Refusal
from tests.documents.builders import generate, meeting_of, question, templates_of
from tests.support import docx_writing as write
from tests.support.docx_reading import Document, find
from tests.support.docx_writing import p, r

MEETING = meeting_of(question(), language="en", extra={"odd": '&"]]>\n\t{{ \x01\\'})
VALUES = ["meeting.extra.odd", "meeting.members", "''", "line()", "lines()", "kept"]
CHANGES = ["", "", "|upper", "|trim", "|safe", "|sentence", "[:3]", "|list", "|reverse", " ~ 1"]
CHANGES += ["|replace('r', '')", "|string|truncate(9)", "|map('upper')|join"]
BLOCKS = [
    ("if true", "endif"),
    ("if false", "endif"),
    ("for n in range(2)", "endfor"),
    ("for n in []", "endfor"),
    ("for n in [1] recursive", "endfor"),
    ("filter upper", "endfilter"),
    ("filter trim", "endfilter"),
    ("set kept", "endset"),
    ("macro line()", "endmacro"),
    ("macro lines()", "endmacro"),
    ("call twice()", "endcall"),
]
PRELUDE = (
    p("{% set kept = 'k' %}{% macro line() %}a", r("b", "<w:b/>"), "c{% endmacro %}"),
    p("{% macro twice() %}{{ caller() }}{{ caller() }}{% endmacro %}"),
    *("{%p macro lines() %}", "One", write.item("Two"), "{%p endmacro %}"),
)
# What may hold each element, in the templates made here.
PARENTS = {
    "p": {"body", "tc", "txbxContent", "sdtContent"},
    "tbl": {"body", "tc", "txbxContent", "sdtContent"},
    "tr": {"tbl"},
    "tc": {"tr"},
    "r": {"p", "hyperlink"},
    "hyperlink": {"p"},
    "t": {"r"},
    "instrText": {"r"},
}

expressions = st.builds("{}{}".format, st.sampled_from(VALUES), st.sampled_from(CHANGES))
values = expressions.map("{{{{ {} }}}}".format)
minus = st.sampled_from(["", "", "-"])


@st.composite
def pairs(draw, scope=""):
    return [f"{{%{draw(minus)}{scope} {c} {draw(minus)}%}}" for c in draw(st.sampled_from(BLOCKS))]


def some(strategy):
    return st.lists(strategy, min_size=1, max_size=3).map("".join)


def enclosed(content, scope, holder):
    return st.builds(
        lambda tags, xml: holder(tags[0]) + xml + holder(tags[1]), pairs(scope), content
    )


def cell(xml):
    return f"<w:tc>{xml}{p()}</w:tc>"


def row(xml):
    return f"<w:tr>{xml}</w:tr>"


def tables(blocks):
    cells = blocks.map(cell)
    rows = some(cells | enclosed(cells, "tc", lambda tag: cell(p(tag)))).map(row)
    rows |= enclosed(rows, "tr", lambda tag: row(cell(p(tag))))
    return some(rows).map('<w:tbl><w:tblGrid><w:gridCol w:w="900"/></w:tblGrid>{}</w:tbl>'.format)


plain_runs = (values | st.just("text")).map(r)
runs = st.recursive(
    plain_runs
    | some(plain_runs).map('<w:hyperlink w:anchor="_top">{}</w:hyperlink>'.format)
    | values.map(lambda tag: write.field_of(f'QUOTE "{tag}"', result="shown"))
    | values.map(lambda tag: f'<w:hyperlink w:tooltip="{tag}">{r("tip")}</w:hyperlink>'),
    lambda inner: enclosed(some(inner), "", r),
    max_leaves=3,
)
blocks = st.recursive(
    some(runs).map(p) | runs.map(write.item) | expressions.map("{{{{p {} }}}}".format).map(p),
    lambda inner: st.one_of(
        enclosed(some(inner), "p", p),
        enclosed(some(inner), "", p),
        tables(inner),
        inner.map(lambda xml: p(write.text_box(xml))),
        inner.map("<w:sdt><w:sdtContent>{}</w:sdtContent></w:sdt>".format),
    ),
    max_leaves=6,
)


def name_of(element):
    return etree.QName(element).localname


@settings(
    max_examples=120, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(some(blocks), st.sampled_from(["extract", "block"]))
def test_a_generated_template_is_refused_for_its_tags_or_gives_a_sound_file(xml, name):
    content = "{{p block }}" if name == "extract" else "{{p question.decision }}"
    lists = write.list_definition() + write.list_of()
    template = write.word_file(*PRELUDE, xml, content, numbering=lists)
    try:
        made = Document(
            generate(MEETING, templates=templates_of("en", **{name: template})).extracts["1"]
        )
    except Refusal as refusal:
        event("refused")
        reason = refusal.code, "XML" in refusal.message
    else:
        event("made")
        reason = ErrorCode.TEMPLATE_ERROR, False
        assert_sound(made)
    assert reason == (ErrorCode.TEMPLATE_ERROR, False)


def assert_sound(made):
    for part in made.parts:
        made.xml(part)
    for element in made.find(".//w:*"):
        name = name_of(element)
        assert name_of(element.getparent()) in PARENTS.get(name, {name_of(element.getparent())})
        assert not (element.tail or "").strip()
        assert name in ("t", "instrText") or not (element.text or "").strip()
    assert not made.find(".//w:tbl[not(w:tr)] | .//w:tr[not(w:tc)] | .//w:tc[not(.//w:p)]")
    assert not made.find(".//*[namespace-uri() = '']")
    roles = find(made.body, ".//w:fldChar/@w:fldCharType")
    assert roles.count("begin") == roles.count("end")
    text = " ".join(made.find(".//text() | .//@w:tooltip"))
    assert not re.search(r"<|w:|&(?:amp|lt|gt|quot)|xml|object at", text, re.IGNORECASE)
    assert "Approve the plan." in made.lines
