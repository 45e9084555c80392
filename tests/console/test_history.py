"""A meeting's history, and going back, over plain HTTP."""

from tests.console.forms import Form
from tests.console.helpers import of_class, text
from tests.support.docx_writing import word_file
from tests.support.gateway import api_keys


def changes(page):
    return [list(map(text, row.xpath(".//ul/li"))) for row in page.find_class("revision")]


def button(visitor, home, name):
    path = "//form[button[text()=$name or @aria-label=$name]]"
    [form] = visitor.page(f"{home}/history").xpath(path, name=name)
    return Form(visitor, form)


def test_it_says_who_changed_what_and_gives_the_replaced_file(start):
    entries, headers = api_keys(ada=["credit"], ben=["credit"])
    _, visitor = start(api_keys=entries)

    def sign_in(name):
        visitor.submit("/sign-in", {"key": headers[name]["Authorization"].split()[1]})

    sign_in("ada")
    home = visitor.upload()
    old = visitor.get(f"{home}/file?revision=1&path=drafts/loan.docx").content
    Form.at(visitor, f"{home}/votes").send({"vote-1-2": "against"})
    sign_in("ben")
    Form.at(visitor, f"{home}/questions/1").send(files={"draft": ("loan.docx", word_file("No."))})
    Form.at(visitor, f"{home}/particulars").send({"place": "Leeds"})
    Form.at(visitor, f"{home}/questions/2", f"{home}/questions/2/remove").send()
    page = visitor.page(f"{home}/history")
    assert changes(page) == [
        ["Question 2 · Work plan: Removed"],
        ["Place: Leeds"],
        ["loan.docx: Replaced · the old file · the new file"],
        ["Question 1 · Secret loan › Votes › Ben Ito: For → Against"],
        [],
    ]
    authors = [text(row.find("p")[1]) for row in page.find_class("revision")]
    assert [name.rpartition(":")[2] for name in authors] == ["ben"] * 3 + ["ada"] * 2
    assert visitor.get(page.xpath("//a[text()='the old file']/@href")[0]).content == old


def test_going_back_says_what_it_will_replace_and_keeps_a_save_that_she_has_not_seen(
    visitor, latest
):
    home = visitor.upload()
    Form.at(visitor, f"{home}/votes").send({"vote-1-2": "against"})
    visitor.submit(f"{home}/questions", {"revision": 2, "title": "Parking"})
    back = button(visitor, home, "Go back to save 1")
    Form.at(visitor, f"{home}/particulars").send({"place": "Leeds"})
    page = back.send(status=409)
    assert [[text(cell) for cell in row] for row in page.xpath("//tbody/tr")] == [
        ["Question 1 · Secret loan › Votes › Ben Ito", "Against", "For"],
        ["Question 3 · Parking", "In the meeting", "Removed"],
    ]
    assert len(latest(home).meeting.questions) == 3
    page = Form.on(visitor, page, home).send(button="Save it")
    assert "gone back to save 1" in of_class(page, "saved")[0]
    meeting = latest(home).meeting
    assert ([q.votes["ben"] for q in meeting.questions], meeting.place) == (["for"] * 2, "Leeds")
    button(visitor, home, "Undo save 5").send()
    assert [each.title for each in latest(home).meeting.questions][2:] == ["Parking"]


def test_undoing_what_has_been_changed_again_shows_both_sides(visitor, latest):
    home = visitor.upload()
    Form.at(visitor, f"{home}/particulars").send({"place": "Leeds", "number": "8"})
    Form.at(visitor, f"{home}/particulars").send({"place": "York"})
    page = button(visitor, home, "Undo save 2").send(status=409)
    assert [text(cell) for cell in page.xpath("//tbody/tr/*")] == ["Place", "York", "Removed"]
    Form.on(visitor, page, home).send(button="Keep theirs")
    assert (latest(home).meeting.place, latest(home).meeting.number) == ("York", "7/2026")


def test_a_long_history_is_paged(gateway, visitor):
    home = visitor.upload()
    for _ in range(20):
        gateway.http.post(f"/api/v2/agendas/{home[10:]}/revisions/1/restore").raise_for_status()
    [older] = visitor.page(f"{home}/history").xpath("//a[@rel='next']/@href")
    [first] = of_class(visitor.page(older), "revision")
    assert "The meeting was created." in first
