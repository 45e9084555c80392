from tests.support import docx_writing as w
from tests.word import drafts
from tests.word.drafts import BLUE, RED
from tests.word.merging import merge


def codes(*blocks, **parts):
    """The field codes of a draft's second copy."""
    draft = w.word_file(*blocks, **parts)
    found = merge(draft, draft).field_codes
    return found[len(found) // 2 :]


def test_references_lead_into_their_own_draft_when_two_share_a_bookmark_name():
    merged = merge(drafts.with_references(RED), drafts.with_references(BLUE))
    assert [merged.bookmarked(name) for name in ("Terms", "Terms_2")] == ["red terms", "blue terms"]
    assert merged.field_codes == [
        code.format(name)
        for name in ("Terms", "Terms_2")
        for code in ("REF {} \\h", "PAGEREF {}", 'HYPERLINK \\l "{}"')
    ]
    assert merged.find(".//@w:anchor") == ["Terms", "Terms_2"]


def test_a_note_refers_to_its_own_drafts_bookmark():
    link = w.p(f'<w:hyperlink w:anchor="Terms">{w.r("see")}</w:hyperlink>')
    draft = w.word_file(w.p(w.bookmarked("Terms", "T"), w.note_mark(1)), footnotes=w.note(1, link))
    anchors = merge(draft, draft).related("footnotes").xpath("//@*[local-name()='anchor']")
    assert anchors == ["Terms", "Terms_2"]


def test_a_reference_to_nothing_keeps_its_result_and_finds_no_other_drafts_bookmark():
    link = f'<w:hyperlink w:anchor="Terms">{w.r(" go")}</w:hyperlink>'
    lost = w.word_file(w.p(w.field_of("REF Terms", result="clause 3"), link))
    merged = merge(lost, w.word_file(w.p(w.bookmarked("Terms", "Other terms"))))
    assert (merged.lines[1], merged.field_codes) == ("clause 3 go", [])
    assert merged.find(".//@w:anchor") != merged.find(".//w:bookmarkStart/@w:name")


def test_a_link_to_the_top_leads_to_the_top_of_its_draft():
    link = w.p(f'<w:hyperlink w:anchor="_top">{w.r("up")}</w:hyperlink>')
    marked = [w.word_file(w.p(w.bookmarked("_top", mark)), link) for mark in (RED, BLUE)]
    merged = merge(*marked, w.word_file(link))
    *own, unmarked = merged.find(".//@w:anchor")
    assert ([merged.bookmarked(name) for name in own], unmarked) == ([RED, BLUE], "_top")


def test_a_link_by_relationship_follows_its_bookmark():
    draft = w.word_file(
        w.p(w.bookmarked("Terms", "T"), f'<w:hyperlink r:id="rGo">{w.r("go")}</w:hyperlink>'),
        links={"rGo": w.Related("hyperlink", "#Terms")},
    )
    assert merge(draft, draft).targets("//w:hyperlink/@r:id") == ["#Terms", "#Terms_2"]


def test_a_link_from_a_pasted_web_page_keeps_its_address():
    link = w.p(f'<w:hyperlink r:id="rGo">{w.r("go")}</w:hyperlink>')
    draft = w.word_file(link, links={"rGo": w.Related("hyperlink", "#menu")})
    assert merge(draft, draft).targets("//w:hyperlink/@r:id") == ["#menu"] * 2


def test_a_link_into_another_file_keeps_its_anchor():
    code = 'HYPERLINK "https://example.org/" \\l "Terms"'
    assert codes(w.p(w.bookmarked("Terms", "T"), w.field_of(code, result="go"))) == [code]


def test_a_long_name_stays_within_words_limit():
    draft = w.word_file(w.p(w.bookmarked("n" * 40, "Text")))
    assert max(map(len, merge(draft, draft).find(".//w:bookmarkStart/@w:name"))) == 40


def test_formulas_and_nested_fields_follow_their_bookmarks():
    nested = w.field_of("IF ", w.field_of("REF Sum", result="5"), ' > 1 "Sum"', result="Sum")
    found = codes(w.p(w.bookmarked("Sum", "5"), w.field_of("=Sum*2", result="10"), nested))
    assert found == ["=Sum_2*2", "IF", "REF Sum_2", '> 1 "Sum"']


def test_captions_count_from_one_in_each_draft():
    captions = [w.p(w.field_of("SEQ Table \\* ARABIC", result=shown)) for shown in "12"]
    assert codes(*captions) == ["SEQ Table \\r 1 \\* ARABIC", "SEQ Table \\* ARABIC"]


def test_a_field_that_names_a_style_follows_its_new_name():
    blocks = w.p("Part", style="H"), w.p(w.field_of('STYLEREF "heading 1"', result="Part"))
    assert codes(*blocks, styles=w.style("H", "heading 1")) == ['STYLEREF "heading 1 (2)"']


def test_fields_about_the_drafts_own_file_keep_what_they_showed():
    fields = (w.field_of(code, result="1") for code in ("DATE", "TOC \\o", "FILENAME", "PAGE"))
    starts = merge(w.word_file(w.p(*fields))).find(".//w:fldChar[@w:fldCharType='begin']")
    assert [len(start.attrib) > 1 for start in starts] == [True, True, True, False]


def test_citations_become_text_since_their_sources_stay_behind():
    merged = merge(drafts.with_sources(RED))
    assert (merged.lines[1], merged.notes("footnote")) == ("(red, 2006)", ["Ash, 2006"])
    assert not any(map(merged.holds, ("CITATION", "BIBLIOGRAPHY", "w:citation", "w:bibliography")))


def test_a_field_or_a_bookmark_that_never_ends_swallows_nothing():
    opened = (
        '<w:bookmarkStart w:id="3" w:name="open"/><w:r><w:fldChar w:fldCharType="begin"/></w:r>'
    )
    merged = merge(w.word_file(w.p(opened, "Text", '<w:bookmarkEnd w:id="9"/>')))
    assert (merged.lines[1], merged.find(".//w:fldChar")) == ("Text", [])


def test_a_field_cannot_end_inside_a_text_box():
    begun, end = w.field_of("FORMTEXT", result="Typed").rsplit("<w:r>", 1)
    box = w.text_box(w.p("Boxed", f"<w:r>{end}"))
    merged = merge(w.word_file(w.p(begun, box)))
    assert merged.find(".//w:fldChar") == []
    assert merged.holds("Typed")
