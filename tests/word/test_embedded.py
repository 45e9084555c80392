"""altChunk: a web page, RTF or another Word file that Word converts on opening."""

from email import message_from_bytes

import pytest

from tests.support import docx_writing as w
from tests.word import drafts
from tests.word.merging import FRAME, carried, merge, refusal, warnings

ARCHIVE = """MIME-Version: 1.0
Content-Type: multipart/related; boundary="part"

--part
Content-Type: text/html
Content-Transfer-Encoding: quoted-printable

<link href=3D"saved.png"><img src=3D"saved.png"><img src=3D"https://example.org/outside.png">
--part
Content-Type: image/png
Content-Location: file:///C:/page/saved.png

picture
--part--
"""


def holding_word_file(inner):
    content_type = f"{w.OFFICE_TYPE}.wordprocessingml.document.main+xml"
    return drafts.holding(inner, content_type, "chunk.docx")


def chunks(*files):
    return merge(*files).files("//w:altChunk/@r:id")


def test_each_draft_keeps_its_own_page_with_a_warning_that_only_word_shows_it():
    pages = [b"<html><p>One</p></html>", b'<p><a href="https://example.org/">Two</a></p>']
    assert chunks(*map(drafts.holding, pages)) == pages
    assert warnings(drafts.holding(pages[0])) == ["EMBEDDED_DOCUMENT"]


def test_a_word_file_inside_stays_as_it_is():
    inner = w.word_file("Inner")
    assert chunks(holding_word_file(inner)) == [inner]


@pytest.mark.parametrize(
    "inner",
    [
        w.word_file(w.p("Inner", w.deleted("SECRET"))),
        w.word_file("Inner", links={"r9": w.word_part("header", "hdr", w.p(w.deleted("SECRET")))}),
        w.word_file("Inner", comments=f"<w:comment {w.TRACKED}>{w.p('SECRET')}</w:comment>"),
        w.word_file("Inner", settings=("", {"r1": w.Related("attachedTemplate", "SECRET.dotm")})),
    ],
    ids=["deleted text", "deleted text in a header", "a comment", "an attached template"],
)
def test_a_word_file_inside_is_unpacked_if_something_must_be_taken_out(inner):
    merged = merge(holding_word_file(inner))
    assert merged.lines[1:-1] == ["Before", "Inner"]
    assert not merged.holds("SECRET")


def test_a_word_file_inside_takes_the_templates_look_too():
    merged = merge(holding_word_file(w.word_file("Inner")), look=FRAME.body_look)
    assert merged.run_property("Inner", "rFonts", "ascii") == "Arial"


def test_word_files_nested_without_end_are_refused():
    draft = w.word_file("Core")
    for _ in range(3):
        draft = holding_word_file(draft)
    assert carried(draft) == ["Before"] * 3
    assert "nested too deeply" in refusal(holding_word_file(draft)).message


@pytest.mark.parametrize(
    "page",
    [
        '<p>Text<img src="https://example.org/outside.png"></p>',
        "<link rel=stylesheet href=outside.css><p>Text</p>",
        "<style>@import 'outside.css'; p {background: url(outside.png)}</style>Text",
        "<iframe src=outside.html></iframe>Text<script>outside()</script>",
        '<img alt="a > b" src="http://example.org/outside.png">Text',
        "<img alt='a < b'\nSRC = outside.png />Text",
        '<p style="background: &#117;rl(outside.png)">Text',
        r"<style>p {background: \75 r\l(outside.png)}</style>Text",
        '<!--[if gte vml 1]><v:imagedata o:title=">" src="outside.png"/><![endif]-->Text',
        '<svg><image xlink:href="outside.png"/></svg><object data=outside.pdf>Text</object>',
        '<meta content="0; url=outside.html" http-equiv="Refresh">Text',
        'Text<img src="outside.png" alt="never closed',
    ],
)
def test_a_page_loads_nothing_from_outside(page):
    (kept,) = chunks(drafts.holding(page))
    assert b"Text" in kept
    assert b"outside" not in kept
    assert "OUTSIDE_CONTENT_REMOVED" in warnings(drafts.holding(page))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "utf-16"])
def test_the_rest_of_a_page_stays_byte_for_byte(encoding):
    page = '<P>Выдать&nbsp;5 &lt; 7: src="a", url(b)\r\n<IMG alt="схема &euro;"{}></P>'
    (kept,) = chunks(drafts.holding(page.format(" src=outside.png").encode(encoding)))
    euro = "€" if encoding == "utf-16" else "&#8364;"
    assert kept.decode(encoding) == page.format("").replace("&euro;", euro)


def test_a_web_archive_keeps_the_pictures_that_are_saved_in_it():
    (kept,) = chunks(drafts.holding(ARCHIVE, "message/rfc822", "chunk.mht"))
    page = message_from_bytes(kept).get_payload(0).get_payload(decode=True)
    assert page == b'<link href="saved.png"><img src="saved.png"><img>'


def test_rtf_keeps_the_result_of_a_field_that_would_load_a_file():
    rtf = rb'{\rtf1{\field{\*\fldinst {\b INCLUDETEXT "a.doc"}}{\fldrslt Shown}}}'
    assert chunks(drafts.holding(rtf, "application/rtf")) == [rtf.replace(b"INCLUDETEXT", b"QUOTE")]


@pytest.mark.parametrize(
    "chunk",
    [
        "<p>Lend <del>5</del><ins>7</ins></p>",
        r"{\rtf1 Lend {\deleted 5}7}",
        w.root("w:wordDocument", w.p(w.deleted("5"))),
        w.root("w:wordDocument", w.p(w.field_of("INCLUDETEXT a.doc", result="5"))),
    ],
    ids=["HTML", "RTF", "Word XML", "a field in Word XML"],
)
def test_what_only_word_could_take_out_is_refused(chunk):
    assert "open the file in Word and save it again" in refusal(drafts.holding(chunk)).message


@pytest.mark.timeout(20)
@pytest.mark.parametrize(
    "chunk",
    ["<style>" + "url(" * 200_000, r"{\rtf1" + r"\fldinst" * 200_000, "<script " * 200_000],
    ids=["addresses", "fields", "scripts"],
)
def test_markup_that_never_closes_is_read_in_one_pass(chunk):
    assert carried(drafts.holding(chunk)) == ["Before"]
