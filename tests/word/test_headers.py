"""A draft's headers and footers give way to the template's, with a warning."""

import pytest

from minutary.locales.translation import translate
from minutary.word import Draft
from tests.support import docx_writing as w
from tests.word.merging import LIMITS

PAGE, PAGES = w.field_of("PAGE", result="2"), w.field_of("NUMPAGES", result="12")
TAGS = {"header": "hdr", "footer": "ftr"}


def draft_with(content, kind="header", pages="default", section="", **parts):
    reference = f'<w:{kind}Reference w:type="{pages}" r:id="rPart"/>'
    links = {"rPart": w.word_part(kind, TAGS[kind], content)}
    return w.word_file("Text", section=reference + w.PORTRAIT + section, links=links, **parts)


def told(content):
    return [each.message for each in Draft.open(content, LIMITS).warnings]


@pytest.mark.parametrize(("kind", "russian"), [("header", "верхний"), ("footer", "нижний")])
def test_the_warning_quotes_the_first_words(kind, russian):
    content = draft_with(w.p("Valid until 1 May. " * 9), kind)
    (warning,) = Draft.open(content, LIMITS).warnings
    quoted = "«Valid until 1 May. Valid until 1 May. Valid until 1 May. Val…»"
    assert (warning.code, warning.id) == ("HEADER_LEFT_OUT", f"word.{kind}_left_out")
    assert warning.message == f"its {kind} was left out: {quoted}"
    assert translate(warning.message, "ru") == f"его {russian} колонтитул не перенесён: {quoted}"


@pytest.mark.parametrize(
    "content",
    [
        w.p("Secret") + w.p("Page ", PAGE),
        w.p("Secret", "<w:r><w:tab/></w:r>", PAGE),
        w.table(["Secret", w.p(PAGE)]),
        w.p(w.text_box("Secret")),
        w.p('<w:r><w:pict><v:shape><v:textpath string="Secret"/></v:shape></w:pict></w:r>'),
    ],
    ids=["above the number", "beside the number", "table", "text box", "watermark"],
)
def test_text_is_found_wherever_it_stands(content):
    assert told(draft_with(content)) == ["its header was left out: «Secret»"]


@pytest.mark.parametrize(
    "content",
    [
        w.p(),
        w.p(PAGE),
        w.p("- ", PAGE, " -"),
        w.p("Page ", PAGE, " of ", PAGES),
        w.p("Стр. ", PAGE, " из ", PAGES),
        w.p(w.text_box(w.p(PAGE))),
        w.p("2"),
        w.p(w.r("Aside", "<w:vanish/>")),
        w.p("<w:del><w:r><w:delText>Old</w:delText></w:r></w:del>"),
        "<w:p>",
    ],
)
def test_page_numbers_and_what_does_not_print_get_no_warning(content):
    assert told(draft_with(content)) == []


@pytest.mark.parametrize(
    ("pages", "switch"),
    [("first", {"section": "<w:titlePg/>"}), ("even", {"settings": "<w:evenAndOddHeaders/>"})],
)
def test_first_and_even_pages_count_only_when_switched_on(pages, switch):
    assert told(draft_with(w.p("Secret"), pages=pages)) == []
    assert len(told(draft_with(w.p("Secret"), pages=pages, **switch))) == 1
