"""The grids of votes and of ballots, over plain HTTP."""

from decimal import Decimal

from tests.console.forms import Form
from tests.console.helpers import MEMBERS, meeting_of, of_class, parsed, question, text
from tests.support.gateway import zipped


def offered(page, name):
    return page.xpath("//select[@name=$name]/option/@value", name=name)[1:]


def test_the_grid_changes_only_what_was_changed_in_it(visitor, latest):
    held = meeting_of(question("A"), question("B"), question("C", votes={}, outcome="deferred"))
    home = visitor.upload(zipped(held, {}))
    before = latest(home)
    edits = {"vote-2-2": "not_voting", "vote-2-3": "", "outcome-3": "withdrawn"}
    page = Form.at(visitor, f"{home}/votes").send(edits)
    first, second, third = latest(home).meeting.questions
    assert first == before.meeting.questions[0]
    assert (second.votes, third.outcome) == ({"ada": "for", "ben": "not_voting"}, "withdrawn")
    assert "The votes on 2 questions are saved" in text(page)
    assert "Cy Roth" in of_class(page, "warning")[0]


def test_votes_that_contradict_an_outcome_are_shown_and_start_no_task(gateway, visitor):
    home = visitor.upload()
    form, before = Form.at(visitor, f"{home}/votes"), gateway.outbox()
    page = form.send({"outcome-1": "rejected"}, button="Save and generate")
    assert 'the votes give "adopted"' in of_class(page, "problem")[0]
    assert (page.find_class("good"), gateway.outbox()) == ([], before)


def test_only_those_who_can_vote_have_a_cell_and_get_everyones_vote(visitor, latest):
    members = [
        *MEMBERS,
        {"id": "di", "name": "Di Fox", "joinedAt": "2"},
        {"id": "ed", "name": "Ed Hay", "voting": False},
    ]
    moved = question("A", votes={"cy": "recused"}, motions=[{"kind": "defer"}])
    totals = question("B", votes={}, counts={"for": 4})
    prkk = {"title": "C", "kind": "prkk"}
    home = visitor.upload(zipped(meeting_of(moved, totals, prkk, members=members), {}))
    form = Form.at(visitor, f"{home}/votes")
    cells = [name for name in form.values if name.startswith("vote-")]
    assert cells[:5] == ["vote-1-1", "vote-1-2", "vote-1-3", "vote-1m1-1", "vote-1m1-2"]
    assert cells[5:] == ["vote-2-1", "vote-2-2", "vote-2-3", "vote-2-4"]
    assert offered(form.element, "vote-2-1") == ["recused", "absent"]
    form.send({"rest-1": "for", "rest-1m1": "against", "vote-1m1-2": "abstain"})
    saved = latest(home).meeting.questions[0]
    assert saved.votes == {"ada": "for", "ben": "for", "cy": "recused"}
    assert saved.motions[0].votes == {"ada": "against", "ben": "abstain"}
    parsed(visitor.submit(f"{home}/votes", form.values | {"vote-3-1": "for"}), 400)


def test_a_misspelt_vote_or_voter_stands_in_its_row_until_it_is_put_right(visitor, latest):
    votes = {"ada": "for", "ben": "fro", "cyy": "for"}
    home = visitor.upload(zipped(meeting_of(question("A"), question("B", votes=votes)), {}))
    form = Form.at(visitor, f"{home}/votes")
    [remarks] = form.element.xpath(".//tr[@id='row-2']/following-sibling::tr")
    assert all(word in text(remarks) for word in ('"fro"', "cyy"))
    form.send({"vote-1-1": "against"})
    form = Form.at(visitor, f"{home}/votes")
    assert (form.values["vote-2-2"], form.values["vote-2-x1"]) == ("fro", "for")
    form.send({"vote-2-2": "for", "vote-2-x1": "", "vote-2-3": "for"})
    assert latest(home).problems == ()


def test_a_long_agenda_is_edited_a_page_at_a_time(visitor, latest):
    home = visitor.upload(zipped(meeting_of(*(question(f"Q{n}") for n in range(1, 61))), {}))
    form = Form.at(visitor, f"{home}/votes?question=55")
    rows = {name.split("-")[1] for name in form.values if "-" in name}
    assert rows == set(map(str, range(51, 61)))
    form.send({"vote-60-1": "abstain"})
    votes = [each.votes["ada"] for each in latest(home).meeting.questions]
    assert votes == ["for"] * 59 + ["abstain"]


def test_many_members_are_paged_and_searched_and_everyone_means_all_pages(visitor, latest):
    members = [{"name": f"Holder {n}", "weight": n} for n in range(1, 201)]
    home = visitor.upload(zipped(meeting_of(question("A", votes={}), members=members), {}))
    assert len(visitor.page(f"{home}/votes").xpath("//select[starts-with(@name, 'vote')]")) == 60
    page = Form.at(visitor, f"{home}/votes?find=der+177").send(
        {"vote-1-177": "against", "rest-1": "for"}
    )
    assert "Members 1–1 of 1" in text(page)
    votes = latest(home).meeting.questions[0].votes
    assert (len(votes), [key for key in votes if votes[key] != "for"]) == (200, ["Holder 177"])
    [later] = visitor.page(f"{home}/members?member=101").xpath("//a[@rel='next']/@href")
    Form.at(visitor, later).send({"members[199].weight": "12,5"})
    weights = [member.weight for member in latest(home).meeting.members]
    assert weights == [*range(1, 200), Decimal("12.5")]


def test_ballots_are_ticked_or_for_a_cumulative_election_typed(visitor, latest):
    def election(method):
        return {"title": method, "election": {"method": method, "candidates": ["Di", "Ed"]}}

    home = visitor.upload(zipped(meeting_of(election("plurality"), election("cumulative")), {}))
    Form.at(visitor, f"{home}/questions/1/ballots").send({"ballot-1-2": "true", "blank-2": "true"})
    Form.at(visitor, f"{home}/questions/2/ballots").send({"ballot-3-1": "0,5"})
    assert [each.election.ballots for each in latest(home).meeting.questions] == [
        {"ada": ("Ed",), "ben": ()},
        {"cy": {"Di": Decimal("0.5")}},
    ]
