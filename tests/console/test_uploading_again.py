"""A folder in place of a stored meeting, over plain HTTP."""

import json
from itertools import count

import pytest

from tests.console.forms import Form, undo
from tests.console.helpers import meeting_of, of_class, parsed, question, text
from tests.support.damage import cut_short
from tests.support.docx_writing import word_file
from tests.support.gateway import zipped

FILES = {"a.docx": word_file("Lend."), "templates/credit/settings.yaml": "rollCall: true"}
NUMBERS = count(100)


@pytest.fixture
def held():
    loan = question("Loan", sourceFileId="a.docx")
    return meeting_of(loan, question("Plan"), number=str(next(NUMBERS)), place="Hull")


@pytest.fixture
def home(visitor, held):
    return visitor.upload(zipped(held, FILES))


def chosen(held, files=FILES):
    return {"zip": ("m.zip", zipped(held, files))}


def again(visitor, home):
    return Form.at(visitor, home, f"{home}?revision=")


def sides(page):
    return [[text(cell) for cell in row] for row in page.xpath("//tbody/tr")]


def test_a_second_upload_offers_to_update_the_first(visitor, latest, held, home):
    files = chosen(held | {"place": "Leeds"})
    page = Form.at(visitor, "/", "/meetings").send(files=files, status=409)
    assert page.xpath("//*[@class='duplicates']//a/@href") == [home]
    page = Form.on(visitor, page, "/meetings").send(
        files=files, button="Update this meeting", status=409
    )
    assert (sides(page), latest(home).meeting.place) == ([["Place", "Hull", "Leeds"]], "Hull")
    Form.on(visitor, page, home).send(files=files, button="Save it")
    assert latest(home).meeting.place == "Leeds"
    assert len(visitor.page(f"/?q={held['number']}").find_class("entry")) == 1


def test_a_second_upload_may_stand_beside_the_first(visitor, held, home):
    page = Form.at(visitor, "/", "/meetings").send(files=chosen(held), status=409)
    Form.on(visitor, page, "/meetings").send(files=chosen(held), button="Add it as another meeting")
    second, first = visitor.page(f"/?q={held['number']}").xpath("//a[@class='title']/@href")
    for address in (second, f"{second}/particulars"):
        [notice] = visitor.page(address).find_class("duplicate")
        assert notice.xpath("a/@href") == [first] == [home]
    assert not Form.at(visitor, address).send({"number": "9a"}).find_class("duplicate")


def test_what_it_would_replace_is_said_first_and_can_be_undone(visitor, latest, held, home):
    Form.at(visitor, f"{home}/votes").send({"vote-1-2": "against"})
    before = latest(home)
    files = chosen(held | {"questions": held["questions"][:1]}, {"a.docx": word_file("Refuse.")})
    page = again(visitor, home).send(files=files, status=409)
    assert sides(page) == [
        ["Question 1 · Loan › Votes › Ben Ito", "Against", "For"],
        ["Question 2 · Plan", "In the meeting", "Removed"],
        ["a.docx", "In the meeting", "Replaced"],
    ]
    assert latest(home) == before
    page = Form.on(visitor, page, home).send(files=files, button="Save it")
    assert len(latest(home).meeting.questions) == 1
    undo(visitor, page)
    assert latest(home).contents == before.contents


def test_the_meeting_file_alone_keeps_the_drafts_and_a_colleagues_votes(
    visitor, latest, held, home
):
    stale = again(visitor, home)
    Form.at(visitor, f"{home}/votes").send({"vote-1-2": "against"})
    stale.send(files={"file": ("meeting.json", json.dumps(held | {"time": "10:00"}))})
    saved = latest(home)
    assert (saved.problems, saved.by_path.keys()) == ((), FILES.keys())
    assert (saved.meeting.time.hour, saved.meeting.questions[0].votes["ben"]) == (10, "against")


def test_the_meeting_file_without_its_vote_sheet_takes_no_votes_away(visitor, latest, held):
    held |= {"questions": [question("Plan", votes={})], "votesFile": "votes.csv"}
    home = visitor.upload(zipped(held, {"votes.csv": "question,ada,ben,cy\n1,for,for,against\n"}))
    before = latest(home)
    page = again(visitor, home).send(files={"file": ("meeting.json", json.dumps(held))}, status=422)
    assert "votes.csv" in of_class(page, "refusal")[0]
    assert latest(home) == before


def test_a_clash_with_a_colleague_is_settled_and_then_confirmed(visitor, latest, held, home):
    stale, files = again(visitor, home), chosen(held | {"place": "York"})
    Form.at(visitor, f"{home}/particulars").send({"place": "Leeds"})
    page = stale.send(files=files, status=409)
    assert "Someone else" in text(page.find(".//h1"))
    page = Form.on(visitor, page, home).send(files=files, button="Keep mine", status=409)
    assert sides(page) == [["Place", "Leeds", "York"]]
    Form.on(visitor, page, home).send(files=files, button="Save it")
    assert latest(home).meeting.place == "York"


def test_the_folder_that_a_colleague_has_just_uploaded_changes_nothing(visitor, held, home):
    files, address = chosen(held, {"a.docx": word_file("Refuse.")}), f"{home}?revision=1&confirmed"
    pages = [parsed(visitor.submit(address, files=[("zip", *files["zip"])])) for _ in range(2)]
    assert [of_class(page, "saved") for page in pages] == [
        ["Saved. Undo"],
        ["Nothing was changed."],
    ]


def test_it_is_not_taken_without_the_revision_that_she_saw(visitor, held, home):
    answer = visitor.submit(home, files=[("zip", *chosen(held)["zip"])])
    assert "which state of the meeting" in text(parsed(answer, 400))


def test_another_meetings_folder_is_not_taken_over_a_finalized_one(
    gateway, visitor, latest, held, home
):
    gateway.http.post(f"/api/v2/protocol/{gateway.record_protocol(home[10:])}/finalize")
    before, other = latest(home), held | {"number": "1", "date": "2026-04-25"}
    page = again(visitor, home).send(files=chosen(other), status=409)
    assert "This is another meeting: No. 1" in text(page)
    assert latest(home) == before


def test_the_same_folder_changes_nothing_but_brings_back_a_lost_draft(gateway, visitor, held, home):
    assert "Nothing was changed." in text(again(visitor, home).send(files=chosen(held)))
    for path in gateway.stored_files():
        if path.suffix == ".docx":
            cut_short(path)
    again(visitor, home).send(files=chosen(held))
    assert visitor.get(f"{home}/file?revision=1&path=a.docx").content == FILES["a.docx"]
