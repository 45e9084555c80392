"""Templates as people write them in Word."""

from io import BytesIO

import docx
import pytest
from docx.oxml.ns import qn
from docxtpl import DocxTemplate

from minutary.documents.checking import check_templates
from minutary.documents.template_context import ContextBuilder
from minutary.errors import ErrorCode, Problems, Refusal
from tests.documents.builders import (
    LIMITS,
    body,
    generate,
    lines,
    meeting_of,
    question,
    templates_of,
    text_of,
    word_file,
)

EXTRA = {"sum": 21, "rows": [{"k": "a", "v": 1}, {"k": "b", "v": 2}], "none": [], "text": "A & <B>"}
MEETING = meeting_of(question("ffa0"), language="en", extra=EXTRA)
END = "The end"


def template(*blocks, edit=None):
    return word_file(*blocks, END, "{{p block }}", edit=edit)


def filled(*blocks, edit=None):
    return generate(
        MEETING, templates=templates_of("en", extract=template(*blocks, edit=edit))
    ).extracts["1"]


def printed(*blocks):
    found = lines(filled(*blocks))
    return found[: found.index(END)]


def mistakes(*blocks):
    with pytest.raises(Problems) as refused:
        check_templates(templates_of(extract=template(*blocks)), LIMITS)
    assert refused.value.code is ErrorCode.TEMPLATE_ERROR
    return [problem.message for problem in refused.value.problems]


@pytest.mark.parametrize("key", ["items", "keys", "values", "get"])
def test_a_missing_key_is_not_taken_for_a_method(key):
    for value in (f"meeting.extra.{key}", f"meeting.extra['{key}']"):
        asked = f"{{{{ 'yes' if {value} else 'no' }}}} {{{{ {value}|default('none') }}}}"
        assert printed(f"{asked}{{% for each in {value} %}}!{{% endfor %}}") == ["no none"]
        with pytest.raises(Problems, match=f"no value was given for '{key}'"):
            printed(f"{{{{ {value} }}}}")


def test_a_maps_methods_can_be_called():
    loop = "{% for key, value in meeting.extra.rows[0].items() %}{{ key }}={{ value }} {% endfor %}"
    assert printed(loop + "{{ meeting.extra.get('sum') }}") == ["k=a v=1 21"]


def shape(element):
    """Paragraphs as their text; tables as rows of cells, each with its span, merge and shade."""
    if element.tag == qn("w:p"):
        return text_of(element)
    names = ("w:gridSpan", "w:vMerge", "w:shd")
    found = (element.find(f"{qn('w:tcPr')}/{qn(name)}") for name in names)
    looks = [e.get(qn("w:fill")) or e.get(qn("w:val")) for e in found if e is not None]
    return looks + [shape(child) for child in element.iterchildren(*map(qn, HELD))]


