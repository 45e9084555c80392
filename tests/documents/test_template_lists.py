"""What a template's Word lists and its table of contents show."""

import re

import pytest

from minutary.documents.checking import check_templates
from minutary.errors import Problems
from tests.documents.builders import LIMITS, generate, meeting_of, question, templates_of
from tests.support.docx_reading import Document
from tests.support.docx_writing import (
    field_of,
    in_list,
    item,
    list_definition,
    list_of,
    p,
    r,
    style,
    table,
    val,
    word_file,
)
from tests.support.pdfs import pdf_text, to_pdfs

LIST = list_definition() + list_of() + list_of(2, restart=1)
HEADING = style("H", "heading 1", pPr=val("outlineLvl", 0))
NUMBERED_HEADING = style("H", "heading 1", pPr=in_list() + val("outlineLvl", 0))
EACH, BLOCK, END = "{%p for q in questions %}", "{{p q.block }}", "{%p endfor %}"
DECISION = "{{p question.decision }}"
ACTIONS = "{%p for a in actions if a.question == q.number %}"


def meeting(*numbers, decision="Approve."):
    questions = (
        question(
            number=number,
            title=f"Title {letter}",
            decision=decision,
            actions=[{"text": f"Do {letter}"}, {"text": f"Check {letter}"}],
        )
        for number, letter in zip(numbers or "12", "ABC", strict=False)
    )
    return meeting_of(*questions, language="en")


def template(*blocks, styles=HEADING):
    return word_file(*blocks, styles=styles, numbering=LIST)


def made_with(held, **templates):
    plain = {"protocol": template(EACH, BLOCK, END), "block": template(DECISION)}
    return generate(held, templates=templates_of("en", **plain | templates))


def numbered(content):
    document = Document(content)
    assert not document.faults
    return [line for line in document.lines if re.match(r"\d\S*\. ", line)]


@pytest.mark.parametrize(
    ("turn", "expected"),
    [
        (
            ["Actions:", ACTIONS, item("{{ a.text }}"), END],
            ["1. Do A", "2. Check A", "1. Do B", "2. Check B"],
        ),
        (
            [item("Heard"), item("Asked", level=1), item("Voted")],
            ["1. Heard", "1.1. Asked", "2. Voted"] * 2,
        ),
        ([table([item("Heard")], [item("Voted")])], ["1. Heard", "2. Voted"] * 2),
        (
            [item("{{ q.title }}"), ACTIONS, item("{{ a.text }}", list_id=2), END],
            ["1. Title A", "1. Do A", "2. Check A", "2. Title B", "1. Do B", "2. Check B"],
        ),
        ([item("{{p ['a', 'b'] }}")], ["1. a", "2. b"] * 2),
        (
            [item("{{ q.title }}"), ACTIONS, item("{{ a.text[:2] }}", level=1), END],
            ["1. Title A", "1.1. Do", "1.2. Ch", "2. Title B", "2.1. Do", "2.2. Ch"],
        ),
    ],
)
def test_a_list_that_each_turn_prints_whole_restarts(turn, expected):
    assert (
        numbered(made_with(meeting(), protocol=template(EACH, *turn, BLOCK, END)).protocol)
        == expected
    )


@pytest.mark.parametrize(
    "loops",
    [
        ["{%p for a in actions %}", item("{{p a.text }}"), "Owner: nobody", END],
        [EACH, ACTIONS, item("{{ a.text }}"), END, END],
    ],
)
def test_a_list_that_the_turns_add_to_counts_on(loops):
    made = made_with(meeting(), protocol=template(*loops, EACH, BLOCK, END))
    assert numbered(made.protocol) == ["1. Do A", "2. Check A", "3. Do B", "4. Check B"]


NUMBERS = [("1", "2"), ("2", "5"), ("3.1", "3a")]


@pytest.mark.parametrize("numbers", NUMBERS)
@pytest.mark.parametrize(
    ("heading", "styles", "text"),
    [
        (item("{{ question.title }}"), HEADING, "Title {}"),
        (p("{{ question.title }}", style="H"), NUMBERED_HEADING, "Title {}"),
        (item("Heard:"), HEADING, "Heard:"),
    ],
)
def test_a_blocks_numbered_heading_shows_the_questions_number(heading, styles, text, numbers):
    block = template(heading, item(DECISION, level=1), styles=styles)
    made = made_with(meeting(*numbers), block=block)
    first, second = (
        [f"{number}. {text.format(letter)}", f"{number}.1. Approve."]
        for number, letter in zip(numbers, "AB", strict=True)
    )
    assert numbered(made.protocol) == first + second
    assert numbered(made.extracts[numbers[1]]) == second


def test_clauses_under_a_typed_heading_start_with_the_questions_number():
    block = template("{{ question.label }} {{ question.title }}", item(DECISION, level=1))
    assert numbered(made_with(meeting(), block=block).extracts["2"]) == [
        "2. Title B",
        "2.1. Approve.",
    ]


def test_a_blocks_own_list_of_several_items_is_left_alone():
    block = template(item("Subject: {{ question.title }}"), item("Decision:"), DECISION)
    made = made_with(meeting(), block=block)
    assert numbered(made.extracts["2"]) == ["1. Subject: Title B", "2. Decision:"]


