"""Files as programs other than today's Word write them."""

import pytest

from tests.support import docx_writing as w
from tests.word import drafts
from tests.word.drafts import RED
from tests.word.merging import carried, merge, warnings

MAIN = "word/document.xml"
ORDINARY = w.word_file(
    w.item("Пункт"),
    w.p(w.picture()),
    run_defaults=w.font("Georgia"),
    numbering=w.list_definition(start=4) + w.list_of(),
    links={"rPicture": w.image(RED)},
)


def renamed(old, new):
    return w.zipped({name.replace(old, new): data for name, data in w.unzipped(ORDINARY).items()})


def encoded(encoding, declared):
    entries = w.unzipped(ORDINARY)
    xml = f'<?xml version="1.0" encoding="{declared}"?>\r\n{entries[MAIN].decode()}'
    return w.zipped(entries | {MAIN: xml.encode(encoding)})


def strict(content):
    names = ("wordprocessingml", "officeDocument", "drawingml")
    uris = {f"{w.OOXML}/{name}/2006/": f"http://purl.oclc.org/ooxml/{name}/" for name in names}
    return w.edited(content, uris)


def of_type(content_type):
    return w.edited(ORDINARY, {f"{w.OFFICE_TYPE}.wordprocessingml.document.main": content_type})


OTHER_PREFIX = {"xmlns:w=": "xmlns:ns0=", "<w:": "<ns0:", "</w:": "</ns0:", " w:": " ns0:"}
NO_PREFIX = {"xmlns:w=": f'xmlns="{w.NAMESPACES["w"]}" xmlns:w=', "<w:": "<", "</w:": "</"}
UNDECLARED = {f' xmlns:{name}="{w.NAMESPACES[name]}"': "" for name in ("wp", "a", "pic", "w14")}
VARIANTS = {
    "Strict OOXML": strict(ORDINARY),
    "docm": of_type("application/vnd.ms-word.document.macroEnabled.main"),
    "dotx": of_type(f"{w.OFFICE_TYPE}.wordprocessingml.template.main"),
    "another prefix": w.edited(ORDINARY, OTHER_PREFIX),
    "no prefix": w.edited(ORDINARY, NO_PREFIX),
    "undeclared prefixes": w.edited(ORDINARY, UNDECLARED),
    "indented": w.edited(ORDINARY, {"><w:": ">\n  <w:"}),
    "XML comments": w.edited(ORDINARY, {"<w:pPr>": "<w:pPr><!-- docx4j --><?mso x?>"}),
    "another main part": w.edited(
        renamed("document.", "document2."), {"/document.": "/document2."}
    ),
    "backslashes": renamed("/", "\\"),
    "another case": renamed("image1.png", "IMAGE1.PNG"),
    "escaped target": w.edited(renamed("image1", "my image"), {"image1": "my%20image"}),
    "absolute targets": w.edited(ORDINARY, {'Target="media': 'Target="/word/media'}),
    "byte order mark": encoded("utf-8-sig", "UTF-8"),
    "UTF-16": encoded("utf-16", "UTF-16"),
    "UTF-16 in name only": encoded("utf-8", "utf-16"),
    "Windows-1251": encoded("cp1251", "windows-1251"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_same_draft_reads_the_same_however_it_is_written(variant):
    merged = merge(VARIANTS[variant], VARIANTS[variant])
    assert merged.lines[1:-1] == ["4. Пункт"] * 2
    assert merged.files("//@r:embed") == [w.png(RED)] * 2
    assert merge(VARIANTS[variant]).run_property("Пункт", "rFonts", "ascii") == "Georgia"
    assert warnings(VARIANTS[variant]) == []


def test_strict_measures_become_the_usual_units():
    text = w.p(w.r("Text", w.val("sz", "10.5pt")), props='<w:ind w:start="36pt"/>')
    size = '<w:pgSz w:w="841.9pt" w:h="595.3pt"/>'
    merged = merge(strict(w.word_file(text, w.p(w.picture()), section=size)))
    assert merged.run_property("Text", "sz") == "21"
    assert merged.paragraph_property("Text", "ind", "start") == "720"
    assert merged.find(".//w:pgSz/@w:w")[1] == "16838"
    assert not merged.holds("purl.oclc.org")


def test_a_prefix_that_a_choice_requires_is_declared_under_any_name():
    changes = {"xmlns:wps=": "xmlns:shape=", "wps:": "shape:", '"wps"': '"shape"'}
    merged = merge(w.edited(drafts.with_text_box(RED), changes))
    (choice,) = merged.find(".//mc:Choice")
    assert choice.nsmap[choice.get("Requires")] == w.NAMESPACES["wps"]


def test_one_prefix_can_mean_another_namespace_in_each_draft():
    def draft(uri):
        changes = {'mc:Ignorable="w14"': f'xmlns:x="{uri}" mc:Ignorable="x"'}
        return w.edited(w.word_file(w.p("Text", "<x:mark/>")), changes, MAIN)

    merged = merge(draft("urn:one"), draft("urn:two"))
    marks = merged.find(".//*[local-name()='mark']")
    assert [each.tag for each in marks] == ["{urn:one}mark", "{urn:two}mark"]
    ignorable = merged.find("string(../@mc:Ignorable)").split()
    assert {each.prefix for each in marks} <= {*ignorable}


def test_spaces_that_the_root_asks_to_keep_are_kept():
    draft = w.word_file(w.p("One ", w.note_mark(1)), footnotes=w.note(1, " two"))
    moved = {' xml:space="preserve"': "", " mc:Ignorable": ' xml:space="preserve" mc:Ignorable'}
    merged = merge(w.edited(draft, moved))
    kept = "//*[@xml:space='preserve']/text()"
    assert "One " in merged.find(kept)
    assert merged.related("footnotes").xpath(kept) == [" two"]


def test_a_style_that_is_named_twice_is_still_the_drafts_own():
    named = w.val("pStyle", "Heading1")
    twice = f"<w:p><w:pPr/><w:pPr>{named * 2}</w:pPr>{w.r('Text')}</w:p>"
    merged = merge(w.word_file(twice, styles=w.style("Heading1", "heading 1", rPr="<w:i/>")))
    assert "Heading1" not in merged.find(".//w:pStyle/@w:val")


def test_reporting_services_refers_to_a_style_without_an_id_by_its_name():
    tiny = f"<w:style>{w.val('name', 'EmptyCell')}<w:rPr>{w.val('sz', 2)}</w:rPr></w:style>"
    merged = merge(w.word_file(w.p("Filler", style="EmptyCell"), "Text", styles=tiny))
    assert [merged.run_property(each, "sz") for each in ("Filler", "Text")] == ["2", "20"]


def test_a_property_without_a_value_leaves_the_drafts_default_in_force():
    blank = w.style("Normal", default=True, rPr=w.font("") + "<w:sz/>")
    merged = merge(w.word_file("Text", styles=blank, run_defaults=w.font("Georgia")))
    assert merged.run_property("Text", "rFonts", "ascii") == "Georgia"
    assert merged.run_property("Text", "sz") == "20"


def test_google_docs_writes_numbers_with_a_fraction():
    draft = w.word_file("Wide", section='<w:pgSz w:w="16838.0" w:h="11906.0"/>')
    assert "16838.0" in merge(draft).find(".//w:pgSz/@w:w")


def test_documents_that_were_pasted_together_are_read_in_turn():
    joined = w.edited(w.word_file("One"), {"</w:body>": f"</w:body><w:body>{w.p('Two')}</w:body>"})
    assert carried(joined) == ["One", "Two"]


def test_smart_tags_and_custom_markup_leave_their_text():
    tagged = f'<w:smartTag w:element="City"><w:smartTagPr/>{w.r("Oslo")}</w:smartTag>'
    assert carried(w.word_file(f'<w:customXml w:element="a">{w.p(tagged)}</w:customXml>')) == [
        "Oslo"
    ]