HELD = ("w:p", "w:tbl", "w:tr", "w:tc")
ROWS = "r in meeting.extra.rows"
LIKE_DOCXTPL = {
    "values": ["No. {{ meeting.number }} of {{meeting.date}}: {{ meeting.extra.text }}"],
    "a tag in several runs": [["A {", "{ meet", "ing.num", "ber }", "} B {{", " 1 + 1 }}"]],
    "curly quotes": ["{{ “yes” if meeting.language == ‘en’ else “no” }}"],
    "comparisons": ["{% if 1 < meeting.extra.sum > 2 %}big{% else %}small{% endif %}"],
    "filters": ["{{ meeting.members|map(attribute='name')|sort|join('; ')|upper }}"],
    "a loop in a paragraph": ["{% for m in meeting.members %}{{ loop.index }}{{ m }} {% endfor %}"],
    "a loop across paragraphs": ["a{% for n in range(2) %}b", "c{{ n }}{% endfor %}d"],
    "paragraphs": [
        *(f"{{%p for {ROWS} %}}", "{%p if r.v > 1 %}", "Large {{ r.k }}", "{%p else %}"),
        *("Small {{ r.k }}", "{%p endif %}", "{%p endfor %}"),
    ],
    "rows": [
        (["K", "V"], [f"{{%tr for {ROWS} %}}"], ["{{ r.k }}", "{{ r.v }}"], ["{%tr endfor %}"])
    ],
    "cells": [([f"{{%tc for {ROWS} %}}", "{{ r.k }}", "{%tc endfor %}"],)],
    "a span and a shade": [(["{% colspan 2 %}A"], ["{% cellbg 'EEEEEE' %}B"])],
    "a merge down": [([f"{{%tr for {ROWS} %}}"], ["{% vm %}All", "{{ r.k }}"], ["{%tr endfor %}"])],
    "a merge across": [([f"{{%tc for {ROWS} %}}", "{% hm %}All", "{%tc endfor %}"],)],
    "joined lines": ["One", "{%- if true -%}", " and two", "{%- endif -%}", " and three"],
    "comments": ["A{# not printed #}B", "{#p nor this #}", "C"],
    "literal braces": ["{_{ x }_} {_% y %_}"],
    "variables of its own": ["{% set n = meeting.members|length %}{{ n * 2 }}"],
    "format": ["{{ '{:,.2f} {n:>4} {}'.format(1234.5, meeting.chair, n=7) }}"],
    "a format with a closing bracket": ["{{ '{:.0%}'.format(0.25) }}"],
    "per cent": ["{{ '%03d %s' % (7, 'a') }} {{ '%.1f' % 2 }} {{ '%5s'|format(1) }} {{ 7 % 4 }}"],
    "string methods": [
        "{{ meeting.number.replace('/', '-').zfill(9) }} {{ '; '.join(['a', 'b']).count('a') }}",
        "{{ meeting.number.partition('/')[0].isdigit() }} {{ 'ab'.ljust(4, '.') }}",
    ],
    "batches": [
        "{% for r in meeting.members|batch(3, '-') %}[{{ r|join('+') }}]{% endfor %}",
        "{% for c in range(5)|slice(2) %}{{ c|sum }};{% endfor %}{{ 2 ** 10 }}",
    ],
    "a list of its own": [
        f"{{% set l = [] %}}{{% for {ROWS} %}}{{% set _ = l.append(r.k) %}}{{% endfor %}}"
        "{{ l|join('/') }}"
    ],
    "helpers": [
        "{% set j = joiner('|') %}{% set c = cycler(1, 2) %}"
        "{% for n in 'abc' %}{{ j() }}{{ c.next() }}{{ dict(a=n).a }}{% endfor %}"
    ],
    "a call block": ["{% macro m() %}[{{ caller() }}]{% endmacro %}{% call m() %}a{% endcall %}"],
    "a recursive loop": [
        "{% for n in [[1, [2]], 3] recursive %}"
        "{% if n is number %}{{ n }}{% else %}({{ loop(n) }}){% endif %}{% endfor %}"
    ],
    "a line break": ["{{ 'a\\nb' }}"],
}


@pytest.mark.parametrize("case", LIKE_DOCXTPL)
def test_a_template_means_what_it_means_to_docxtpl(case):
    oracle, theirs = DocxTemplate(BytesIO(word_file(*LIKE_DOCXTPL[case], END))), BytesIO()
    oracle.render({"meeting": ContextBuilder(MEETING, None).particulars([])}, autoescape=True)
    oracle.save(theirs)
    expected = shape(body(theirs.getvalue()))
    assert shape(body(filled(*LIKE_DOCXTPL[case])))[: len(expected)] == expected


def test_what_word_autocorrects_in_russian_works_too():
    tag = "{{\xa0«да» if meeting.extra.sum – 1 == 20 else „нет“ }} {{r meeting.number }}"
    assert printed(tag) == ["да 14/2026"]


def test_a_value_takes_the_look_of_its_tags_first_character():
    runs = docx.Document(BytesIO(filled(["A ", "{{ meeting", ".number }}"]))).paragraphs[0].runs
    assert [(run.text, run.italic) for run in runs if run.text] == [
        ("A ", False),
        ("14/2026", True),
    ]


