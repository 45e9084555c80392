"""Two people edit one meeting, each from the page that they opened earlier."""

import pytest

from minutary.limits import Limits
from tests.console.forms import Form
from tests.console.helpers import meeting_of, of_class, parsed, question, text
from tests.support.docx_writing import word_file
from tests.support.gateway import zipped


def test_votes_land_on_the_questions_that_their_author_saw(visitor, latest):
    home = visitor.upload(zipped(meeting_of(*map(question, "ABC")), {}))
    stale = Form.at(visitor, f"{home}/votes")
    Form.at(visitor, f"{home}/votes").send({"vote-3-1": "abstain"})
    Form.at(visitor, f"{home}/questions/1", f"{home}/questions/1/remove").send()
    stale.send({"vote-2-2": "against"})
    assert [(each.title, [*each.votes.values()]) for each in latest(home).meeting.questions] == [
        ("B", ["for", "against", "for"]),
        ("C", ["abstain", "for", "for"]),
    ]


def test_an_edit_follows_its_question_to_where_a_colleague_moved_it(visitor):
    home = visitor.upload()
    stale = Form.at(visitor, f"{home}/questions/1")
    Form.at(visitor, f"{home}/questions/1", f"{home}/questions/1/move").send({"to": "2"})
    page = stale.send({"questions[0].speaker": "Di Fox"})
    assert page.get_element_by_id("questions[1].title").value == "Secret loan"
    assert page.get_element_by_id("questions[1].speaker").value == "Di Fox"


@pytest.mark.parametrize(("button", "place"), [("Keep mine", "York"), ("Keep theirs", "Leeds")])
def test_a_clash_shows_both_sides_and_keeps_the_rest_of_her_typing(visitor, latest, button, place):
    home = visitor.upload()
    address = f"{home}/particulars"
    mine = Form.at(visitor, address)
    Form.at(visitor, address).send({"place": "Leeds", "number": "8"})
    kept = latest(home)
    page = mine.send({"place": "York", "opening.text": "Welcome,\nall."}, status=409)
    assert [text(cell) for cell in page.xpath("//tbody//th | //td")] == ["Place", "Leeds", "York"]
    assert latest(home) == kept
    Form.on(visitor, page, address).send(button=button)
    saved = latest(home).meeting
    assert (saved.place, saved.number, saved.opening) == (place, "8", "Welcome,\nall.")


def test_an_edit_of_a_question_that_was_removed_is_a_clash(visitor):
    home = visitor.upload()
    stale = Form.at(visitor, f"{home}/votes")
    Form.at(visitor, f"{home}/questions/1", f"{home}/questions/1/remove").send()
    page = stale.send({"vote-1-2": "against"}, status=409)
    assert [text(cell) for cell in page.xpath("//tbody//th | //td")] == [
        "Question 1 · Secret loan",
        "Removed",
        "Votes › Ben Ito: Against",
    ]


@pytest.mark.parametrize("name", ["loan.docx", "other.docx"])
def test_two_new_drafts_for_one_question_clash_whatever_their_names(visitor, name):
    address = f"{visitor.upload()}/questions/1"
    mine = Form.at(visitor, address)
    Form.at(visitor, address).send(files={"draft": ("loan.docx", word_file("Theirs."))})
    page = mine.send(files={"draft": (name, word_file("Mine."))}, status=409)
    assert "loan.docx" in of_class(page, "sides")[0]


def test_files_of_one_name_for_two_questions_are_both_kept(visitor, latest):
    home = visitor.upload()
    forms = [Form.at(visitor, f"{home}/questions/{position}") for position in (1, 2)]
    for form, words in zip(forms, ("First.", "Second."), strict=True):
        form.send(files={"draft": ("Draft.docx", word_file(words))})
    saved = latest(home)
    assert len({saved.files[each.source_file_id].sha256 for each in saved.meeting.questions}) == 2


