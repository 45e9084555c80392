"""What the pages say of a meeting and its versions is true, against `minutary serve`."""

import pytest

from tests.console.forms import Form, undo
from tests.console.helpers import Visitor, meeting_of, of_class, parsed, question, text
from tests.console.secretary import Secretary, buttons, headline, loan_and_plan
from tests.editions import sample
from tests.support.docx_writing import word_file
from tests.support.gateway import zipped
from tests.support.meetings import text_in
from tests.support.systems import running_embedded

CHANGES = {
    "vote": lambda her: her.vote("1-2", "against"),
    "draft": lambda her: her.form("/questions/1").send(
        files={"draft": ("loan.docx", word_file("Refuse."))}
    ),
    "settings": lambda her: her.form("/templates").send({"rollCall": "true"}),
}


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    with running_embedded(tmp_path_factory.mktemp("serve")) as running:
        yield running


@pytest.fixture
def visitor(system):
    with Visitor(system.url) as opened:
        yield opened


@pytest.fixture
def her(system, visitor):
    return Secretary(system, visitor, loan_and_plan())


def printed(visitor, address):
    return text_in(visitor.get(address).raise_for_status().content)


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_outdates_the_version_on_every_page_until_it_is_undone(her, visitor, change):
    version = her.generate()
    opened_earlier = Form.at(visitor, f"{version}/finalize")
    saved = CHANGES[change](her)
    assert headline(her.page()) == "The meeting has changed since version 1"
    assert headline(visitor.page(version)) == "Version 1 Out of date"
    assert "Finalize…" not in buttons(visitor.page(version))
    assert "the meeting has changed since" in headline(visitor.page(her.task))
    assert of_class(visitor.page("/"), "badge")[0] == "Out of date"
    refused = opened_earlier.send(status=409)
    assert "was not finalized" in text(refused)
    assert "Finalize" not in buttons(refused)

    undo(visitor, saved)
    assert headline(her.page()) == "Version 1 is ready"
    assert headline(visitor.page(her.finalize(version))) == "Version 1 Finalized"


def test_generating_is_not_offered_where_it_can_only_fail(her):
    version = her.generate()
    saved = her.form("/votes").send({"outcome-1": "rejected"})
    assert headline(her.page()) == "1 problem stops the protocol"
    assert not her.page().xpath("//form[@action='/tasks']")
    undo(her.visitor, saved)
    her.finalize(version)
    her.vote("1-2", "against")
    assert headline(her.page()) == "The meeting has changed since version 1 was finalized"
    assert not her.page().xpath("//form[@action='/tasks']")


def test_a_prkk_questions_votes_are_not_shown_as_its_outcome(system, visitor):
    prkk = {
        "title": "C",
        "kind": "prkk",
        "prkkExtractFileId": "c.docx",
        "votes": {"all": "against"},
    }
    finished = word_file("Extract", "RESOLVED:", "Approve.", "Chair _____ A. Moss")
    content = zipped(meeting_of(question("A"), prkk, number="P"), {"c.docx": finished})
    page = visitor.page(Secretary(system, visitor, content).generate())
    assert of_class(page, "tally") == ["3 for 0 against"]
    assert "Rejected" not in text(page)


def test_a_later_change_is_not_printed_under_an_earlier_reason(her, visitor):
    her.finalize(her.generate())
    her.vote("1-2", "against")
    second = her.correct("Ben's vote was miscopied")
    her.vote("2-3", "abstain")
    page = her.page()
    assert "was given before the latest changes" in text(page)
    assert not page.xpath("//form[@action='/tasks']")
    [listed] = of_class(page, "change-summary")
    assert "Ben Ito: For →became Against" in listed
    assert "Cy Roth: For →became Abstain" in listed
    assert headline(visitor.page(second)) == "Version 2 Out of date"
    third = her.finalize(her.correct("Two votes were miscopied"))
    assert "Two votes were miscopied" in printed(visitor, f"{third}/file")
    assert "Ben's vote" not in printed(visitor, f"{third}/file")

    her.vote("2-3", "for")
    again = {"date": "2026-05-01", "reason": "Two votes were miscopied"}
    assert "in the finalized version already" in text(
        her.form("", "/correction").send(again, status=400)
    )
    fourth = her.correct("Cy voted for", "2026-05-02")
    rows = of_class(visitor.page(f"{fourth}/versions"), "version")
    assert [row.partition(" Made")[0] for row in rows] == [
        "Version 4 Current",
        "Version 3 Finalized",
        "Version 2 Superseded",
        "Version 1 Finalized, and since corrected",
    ]
    assert [row.partition("2026: ")[2] for row in rows] == [
        "Cy voted for",
        "Two votes were miscopied",
        "Ben's vote was miscopied",
        "",
    ]