def test_tags_work_in_headers_and_footers():
    def edit(document):
        document.sections[0].header.paragraphs[0].text = "No. {{ meeting.number }}"
        document.sections[0].footer.paragraphs[0].text = "{{p meeting.place }}"

    section = docx.Document(BytesIO(filled(edit=edit))).sections[0]
    assert [p.text for p in section.header.paragraphs] == ["No. 14/2026"]
    assert [p.text for p in section.footer.paragraphs] == [""]


def test_our_own_filters():
    tag = "{{ meeting.extra.sum|plural('голос', 'голоса', 'голосов')|sentence }}"
    assert printed(tag, "{{ 21|plural('vote', 'votes') }}") == ["голос.", "votes"]


@pytest.mark.parametrize(("language", "month"), [("en", "April"), ("ru", "апреля")])
def test_a_date_has_its_parts_and_a_missing_date_none(language, month):
    parts = "{0}.day, {0}.month, {0}.year, {0}.month_name, {0}.strftime('%d.%m.%y %-m %B')"
    tags = [
        f"{{{{ [{parts.format(f'meeting.{d}')}]|join('|') }}}}" for d in ("date", "ballot_deadline")
    ]
    made = generate(meeting_of(language=language), templates=templates_of(extract=template(*tags)))
    assert lines(made.extracts["1"])[:2] == [f"18|4|2026|{month}|18.04.26 4 {month}", "||||"]


def test_macros_print_their_values_as_text():
    blocks = ["{% macro say(x) %}[{{ x }}]{% endmacro %}{{ say(meeting.extra.text) }}"]
    assert printed(*blocks) == ["[A & <B>]"]


SIGNATURE = ("{%p macro sign(who) %}", "# Signed:", "{{ who }}", "{%p endmacro %}")


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ((*SIGNATURE, "{{p sign(meeting.extra.text) }}"), ["Signed:", "A & <B>"]),
        ((*SIGNATURE, "{{ sign('Ann') }}"), ["Signed:", "Ann"]),
        ((*SIGNATURE, "({{ sign('Ann') }})"), ["(Signed:\nAnn)"]),
        ((*SIGNATURE, "{{p sign('Ann')|upper }}"), ["SIGNED:", "ANN"]),
        ((["{% set s %}a", "b", "c{% endset %}{{ s|sentence }} {{ s|length }}"],), ["abc. 3"]),
        ((["{% set s %}a", "b", "c{% endset %}{{ s[:2] ~ '<' }}"], "{{p s }}"), ["ab<", "abc"]),
        ((["{% filter upper %}a ", "{{ meeting.extra.text }}", "{% endfilter %}"],), ["A A & <B>"]),
        (("{% autoescape false %}{% print meeting.extra.text %}{% endautoescape %}",), ["A & <B>"]),
        (("{% set share = '{:.0%}'.format(0.5) %}{{ share }}",), ["50%"]),
        (("{{ meeting.members|map(attribute='name')|select('in', 'Ann Orr') }}",), ["Ann Orr"]),
    ],
)
def test_what_a_block_of_tags_makes_is_printed_as_text_and_never_as_xml(blocks, expected):
    assert printed(*blocks) == expected


def test_a_macros_paragraphs_keep_their_styles():
    made = docx.Document(BytesIO(filled(*SIGNATURE, "{{p sign('Ann')|trim }}")))
    assert [p.style.name for p in made.paragraphs[:2]] == ["Heading 2", "Normal"]


@pytest.mark.parametrize("tag", ["See {{ m() }}", "{{p m()|upper }}"])
def test_a_macros_table_is_never_cut_down_to_its_text(tag):
    with pytest.raises(Refusal, match="more than text"):
        printed("{%p macro m() %}", (["A", "B"],), "{%p endmacro %}", tag)


