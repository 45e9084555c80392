"""Every part of each edition is searched for what must not be in it."""

import pytest
from pypdfium2 import PdfDocument

from minutary.documents.audience import Audience
from tests.editions.sample import DECIDED, NAMES, SAID, SIGNERS, VOTES, found_in, put, secrets_of
from tests.support.docx_reading import Document
from tests.support.meetings import MeetingFolder
from tests.support.pdfs import pdf_text, to_pdfs

CLOSED = [*secrets_of("3"), "Xreason3", "Xsection3"]
PRIVATE = [*NAMES, "Xtreasurer", "Xdesk", "Xroom", "Xmeetingextra", "Xguest", "Xreason"]


def of_others(*numbers):
    return [each for number in VOTES if number not in numbers for each in secrets_of(number)]


def not_for_outsiders(*numbers):
    said = (each for number in numbers for each in secrets_of(number, SAID))
    return [*PRIVATE, *said, *of_others(*numbers)]


def test_the_search_finds_everything_in_the_protocol(prying):
    everything = [*of_others(), *CLOSED, *PRIVATE]
    assert found_in(prying.read("protocol.docx"), everything) == everything


def test_the_public_edition_has_nothing_of_a_restricted_question(version):
    public = version.read("protocol-public.docx")
    assert found_in(public, CLOSED) == []
    open_ones = [each for number in "124" for each in secrets_of(number, DECIDED)]
    assert found_in(public, open_ones) == open_ones
    assert Document(public).faults == []


@pytest.mark.parametrize("numbers", ["1", "3", "14", "124"])
def test_an_extract_has_nothing_of_another_question(version, numbers):
    extract = version.extract(*numbers)
    reasons = ["Xreason3"] * ("3" not in numbers)
    assert found_in(extract, [*of_others(*numbers), "Xguest", "Xsection", *reasons]) == []
    own = [each for number in numbers for each in secrets_of(number, (*DECIDED, "invitee"))]
    assert found_in(extract, own) == own
    assert Document(extract).faults == []


@pytest.mark.parametrize("numbers", ["1", "2", "4", "124"])
def test_an_outsider_learns_no_name_but_the_signers_and_nothing_that_was_said(version, numbers):
    extract = version.extract(*numbers, audience=Audience.OUTSIDER)
    assert found_in(extract, not_for_outsiders(*numbers)) == []
    own = [SIGNERS[0], *(each for number in numbers for each in secrets_of(number, DECIDED))]
    assert found_in(extract, own) == own
    assert (version.warnings, Document(extract).faults) == ([], [])


@pytest.mark.programs
def test_their_pdfs_have_none_of_it_either(built_in, tmp_path):
    editions = {
        "public": (built_in.read("protocol-public.docx"), CLOSED),
        "own": (built_in.read("extracts/1.docx"), of_others("1")),
        "joint": (built_in.extract("1", "4"), of_others("1", "4")),
        "outsider": (
            built_in.extract("1", "2", "4", audience=Audience.OUTSIDER),
            not_for_outsiders("1", "2", "4"),
        ),
    }
    made = to_pdfs(tmp_path, **{name: content for name, (content, _) in editions.items()})
    assert made.problems == []
    for name, (_, secrets) in editions.items():
        pdf = made.pdfs[name].read_bytes()
        searched = f"{pdf_text(pdf)} {outline_and_metadata(pdf)}".lower()
        assert "xannex1" in searched
        assert [s for s in secrets if isinstance(s, str) and s.lower() in searched] == [], name


def outline_and_metadata(content):
    document = PdfDocument(content)
    outline = [bookmark.get_title() for bookmark in document.get_toc()]
    assert any("Xtitle1" in title for title in outline)
    return " ".join([*outline, *document.get_metadata_dict().values(), content.decode("latin-1")])


def test_a_general_meetings_annex_motions_and_elections_leak_nothing(generated, tmp_path):
    holders = [{"id": f"h{n}", "name": f"Xholder {n}", "weight": "10.5"} for n in range(25)]
    holders[1] |= {"proxy": "h0"}
    holders[2] |= {"leftAfter": "1"}
    motion = {"kind": "amendment", "movedBy": "h3", "votes": {"all": "against", "h3": "for"}}
    ballots = {"h0": ["Ned Oak"], "h3": ["Ned Oak"], "h4": ["Ned Oak", "Ida Elm"]}
    questions = [
        {"title": "Roof", "motions": [motion | {"decision": "Use tin."}], "votes": "unanimous"},
        {
            "title": "Auditor",
            "election": {"candidates": ["Ned Oak", "Ida Elm"], "ballots": ballots},
        },
        {"title": "Xdebtor", "motions": [motion | {"title": "Xmotion", "decision": "Xwait"}]},
    ]
    questions[0]["decision"] = "Mend it."
    questions[2] |= {"decision": "Xsue", "votes": {"all": "abstain"}, "restricted": True}
    folder = MeetingFolder(tmp_path / "meeting", 0, members=holders, chair={"name": "Ann Orr"})
    folder.questions.extend(questions)
    put(folder.path, "templates/finance/settings.yaml", b"rollCall: true")
    version = generated(folder.save())

    closed = ["Xdebtor", "Xmotion", "Xwait", "Xsue", "Abstained: Xholder"]
    assert found_in(version.read("protocol.docx"), closed) == closed
    assert found_in(version.read("protocol-public.docx"), [*closed, "Xholder 24"]) == ["Xholder 24"]
    extract = version.extract("1", "2", audience=Audience.OUTSIDER)
    decided = ["Use tin.", "Mend it.", "Elected: Ned Oak.", "Ann Orr", "262.5", "25 of 25"]
    assert found_in(extract, [*closed, "Xholder", "h3", *decided]) == decided