def test_a_reason_does_not_cover_what_a_colleague_saved_meanwhile(her):
    her.finalize(her.generate())
    her.vote("1-2", "against")
    form = her.form("", "/correction")
    her.vote("2-3", "abstain")
    page = form.send({"reason": "Ben's vote was miscopied"})
    assert "was given before the latest changes" in text(page)


def test_a_correction_is_withdrawn_and_the_signed_version_stands_again(her, visitor):
    signed = her.finalize(her.generate())
    her.vote("1-2", "against")
    her.correct("A slip")
    her.form("", "/correction/withdraw").send()
    assert headline(her.page()) == "The meeting has changed since version 1 was finalized"
    her.vote("1-2", "for")
    assert her.generate() == signed
    assert headline(her.page()) == "Version 1 is finalized"
    assert "A slip" not in printed(visitor, f"{signed}/file")


@pytest.mark.parametrize("date", ["0026-05-01", "2026-04-17", "2926-05-01"])
def test_a_correction_is_dated_between_the_meeting_and_today(her, date):
    fields = {"revision": 1, "date": date, "reason": "A slip"}
    assert "can't be dated" in text(
        parsed(her.visitor.submit(f"{her.home}/correction", fields), 400)
    )


def test_a_number_is_signed_once_in_the_console_and_the_api_warns(system, visitor):
    content = loan_and_plan()
    first, second = (Secretary(system, visitor, content) for _ in range(2))
    version = second.generate()
    opened_earlier = Form.at(visitor, f"{version}/finalize")
    first.finalize(first.generate())
    refused = opened_earlier.send(status=409)
    assert refused.xpath("//a[. = 'Open that meeting']/@href") == [first.home]
    assert "Finalize…" not in buttons(visitor.page(version))
    assert "can't be finalized" in text(second.page())

    record = system.client.finalize(version.split("/")[-1])
    assert record.finalized_at
    assert [str(first.agenda_id) in each.message for each in record.warnings] == [True]


def test_editions_and_chosen_extracts_hold_only_what_they_should(system, visitor, tmp_path):
    sample.write_meeting(tmp_path)
    version = Secretary(system, visitor, tmp_path).generate()
    [public] = visitor.page(version).xpath("//a[. = 'Download the public edition']/@href")
    edition = visitor.get(public, params={"edition": "public", "anyway": 1})
    assert sample.found_in(edition.content, ["Xdecision1", "Xdecision3"]) == ["Xdecision1"]
    assert "7-2026-04-18" in edition.headers["content-disposition"]

    [form] = visitor.page(f"{version}/extracts").xpath("//main//form")
    words = ["Xdecision1", "Xdecision2", "Xdecision4", "Xspeaker1", "Kimble"]
    for audience, kept in (("member", words[:1] + words[2:]), ("outsider", words[:3:2])):
        chosen = {"question": ["1", "4"], "audience": audience}
        assert sample.found_in(visitor.get(form.action, params=chosen).content, words) == kept
    assert "Tick at least one question" in text(visitor.page(form.action, 400))


def test_a_failed_preview_shows_its_cause_and_not_the_site(her, visitor):
    [frame] = visitor.page(f"{her.generate()}/preview").xpath("//iframe/@src")
    lost = frame.replace(frame.split("/")[2], str(her.agenda_id))
    page = visitor.page(lost, 404)
    assert not page.xpath("//header | //nav | //a")
