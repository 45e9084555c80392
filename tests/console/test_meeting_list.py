"""Finding, deleting and following a meeting, and its papers, over plain HTTP."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from minutary.store.tables import agendas
from tests.console.forms import Form
from tests.console.helpers import MEMBERS, meeting_of, of_class, parsed, question, text
from tests.support.docx_writing import word_file
from tests.support.gateway import zipped
from tests.support.meetings import text_in


def finalize(gateway, home):
    protocol_id = gateway.record_protocol(home.rpartition("/")[2])
    gateway.http.post(f"/api/v2/protocol/{protocol_id}/finalize").raise_for_status()


def test_the_list_is_searched_and_filtered_from_its_form(start):
    gateway, visitor = start()
    audit = {"name": "Ревизионная комиссия", "type": "audit"}
    held = meeting_of(question("Отчёт ревизора"), committee=audit, date="2025-01-09")
    old, changed = visitor.upload(zipped(held, {})), visitor.upload()
    gateway.record_protocol(changed.rpartition("/")[2])
    row = agendas.c
    gateway.execute(
        agendas.update().where(row.protocol_id.is_not(None)).values(protocol_content=row.content)
    )
    Form.at(visitor, f"{changed}/votes").send({"vote-1-1": "abstain"})
    [form] = visitor.page("/").xpath("//form[@role='search']")
    assert form.xpath(".//select[@name='committee']/option/@value") == ["", "audit", "credit"]

    def search(**typed):
        assert typed.keys() <= set(form.inputs.keys())
        address = visitor.build_request("GET", "/", params=dict(form.form_values()) | typed).url
        return visitor.page(address)

    def found(**typed):
        return search(**typed).xpath("//a[@class='title']/@href")

    assert found() == [changed, old]
    assert found(q="ОТЧЕТ комиссия") == found(committee="audit") == found(to="2025-12-31") == [old]
    assert found(state="out_of_date") == found(**{"from": "2026-01-01"}) == [changed]
    assert of_class(search(), "badge") == ["Out of date", "No protocol yet"]
    nothing = search(q="отчёт", state="finalized")
    assert of_class(nothing, "empty-title") == ["No meetings found"]
    assert dict(nothing.xpath("//form[@role='search']")[0].form_values())["state"] == "finalized"
    assert not nothing.xpath("//form[@action='/example']")


def test_deleting_says_what_goes_and_not_after_a_change_that_she_has_not_seen(gateway, visitor):
    home = visitor.upload()
    gateway.record_protocol(home.rpartition("/")[2])
    [address] = visitor.page(home).xpath("//a[text()='Delete…']/@href")
    [losses] = of_class(visitor.page(address), "losses")
    assert "2 questions" in losses
    assert "1 version of the protocol" in losses
    stale = Form.at(visitor, address)
    Form.at(visitor, f"{home}/particulars").send({"place": "Leeds"})
    page = stale.send(status=409)
    assert "It was not deleted" in of_class(page, "notice")[0]
    assert of_class(Form.on(visitor, page, address).send(), "notice") == ["The meeting is deleted."]
    visitor.page(home, 404)


def test_a_meeting_that_was_finalized_meanwhile_is_not_deleted(gateway, visitor):
    home = visitor.upload()
    stale = Form.at(visitor, f"{home}/delete")
    finalize(gateway, home)
    assert "can't be deleted" in text(stale.send(status=409))
    assert not visitor.page(home).xpath("//a[text()='Delete…']")


def test_the_next_meeting_opens_at_its_particulars_with_the_deferred_question(visitor, latest):
    put_off = question("Loan", sourceFileId="a.docx", votes={}, outcome="deferred")
    members = [*MEMBERS, {"name": "Di Fox", "attended": False}]
    held = meeting_of(question("Plan"), put_off, members=members)
    home = visitor.upload(zipped(held, {"a.docx": word_file("Lend.")}))
    page = Form.at(visitor, home, f"{home}/next").send()
    assert "This is the next meeting" in of_class(page, "notice")[0]
    assert [page.get_element_by_id(name).value for name in ("number", "date")] == ["8/2026", ""]
    following = latest(page.xpath("//*[@id='tabs']/a/@href")[0])
    [carried] = following.meeting.questions
    assert (carried.title, carried.outcome, [*following.files]) == ("Loan", None, ["a.docx"])
    assert [member.attended for member in following.meeting.members] == [True] * 4


def press_next(visitor, home):
    """Returns the address that it leads to, and what the page says first."""
    answer = visitor.submit(f"{home}/next")
    return answer.url.path, of_class(parsed(answer), "notice")[0]


@pytest.mark.parametrize("number", ["7/2026", "special"])
def test_pressing_next_meeting_again_leads_to_the_same_one(start, number):
    _, visitor = start()
    home = visitor.upload(zipped(meeting_of(question("Plan"), number=number), {}))
    with ThreadPoolExecutor() as clicks:
        (first, said), (second, again) = clicks.map(press_next, [visitor] * 2, [home] * 2)
    assert first == second
    assert {said[:24], again[:24]} == {"This is the next meeting", "The next meeting exists "}
    Form.at(visitor, first).send({"date": "2027-01-15"})
    assert press_next(visitor, home)[0] == first
    assert len(visitor.page("/").xpath("//a[@class='title']")) == 2


def test_the_next_number_of_another_year_or_committee_is_not_the_next_meeting(start):
    _, visitor = start()
    audit = {"name": "Audit Committee", "type": "credit"}
    for other in ({"date": "2025-05-01"}, {"date": "2028-05-01"}, {"committee": audit}):
        visitor.upload(zipped(meeting_of(question("Plan"), number="8", **other), {}))
    home = visitor.upload(zipped(meeting_of(question("Plan"), number="7"), {}))
    assert "This is the next meeting" in press_next(visitor, home)[1]


def papers_page(visitor, held, files):
    home = visitor.upload(zipped(held, files))
    [address] = visitor.page(home).xpath("//a[text()='Notice and ballots']/@href")
    return visitor.page(address)


def download_link(page):
    return next(iter(page.xpath("//a[starts-with(text(), 'Download the')]/@href")), None)


def test_the_papers_are_downloaded_before_anyone_has_voted(visitor):
    page = papers_page(visitor, meeting_of(question("Crane hire", votes={})), {})
    answer = visitor.get(download_link(page))
    papers = zipfile.ZipFile(io.BytesIO(answer.content))
    ballots = [f"ballots/{member['id']}.docx" for member in MEMBERS]
    assert sorted(papers.namelist()) == [*ballots, "notice.docx", "votes.xlsx"]
    assert "Crane hire" in text_in(papers.read("notice.docx"))
    assert "7_2026" in answer.headers["content-disposition"]


def test_what_stops_the_papers_is_said_in_place_of_their_link(visitor):
    held = meeting_of(question("Lost", sourceFileId="lost.docx", votes={}), date=None)
    page = papers_page(visitor, held, {})
    assert [text(each) for each in page.xpath("//li[@class='problem']/strong")] == [
        "Date",
        "A file is missing",
    ]
    assert download_link(page) is None


@pytest.mark.parametrize(
    ("changes", "files", "status", "said"),
    [
        ({}, {"templates/credit/notice.docx": word_file("{{ nmber }}")}, 409, "nmber"),
        ({"members": [], "committee": {"name": "Owners", "totalWeight": 9}}, {}, 200, "No voter"),
    ],
    ids=["a problem", "a warning"],
)
def test_what_only_making_the_papers_finds_is_shown(visitor, changes, files, status, said):
    held = meeting_of(question("Roof", votes={}), **changes)
    page = visitor.page(download_link(papers_page(visitor, held, files)), status)
    assert said in of_class(page, "remarks")[0]
    if link := download_link(page):
        assert visitor.get(link).content.startswith(b"PK")
    assert bool(link) == (status == 200)
