"""Which of a stored block's text is the decision's own."""

from dataclasses import replace

import pytest

from minutary.documents.decision_texts import read_wordings
from minutary.limits import Limits
from minutary.meeting import Kind
from minutary.register.entries import DecisionSource
from minutary.register.passages import Passage
from minutary.word import Draft, Fragment
from minutary.word.plain_text import plain_text
from tests.documents.builders import templates_of
from tests.support.docx_writing import p, word_file


def fragment(*lines):
    return Draft.open(word_file(*map(p, lines)), Limits()).fragment(None)


@pytest.fixture
def text_of(tmp_path):
    def read(block, kind=Kind.REGULAR, **discussions):
        (path := tmp_path / "block").write_bytes(block.to_bytes())
        typed = {"decision": Passage("")}
        source = DecisionSource("Title", kind, typed, path, next(iter(discussions), None))
        (wording,) = read_wordings([source], templates_of(), discussions, Limits())
        return wording.unpacked()[1]

    return read


def test_a_word_is_whole_however_its_runs_are_cut():
    body = (
        '<w:p><w:pPr><w:tabs><w:tab w:pos="1"/></w:tabs></w:pPr><w:r><w:t>Се</w:t></w:r>'
        '<w:r><w:t xml:space="preserve">вер &amp; Co</w:t><w:t/><w:tab/><w:t>A</w:t>'
        "<w:noBreakHyphen/><w:t>1</w:t><w:instrText>PAGE</w:instrText></w:r></w:p>"
        "<w:tbl><w:tr><w:tc><w:p><w:r><w:t>Cell</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"
    )
    assert plain_text(Fragment(body.encode())) == "Север & Co A-1\nCell"


@pytest.mark.parametrize("order", [1, -1])
def test_a_block_of_the_first_release_gives_its_decision_in_any_template(text_of, order):
    block = Fragment(inserts=[fragment("Much talk."), fragment("Lend it.")][::order])
    assert text_of(block, talk=word_file(p("Much talk."))) == "Lend it."


def test_a_finished_extract_gives_what_was_decided_without_speakers_and_voters(text_of):
    lines = (
        "СЛУШАЛИ: Орлову.",
        "РЕШИЛИ: Выдать кредит.",
        "Срок — год.",
        "ГОЛОСОВАЛИ: Белов.",
    )
    block = Fragment(inserts=[fragment(*lines)], insert_names=["decision"])
    assert text_of(block, Kind.PRKK) == "Выдать кредит.\nСрок — год."
    assert text_of(replace(block, inserts=[fragment("Продлить.")]), Kind.PRKK) == "Продлить."