@pytest.mark.parametrize(("condition", "table"), [("true", [[[["A"], ["B"]]]]), ("false", [])])
def test_a_minus_joins_no_text_across_the_edge_of_a_table(condition, table):
    blocks = ("One", f"{{%- if {condition} -%}}", (["A", "B"],), "{%- endif -%}", "Two")
    found = shape(body(filled(*blocks)))
    assert found[: found.index(END)] == (["One", *table, "Two"] if table else ["OneTwo"])


def test_a_minus_drops_no_text_beside_its_tag():
    assert printed("One", "Two {%- if true -%} three{% endif %}", "Four") == [
        "One",
        "Two  three",
        "Four",
    ]


def test_a_draft_alone_in_its_paragraph_needs_no_p():
    templates = templates_of(block=word_file("{{ question.decision }}"))
    assert "Approve the plan." in lines(generate(MEETING, templates=templates).protocol)


def test_conditions_never_leave_a_table_or_a_cell_empty():
    no_rows = (["{%tr for r in meeting.extra.none %}"], ["{{ r }}"], ["{%tr endfor %}"])
    no_cells = (["{%tc for r in meeting.extra.none %}", "{{ r }}", "{%tc endfor %}"],)
    no_text = (["{{p meeting.place }}", "B"],)
    found = shape(body(filled(no_rows, "A", no_cells, "B", no_text)))
    assert found[:3] == ["A", "B", [[[""], ["B"]]]]


def test_a_loop_of_cells_gets_a_grid_of_the_same_width():
    cells = (["{%tc for n in range(5) %}", "{{ n }}", "{%tc endfor %}"],)
    before, after = (
        [int(column.get(qn("w:w"))) for column in body(content).iter(qn("w:gridCol"))]
        for content in (template(cells), filled(cells))
    )
    assert after == [sum(before) // 5] * 5


def test_every_unknown_name_is_reported_with_the_text_around_it():
    assert mistakes(
        "{% if false %}Dated {{ meeting.dat }} at noon{% endif %}",
        "{% for m in meeting.members %}{{ m.nmae|uper }}{% endfor %}",
        "{{ questions }}",
    ) == [
        f"Template templates/default/extract.docx: unknown {mistake}»."
        for mistake in (
            "variable meeting.dat (did you mean meeting.date?), in "
            "«{% if false %}Dated {{ meeting.dat }} at noon{% endif %}",
            "filter uper (did you mean upper?), in "
            "«{% for m in meeting.members %}{{ m.nmae|uper }}{% endfor %}",
            "variable m.nmae (did you mean m.name?), in "
            "«{% for m in meeting.members %}{{ m.nmae|uper }}{% endfor %}",
            "variable questions (did you mean question?), in «{{ questions }}",
        )
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("No. {{ meeting.number } of", "a tag is not closed"),
        ("No. if x %} of", "a tag is not opened"),
        ("No. {{ }}", "a tag is empty"),
        ("No. {{ meeting number }}", "a tag is broken"),
        ("No. {% iff x %}", "a tag is broken"),
        ("{%p if meeting.place %}", "if has no endif"),
        ("{% endfor %}", "nothing open before it"),
        ("{% if true %}{% endfor %}", "where endif is due"),
        ("{%tr if true %}{%tr endif %}", "only inside a table"),
        ("See {{ question.decision }}", "in a paragraph of its own"),
        ("{% include 'other.docx' %}", "can't load another file"),
        ("{{ 1 is oddd }}", "oddd"),
    ],
)
def test_a_broken_tag_is_named_and_quoted(text, reason):
    [message] = mistakes("Before", text)
    assert reason in message
    assert f"«{text}»" in message


def test_a_broken_tag_hides_no_other_mistake():
    found = mistakes("{{ meeting.number }", "{{ meeting date }}", "{{ }}", "{{ meeting.plase }}")
    reasons = ["not closed", "is broken", "is empty", "did you mean meeting.place?"]
    assert all(reason in message for reason, message in zip(reasons, found, strict=True))