@pytest.mark.parametrize("numbers", NUMBERS)
def test_an_agenda_and_an_extract_numbered_by_word_show_the_questions_numbers(numbers):
    protocol = template(EACH, item("{{ q.link }}"), END, EACH, item("{{ q.title }}"), BLOCK, END)
    extract = template(item("{{ question.title }}"), "{{p block }}")
    made = made_with(meeting(*numbers), protocol=protocol, extract=extract)
    expected = [f"{numbers[0]}. Title A", f"{numbers[1]}. Title B"]
    assert numbered(made.protocol) == expected * 2
    assert numbered(made.extracts[numbers[1]]) == expected[1:]


def test_the_built_in_block_borrows_no_second_number_with_its_headings_style():
    protocol = template(p("Agenda", style="H"), EACH, BLOCK, END, styles=NUMBERED_HEADING)
    made = generate(meeting(), templates=templates_of("en", protocol=protocol))
    assert numbered(made.protocol) == ["1. Agenda", "1. Title A", "2. Title B"]


@pytest.mark.parametrize(
    "headings",
    [
        [p(field_of("SEQ Question", result="1"), ". {{ question.title }}")],
        [p("{{ question.title }}", style="H"), p("Decision", style="H")],
    ],
)
def test_a_heading_that_cant_show_the_questions_number_is_refused(headings):
    with pytest.raises(Problems, match=r"same number; .* write {{ question\.label }}"):
        check_templates(
            templates_of(block=template(*headings, DECISION, styles=NUMBERED_HEADING)), LIMITS
        )


def contents(code=r'TOC \o "1-1" \h \z'):
    """As Word saves it: in a control, over several paragraphs, with the template's tags in it."""
    start, end = field_of(code, result="|").split(r("|"))
    old = (r(text) + field_of("PAGEREF _Toc1", result="77") for text in ("Old", "{{ q.title }}"))
    paragraphs = p("Contents") + p(start, next(old)) + p(next(old)) + p(end)
    return f"<w:sdt><w:sdtPr/><w:sdtContent>{paragraphs}</w:sdtContent></w:sdt>"


@pytest.mark.parametrize("own_heading", [[], [p("On {{ q.title }}", style="H")]])
def test_a_table_of_contents_lists_the_questions_and_the_templates_headings(own_heading):
    blocks = (contents(), p("Opening", style="H"), EACH, *own_heading, BLOCK, END)
    made = made_with(meeting("1", "3a"), protocol=template(*blocks, p("Annex", style="H")))
    document = Document(made.protocol)
    entries = ["Contents", "Opening", "1. Title A", "3a. Title B", "Annex", "Opening"]
    assert [line.strip() for line in document.lines[:6]] == entries
    targets = [document.bookmarked(name) for name in document.find(".//w:hyperlink/@w:anchor")]
    questions = ["On Title A", "On Title B"] if own_heading else ["Approve."] * 2
    assert targets == ["Opening", *questions, "Annex"]
    assert not document.faults


def test_a_reference_to_a_page_doesnt_show_the_templates_page():
    reference = p("Page", field_of("PAGEREF _Question{{ loop.index }}", result="77"))
    document = Document(
        made_with(meeting(), protocol=template(EACH, reference, BLOCK, END)).protocol
    )
    assert document.field_codes == ["PAGEREF _Question1", "PAGEREF _Question2"]
    assert document.lines == ["Page ", "Approve."] * 2
    assert len(document.find(".//w:fldChar[@w:dirty]")) == 2


def test_a_table_of_figures_is_refused():
    with pytest.raises(Problems, match="table of figures"):
        check_templates(
            templates_of(protocol=template(contents(r'TOC \c "Table"'), EACH, BLOCK, END)), LIMITS
        )


PAGE_BREAK = '<w:r><w:br w:type="page"/></w:r>'


@pytest.mark.programs
def test_a_pdfs_contents_give_the_pages_and_its_headings_the_numbers(tmp_path):
    heading = item("{{ question.title }}")
    blocks = {
        "plain": [heading],
        "break-above": [p(PAGE_BREAK), heading],
        "break-in": [p(PAGE_BREAK, "{{ question.title }}", props=in_list())],
        "table": [table([heading])],
    }
    documents = {}
    for name, start in blocks.items():
        made = made_with(
            meeting("2", "3.1", "3a", decision="A line.\n" * 70),
            protocol=template(contents(), EACH, BLOCK, END),
            block=template(*start, DECISION),
        )
        documents[name] = made.protocol
    pdfs = to_pdfs(tmp_path, **documents).pdfs
    for name in blocks:
        pages = pdf_text(pdfs[name].read_bytes()).split("\f")
        listed = re.findall(r"^(\S+) (Title \w)\.{5,} *(\d+)$", pages[0], re.MULTILINE)
        printed = [
            (*found, str(number))
            for number, page in enumerate(pages, 1)
            for found in re.findall(r"^ *(\S+) +(Title \w)$", page, re.MULTILINE)
        ]
        assert [label for label, *_ in listed] == ["2.", "3.1.", "3a."], name
        assert listed == printed, name