def test_an_edit_whose_task_cannot_start_is_said_to_be_saved(start):
    gateway, visitor = start(limits=Limits(max_unfinished_tasks=1))
    home = visitor.upload()
    gateway.submit(gateway.upload())
    page = Form.at(visitor, f"{home}/votes").send(
        {"vote-1-1": "abstain"}, button="Save and generate"
    )
    assert "are saved. Generating could not be started." in of_class(page, "caution")[0]


def test_an_expired_session_says_that_the_action_was_not_done_and_leads_back(start, provider):
    gateway, visitor = start(**provider.settings)
    answer = visitor.submit("/tasks", headers={"Referer": f"{gateway.url}/tasks?show=failed"})
    page = parsed(answer, 401)
    assert "was not done" in of_class(page, "caution")[0]
    assert page.xpath("//a[text()='Sign in']/@href") == ["/sign-in?back=%2Ftasks%3Fshow%3Dfailed"]


def draft_in_place(visitor, home):
    [link] = visitor.page(f"{home}/questions/1").xpath("//*[@class='in-place']/a/@href")
    return visitor.get(link).content


@pytest.mark.parametrize("button", ["Keep mine", "Keep theirs"])
@pytest.mark.parametrize("names", [("loan.docx", "other.docx"), ("other.docx", "loan.docx")])
def test_the_draft_that_she_chose_is_the_one_in_place(visitor, names, button):
    home = visitor.upload()
    address, drafts = f"{home}/questions/1", (word_file("Theirs."), word_file("Mine."))
    theirs, mine = ({"draft": pair} for pair in zip(names, drafts, strict=True))
    stale = Form.at(visitor, address)
    Form.at(visitor, address).send(files=theirs)
    Form.on(visitor, stale.send(files=mine, status=409), address).send(files=mine, button=button)
    assert draft_in_place(visitor, home) == drafts[button == "Keep mine"]


def test_removing_a_question_whose_draft_was_just_replaced_is_a_clash(visitor):
    home = visitor.upload()
    stale = Form.at(visitor, f"{home}/questions/1", f"{home}/questions/1/remove")
    files = {"draft": ("loan.docx", draft := word_file("Revised."))}
    Form.at(visitor, f"{home}/questions/1").send(files=files)
    page = stale.send(status=409)
    assert [text(cell) for cell in page.xpath("//td")] == ["Changed", "Removed"]
    Form.on(visitor, page, home).send(button="Keep theirs")
    assert draft_in_place(visitor, home) == draft


def test_a_clash_over_a_spreadsheet_can_be_settled(visitor, latest):
    home = visitor.upload()
    stale = Form.at(visitor, f"{home}/votes", f"{home}/votes/sheet")
    Form.at(visitor, f"{home}/votes").send({"vote-1-2": "abstain"})
    sheet = {"sheet": ("votes.csv", b"Member,1,2\nBen Ito,against,for\n")}
    page = stale.send(files=sheet, status=409)
    page = Form.on(visitor, page, home).send(files=sheet, button="Keep mine", status=409)
    Form.on(visitor, page, home).send(files=sheet, button="Save it")
    assert latest(home).meeting.questions[0].votes["ben"] == "against"


@pytest.mark.parametrize(("button", "start"), [("Keep mine", "Mine"), ("Keep theirs", "Theirs")])
def test_a_clash_of_settings_names_the_setting_and_loses_no_other(visitor, latest, button, start):
    home = visitor.upload()
    address, files = f"{home}/templates", {"notice": ("n.docx", word_file("Come."))}
    stale = Form.at(visitor, address)
    Form.at(visitor, address).send({"draftStart": "Theirs", "trim": "auto"})
    page = stale.send({"draftStart": "Mine", "revisions": "refuse"}, files, status=409)
    assert [text(cell) for cell in page.xpath("//tbody/tr/*")] == [
        "A draft is kept from after this line",
        "Theirs",
        "Mine",
    ]
    Form.on(visitor, page, address).send(files=files, button=button)
    values = Form.at(visitor, address).values
    assert [values[key] for key in ("draftStart", "trim", "revisions")] == [start, "auto", "refuse"]
    assert "credit/en/notice.docx" in latest(home).templates