def test_extra_values_reach_templates_from_the_meeting_its_members_and_the_question():
    meeting = meeting_of(
        question("ffaf", extra={"ref": "K-7"}),
        members={"a": {"extra": {"shares": 60}}, "c": {"extra": {"shares": 15}}},
        extra={"room": "Oak"},
    )
    tags = (
        "{{ meeting.extra.room }} {{ question.extra.ref }} {{ meeting.chair.extra.shares }}",
        "{% for m in question.votes.against %}{{ m.extra.shares }}{% endfor %}",
        "{{ meeting.secretary.extra.shares|default('none') }}",
    )
    made = generate(meeting, templates=templates_of(extract=template(*tags)))
    assert lines(made.extracts["1"])[:3] == ["Oak K-7 60", "15", "none"]


def test_a_missing_extra_names_the_question_and_the_tag():
    with pytest.raises(
        Refusal, match=r"^Question 1, template .*'ref', in «Ref {{ question"
    ) as error:
        printed("Ref {{ question.extra.ref }}")
    assert error.value.code is ErrorCode.TEMPLATE_ERROR
    assert printed("{% if question.extra.ref %}A{% endif %}{{ question.extra.ref|d('B') }}") == [
        "B"
    ]


@pytest.mark.parametrize(
    ("name", "blocks"),
    [
        ("block", ["{{ question.title }}"]),
        ("block", ["{%p if false %}", "{{p question.decision }}", "{%p endif %}"]),
        ("extract", ["{%p if false %}", "{{p block }}", "{%p endif %}"]),
        ("protocol", ["{{p questions[0].block }}"]),
    ],
)
def test_a_template_that_would_lose_a_decision_is_refused(name, blocks):
    meeting = meeting_of(question(), question(sourceFileId="d.docx"))
    with pytest.raises(Refusal, match=rf"default/{name}\.docx: it leaves out"):
        generate(
            meeting, {"d.docx": word_file("Lend.")}, templates_of(**{name: word_file(*blocks)})
        )


def test_a_template_that_is_not_a_word_file_is_refused_by_name():
    with pytest.raises(Problems, match=r"^Template templates/default/block\.docx: it "):
        check_templates(templates_of(block=b"plain text"), LIMITS)


@pytest.mark.parametrize(
    "tag",
    [
        "{{ meeting.extra.__class__ }}",
        "{{ meeting['__init__'] }}",
        "{{ '{0.__class__}'.format(meeting) }}",
        "{{ '{:>999999999999}'.format(1) }}",
        "{{ '{:>{}}'.format(1, 999999999999) }}",
        "{{ '%0999999999d' % 1 }}",
        "{{ '%*d' % (999999999, 1) }}",
        "{{ ('%(a)s' * 9999) % dict(a='a' * 99999) }}",
        "{{ 'a'.center(9999999999) }}",
        "{{ 'a'|center(9999999999) }}",
        "{{ ('a' * 99999).replace('a', 'b' * 99999) }}",
        "{{ ('a' * 99999).join(range(99999)|map('string')) }}",
        "{{ ('\\n' * 99999)|indent(99999, blank=true) }}",
        "{{ [1]|batch(9999999999, 0)|list }}",
        "{{ [1]|slice(9999999999)|list }}",
        "{{ 1|round(999999999, 'ceil') }}",
        "{% set s = 'a' * 9999999 %}{% for n in range(99999) %}{{ s }}{% endfor %}",
        "{% set l = [1] %}{% for n in range(99) %}{{ l.append(l) }}{% endfor %}",
        "{{ meeting.extra.rows.append(1) }}",
        "{% macro m() %}a{% endmacro %}{{ m().xml }}",
        "{{ meeting.extra.clear() }}",
        "{{ 'a' * 10000000000 }}",
        "{{ 9 ** (9 ** 9) }}",
        "{{ '%0999999999d'|format(1) }}",
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
        "{% set n = namespace(s='ab') %}"
        "{% for a in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
    ],
)
def test_the_sandbox_stops_what_reaches_out_or_never_ends(tag):
    with pytest.raises(Refusal) as refused:
        printed(tag)
    assert refused.value.code is ErrorCode.TEMPLATE_ERROR
