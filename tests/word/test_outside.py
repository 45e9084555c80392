"""Nothing in a draft reaches beyond it: neither in the engine, nor when the result is opened."""

import select
import socket
from contextlib import suppress

import pytest

from minutary.errors import Refusal
from tests.support import docx_writing as w
from tests.word import drafts
from tests.word.drafts import RED
from tests.word.merging import merge, warnings


def loading(address):
    """Each way in which a draft can name something to load, and what it shows meanwhile."""
    linked = {"rPicture": w.Related("image", address)}
    old_picture = f'<w:r><w:pict><v:shape><v:imagedata src="{address}"/></v:shape></w:pict></w:r>'
    simple = f'<w:fldSimple w:instr="DDEAUTO {address}">{w.r("Shown")}</w:fldSimple>'
    spelled = w.field_of(w.field_of("QUOTE 68 68 69", result="DDE"), address, result="Shown")
    return {
        "a linked picture": w.word_file(w.p("Shown", w.picture(attribute="link")), links=linked),
        "an old linked picture": w.word_file(w.p("Shown", old_picture)),
        "a picture in a note": w.word_file(
            w.p("Shown", w.note_mark(1)), footnotes=(w.note(1, w.p(w.picture())), linked)
        ),
        "a field": w.word_file(w.p(w.field_of("INCLUDE", f'TEXT "{address}"', result="Shown"))),
        "a simple field": w.word_file(w.p(simple)),
        "a field spelled by another": w.word_file(w.p(spelled)),
        "a linked object": w.word_file(
            "Shown",
            drafts.ole_object(1, "Link"),
            links={"rObject1": w.Related("oleObject", address), "rPicture": w.image(RED)},
        ),
        "a chart's data": w.edited(
            drafts.with_chart(RED, w.Related("oleObject", address)),
            {"<w:body>": f"<w:body>{w.p('Shown')}"},
        ),
        "a subdocument": w.word_file(
            w.p("Shown", '<w:subDoc r:id="rSub"/>'),
            links={"rSub": w.Related("subDocument", address)},
        ),
        "a linked page": w.word_file(
            "Shown", '<w:altChunk r:id="rPage"/>', links={"rPage": w.Related("aFChunk", address)}
        ),
    }


@pytest.mark.parametrize("way", loading(""))
def test_outside_content_is_left_out_with_a_warning_and_what_was_shown_stays(way):
    draft = loading("https://example.org/outside")[way]
    merged = merge(draft)
    assert merged.lines[1:-1] == ["Shown"]
    assert not merged.holds("example.org")
    assert warnings(draft) == ["OUTSIDE_CONTENT_REMOVED"]


def test_macros_the_attached_template_and_the_author_stay_behind():
    links = {
        "rMacros": w.Related(f"{w.MICROSOFT}/2006/relationships/vbaProject", "vba.bin", "SECRET"),
        "rCore": w.Related("core-properties", "../docProps/core.xml", "<creator>SECRET</creator>"),
    }
    attached = {"rId1": w.Related("attachedTemplate", "file:///SECRET.dotm")}
    settings = '<w:attachedTemplate r:id="rId1"/>', attached
    draft = w.word_file("Text", settings=settings, links=links)
    assert not merge(draft).holds("SECRET")
    assert warnings(draft) == ["MACROS_REMOVED"]


def naming(address):
    """Drafts that name an address in every way above, and in those of XML itself."""
    starts = (
        f'<!DOCTYPE d SYSTEM "{address}">',
        f'<!DOCTYPE d [<!ENTITY e SYSTEM "{address}">]>',
        f'<!DOCTYPE d [<!ENTITY % e SYSTEM "{address}">%e;]>',
    )
    included = f'<include xmlns="http://www.w3.org/2001/XInclude" href="{address}" parse="text"/>'
    return [
        *loading(address).values(),
        *(
            w.edited(w.word_file("Shown"), {"<w:document": f"{start}<w:document", "Shown": "&e;"})
            for start in starts
        ),
        w.word_file(w.p("Shown", included)),
        w.edited(loading(address)["a linked picture"], {' TargetMode="External"': ""}),
    ]


def accepted(files):
    for each in files:
        with suppress(Refusal):
            yield merge(each)


def test_the_engine_connects_to_nothing():
    with socket.create_server(("127.0.0.1", 0)) as server:
        files = naming(f"http://127.0.0.1:{server.getsockname()[1]}/outside")
        assert len(list(accepted(files))) == len(files) - 3
        assert select.select([server], [], [], 0)[0] == []


def test_the_engine_reads_no_local_file(tmp_path):
    secret = tmp_path / "local.txt"
    secret.write_text("SECRET")
    addresses = secret.as_uri(), str(secret), "../" * 20 + str(secret)
    merged = list(accepted(each for address in addresses for each in naming(address)))
    assert merged
    assert not any(each.holds("SECRET") for each in merged)
