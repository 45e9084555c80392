"""Awkward drafts as LibreOffice prints them."""

import re
import subprocess
from io import BytesIO

import pytest

from minutary.word import BODY, Draft, Frame, slot
from tests.support import docx_writing as w
from tests.support.validator import validation_errors
from tests.word import layouts
from tests.word.merging import LIMITS, SLOTS

pytestmark = pytest.mark.programs

WORD = re.compile(r'xMin="(\S+)" yMin="(\S+)" xMax="(\S+)" yMax="(\S+)">([^<]*)<')
LEFT, RIGHT = 1701, 567
PAGE = layouts.page(left=LEFT, right=RIGHT)
LIBREOFFICE_STYLES = [
    "Text Body",
    "Text body",
    "Standard",
    "Default Paragraph Style",
    "Heading",
    "Header and Footer",
    "Table Contents",
    "Footnote",
    "Internet Link",
    "Contents 1",
    "Index",
    "Caption",
    "Default Style",
]


def saved(folder, name, template, body, drafts):
    frame, out = Frame.open(template), BytesIO()
    inserts = {key: Draft.open(each, LIMITS).fragment() for key, each in drafts.items()}
    frame.write({BODY: frame.stories[BODY].replace(SLOTS, body)}, inserts, out)
    (path := folder / f"{name}.docx").write_bytes(out.getvalue())
    return path


def printed(path):
    """Each word with its page, its top, its bottom, its left and its right, in twips."""
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--convert-to", "pdf", path.name]
    subprocess.run(convert, cwd=path.parent, check=True, capture_output=True)
    boxes = subprocess.check_output(
        ["pdftotext", "-bbox", path.with_suffix(".pdf"), "-"], text=True
    )
    return [
        (text, page, *(round(20 * float(each)) for each in (top, bottom, left, right)))
        for page, words in enumerate(boxes.split("<page ")[1:])
        for left, top, right, bottom, text in WORD.findall(words)
    ]


@pytest.fixture(scope="module")
def protocol(tmp_path_factory):
    body = "".join(
        w.p("Question", props="<w:pageBreakBefore/>") + slot(name) + w.p("Adopted")
        for name in layouts.AWKWARD
    )
    template = w.word_file(SLOTS, section=PAGE)
    return saved(tmp_path_factory.mktemp("printed"), "protocol", template, body, layouts.AWKWARD)


@pytest.fixture(scope="module")
def questions(protocol):
    found = []
    for word in sorted(printed(protocol), key=lambda each: (each[1], each[2], each[4])):
        found += [[]] * (word[0] == "Question")
        found[-1].append(word)
    return dict(zip(layouts.AWKWARD, found, strict=True))


@pytest.mark.parametrize("name", layouts.AWKWARD)
def test_the_sum_is_printed_whole_between_the_margins_and_before_the_outcome(questions, name):
    *content, outcome = words = questions[name]
    assert "150000000" in re.sub(r"\D", "", "".join(text for text, *_ in content))
    assert outcome[0] == "Adopted"
    assert all(left >= LEFT - 120 and right <= 11906 - RIGHT + 20 for *_, left, right in words)
    (_, page, top, bottom, *_), (_, outcome_page, outcome_top, *_) = content[-1], outcome
    assert page == outcome_page
    assert (top + bottom) / 2 < outcome_top


def test_the_validator_finds_nothing_in_fitted_drafts(protocol):
    assert validation_errors(protocol) == []


def test_no_style_of_a_draft_changes_the_templates_text(tmp_path):
    names = {"Body": "Body Text", "Head": "heading 1", "Contents": "toc 1", "Title": "Title"}
    link = f'<w:hyperlink w:anchor="_top">{w.r("Link")}</w:hyperlink>'
    template = w.word_file(
        *(w.p(key, style=key) for key in names),
        w.p("Plain", link),
        w.table(["Cell"]),
        w.p("End"),
        SLOTS,
        styles="".join(w.style(key, name, based_on="Normal") for key, name in names.items()),
    )
    large = {"pPr": '<w:ind w:left="2000"/>', "rPr": w.val("sz", 50)}
    draft = w.word_file(
        *(w.p("x", style=f"S{at}") for at in range(len(LIBREOFFICE_STYLES))),
        styles="".join(w.style(f"S{at}", e, **large) for at, e in enumerate(LIBREOFFICE_STYLES)),
    )
    alone = printed(saved(tmp_path, "alone", template, "", {}))
    beside = printed(saved(tmp_path, "beside", template, slot("a"), {"a": draft}))
    assert len(alone) == 7
    assert [word for word in beside if word[0] != "x"] == alone
