"""Tags outside the running text: in links, fields, labels, notes and properties."""

from io import BytesIO

import docx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from minutary.documents.checking import check_templates
from minutary.errors import Problems
from tests.documents.builders import LIMITS, generate, meeting_of, parts, question, templates_of
from tests.documents.builders import word_file as plain_file
from tests.support import docx_writing as write
from tests.support.docx_reading import Document
from tests.support.docx_writing import field_of, p, r, word_file

EXTRA = {"url": "https://example.org/a?b=1&c=2", "odd": 'A "B" \\l & <C>', "none": ""}
MEETING = meeting_of(question(title="One"), question(title="Two"), language="en", extra=EXTRA)
BLOCKS = ("{%p for q in questions %}", "{{p q.block }}", "{%p endfor %}")


def protocol(template):
    made = generate(MEETING, templates=templates_of("en", protocol=template)).protocol
    assert [name for name, part in parts(made).items() if b"{{" in part or b"%7b" in part] == []
    return made


def with_link(address, at):
    def edit(document):
        key = document.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        link = f'<w:hyperlink r:id="{key}" {nsdecls("w", "r")}>{r("Link")}</w:hyperlink>'
        document.paragraphs[at]._p.append(parse_xml(link))

    return edit


def addresses(content):
    paragraphs = docx.Document(BytesIO(content)).paragraphs
    return [link.address for each in paragraphs for link in each.hyperlinks if link.address]


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("https://example.org/{{ q.number }}", ["https://example.org/1", "https://example.org/2"]),
        ("https://a.org/%7b%7b%20meeting.number%20%7d%7d", ["https://a.org/14/2026"] * 2),
        ("{{ meeting.extra.url }}", [EXTRA["url"]] * 2),
        ("https://a.org/?q={{ 'a&b #' }}&r=1", ["https://a.org/?q=a%26b%20%23&r=1"] * 2),
        ("{% if loop.first %}https://a.org/{% endif %}", ["https://a.org/"]),
    ],
)
def test_a_links_address_is_filled_in_each_turn_of_a_loop(address, expected):
    template = plain_file(BLOCKS[0], "See ", *BLOCKS[1:], edit=with_link(address, 1))
    assert addresses(protocol(template)) == expected


def test_a_link_in_a_block_is_its_own_questions():
    edit = with_link("https://a.org/{{ question.number }}", 0)
    made = generate(
        MEETING,
        templates=templates_of(block=plain_file("A", "{{p question.decision }}", edit=edit)),
    )
    assert addresses(made.protocol) == ["https://a.org/1", "https://a.org/2"]
    assert addresses(made.extracts["2"]) == ["https://a.org/2"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            ['HYPERLINK "https://a.org/{', '{ meeting.number }}"'],
            'HYPERLINK "https://a.org/14/2026"',
        ),
        (['QUOTE "{{ meeting.extra.odd }}"'], r'QUOTE "A \"B\" \\l & <C>"'),
        (["QUOTE {{ meeting.committee }} {{ meeting.chair }}"], 'QUOTE Board "Ann Orr"'),
    ],
)
def test_a_value_in_a_fields_code_stays_one_argument(code, expected):
    made = Document(protocol(word_file(p(field_of(*code, result="Shown")), *BLOCKS)))
    assert made.field_codes == [expected]


def test_a_value_cant_make_a_field_that_loads_a_file():
    field = field_of("{{ 'INCLUDETEXT' }} a.docx", result="Shown")
    made = Document(protocol(word_file(p(field), *BLOCKS)))
    assert (made.field_codes, made.lines[0]) == ([], "Shown")


def watermark(text):
    shape = f'<v:shape id="Mark" alt="{text}"><v:textpath string="{text}"/></v:shape>'
    prefixes = f'{nsdecls("w")} xmlns:v="urn:schemas-microsoft-com:vml"'
    return f"<w:r {prefixes}><w:pict>{shape}</w:pict></w:r>"


def in_header(xml):
    return lambda document: document.sections[0].header.paragraphs[0]._p.append(parse_xml(xml))


def test_a_watermark_and_its_alt_text_are_filled():
    edit = in_header(watermark("{% if true %}{{ meeting.extra.odd }}{% endif %}"))
    header = docx.Document(BytesIO(protocol(plain_file(*BLOCKS, edit=edit)))).sections[0].header
    assert header._element.xpath(".//@string | .//@alt") == [EXTRA["odd"]] * 2


def test_a_text_box_and_a_note_are_filled():
    notes = write.note(1, "Of {{ meeting.date }}")
    box = p(write.text_box("No. {{ meeting.number }}"), write.note_mark(1))
    made = Document(protocol(word_file(box, *BLOCKS, footnotes=notes)))
    assert made.notes() == ["Of 18 April 2026"]
    assert made.holds("No. 14/2026")


def test_properties_with_tags_are_filled_and_the_authors_name_is_still_dropped():
    def edit(document):
        document.core_properties.title = "Minutes {{ meeting.number }}"
        document.core_properties.subject = "{{ meeting.extra.odd }}"
        document.core_properties.author = "The template's author"

    company = {"<Company/>": "<Company>{{ meeting.organization }}</Company>"}
    made = protocol(write.edited(plain_file(*BLOCKS, edit=edit), company, "docProps/app.xml"))
    core = docx.Document(BytesIO(made)).core_properties
    assert (core.title, core.subject, core.author) == ("Minutes 14/2026", EXTRA["odd"], "")
    assert b"<Company>Example Ltd</Company>" in parts(made)["docProps/app.xml"]


def test_a_custom_property_is_filled():
    entries = parts(plain_file(*BLOCKS))
    kind = "http://schemas.openxmlformats.org/officeDocument/2006"
    entries["docProps/custom.xml"] = (
        f'<Properties xmlns="{kind}/custom-properties" xmlns:vt="{kind}/docPropsVTypes">'
        '<property fmtid="{D5CDD505-2E9C-101B-9397-08002B2CF9AE}" pid="2" name="No">'
        "<vt:lpwstr>{{ meeting.number }}</vt:lpwstr></property></Properties>"
    ).encode()
    target = f'Type="{kind}/relationships/custom-properties" Target="docProps/custom.xml"'
    link = f'<Relationship Id="c" {target}/>'
    entries["_rels/.rels"] = entries["_rels/.rels"].replace(b"</Rel", link.encode() + b"</Rel")
    assert b">14/2026</" in parts(protocol(write.zipped(entries)))["docProps/custom.xml"]


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (with_link("https://a.org/{{ meeting.numbr }}", 0), "did you mean meeting.number"),
        (in_header(watermark("{{ meeting.numbr }}")), "did you mean meeting.number"),
        (in_header(watermark("{{p meeting.number }}")), "works only in text"),
        (in_header(watermark("{% if true %}a{% endfor %}")), "where endif is due"),
    ],
)
def test_checking_names_a_mistake_in_any_place(edit, reason):
    with pytest.raises(Problems, match=reason):
        check_templates(templates_of(protocol=plain_file("A", *BLOCKS, edit=edit)), LIMITS)
