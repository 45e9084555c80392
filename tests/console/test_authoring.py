"""Writing a meeting in the console, over plain HTTP."""

import re

import pytest

from minutary.documents.template_set import TypeSettings
from minutary.meeting import Meeting
from minutary.meeting.readers.model_shapes import Keys, ListOf, keys_of
from tests.console.forms import Form, undo
from tests.console.helpers import MEMBERS, meeting_of, of_class, parsed, question, text
from tests.support.docx_writing import p, r, word_file
from tests.support.gateway import zipped
from tests.support.meetings import text_in

PARTICULARS = {
    "organization": "Example Bank",
    "number": "7",
    "date": "2026-04-18",
    "committee.name": "Credit Committee",
}
# The keys whose controls have other names, or are on a grid.
NAMED_OTHERWISE = {
    r"(quorum|majority)\.(atLeast|moreThan|count)$": r"\1.amount",
    r"extra$": "extra[].value",
    r"^questions\[]\.sourceFileId$": "draft",
    r"^questions\[]\.votes$": "vote-1-1",
    r"^questions\[]\.motions\[]\.votes$": "vote-1m1-1",
    r"^questions\[]\.election\.ballots$": "ballot-1-1",
    r"owner\[]$": "owner",
    r"^correction\.": "",
}


def paths_of(shape, path=""):
    if isinstance(shape, Keys):
        for key, field in keys_of(shape.model).items():
            yield from paths_of(field.shape, f"{path}.{key}".lstrip("."))
    elif isinstance(shape, ListOf):
        yield from paths_of(shape.item, f"{path}[]")
    else:
        yield path


def beside(page, name):
    return of_class(page.get_element_by_id(name).getparent(), "problem")


def drop(visitor, home, drafts):
    fields = Form.at(visitor, home, f"{home}/questions").values
    return parsed(visitor.submit(f"{home}/questions", fields, [("file", *each) for each in drafts]))


def test_every_key_of_the_meeting_and_of_its_settings_has_a_control(gateway, visitor):
    asked = question("A", motions=[{"decision": "Amend."}])
    elected = {"title": "B", "election": {"candidates": ["Di"]}}
    home = visitor.upload(zipped(meeting_of(asked, elected), {}))
    gateway.http.post(f"/api/v2/protocol/{gateway.record_protocol(home[10:])}/finalize")
    Form.at(visitor, f"{home}/particulars").send({"place": "Hull"})
    pages = ("", "/particulars", "/members", "/votes", "/templates")
    pages += ("/questions/1", "/questions/2/ballots")
    names = (name for page in pages for name in visitor.page(home + page).xpath("//form//@name"))
    controls = {re.sub(r"\[\d+]", "[]", name) for name in names}
    wanted = [*paths_of(Keys(Meeting)), *paths_of(Keys(TypeSettings))]
    for pattern, name in NAMED_OTHERWISE.items():
        wanted = [re.sub(pattern, name, path) for path in wanted]
    assert len(wanted) > 120
    assert set(wanted) - controls == set()


def test_an_empty_meeting_is_saved_and_shows_each_need_beside_its_field(visitor, latest):
    page = Form.at(visitor, "/new").send()
    [link] = page.xpath("//*[@class='problem']//a[text()='Protocol number']/@href")
    address, field = link.split("#")
    form = visitor.page(address)
    assert beside(form, field) == ["Problem: This is required. Add it."]
    assert form.get_element_by_id("date").value == ""
    page = Form.at(visitor, address).send(PARTICULARS | {"committee.seats": "a few"})
    assert not beside(page, "number")
    assert "is not a whole number" in beside(page, "committee.seats")[0]
    assert page.get_element_by_id("committee.seats").value == "a few"
    assert "still stop the protocol" in of_class(page, "caution")[0]
    assert not page.find_class("good")


def test_a_meeting_is_written_with_nothing_but_word_drafts(visitor, latest):
    listed = "Ada Moss - treasurer\r\n\r\nBen Ito-Ray\tcounsel"
    page = Form.at(visitor, "/new").send(PARTICULARS | {"listed": listed})
    [home] = page.xpath("//*[@id='tabs']/a[1]/@href")
    stamped = word_file("ПРОЕКТ", "Решение комитета по вопросу «О займе»", "РЕШИЛИ:", "Выдать.")
    drafts = [
        ("10_work plan.docx", word_file("Approve the plan for the year.")),
        ("2.docx", stamped),
        ("~$2.docx", b"Word's lock"),
        ("1.docx", word_file(p(r("Lease of Unit 7", "<w:b/>")), "Take the lease.")),
    ]
    assert "3 questions are added" in text(drop(visitor, home, drafts))
    Form.at(visitor, f"{home}/members").send({"members[0].role": "chair"})
    Form.at(visitor, f"{home}/votes").send({f"rest-{at}": "for" for at in (1, 2, 3)})
    meeting = latest(home).meeting
    assert [each.title for each in meeting.questions] == ["Lease of Unit 7", "О займе", "Work plan"]
    assert [(each.name, each.position) for each in meeting.members] == [
        ("Ada Moss", "treasurer"),
        ("Ben Ito-Ray", "counsel"),
    ]
    assert "Ready to generate" in text(visitor.page(home))
    draft = visitor.page(f"{home}/questions/2").find_class("is-file")[0]
    assert "«ПРОЕКТ»" in of_class(draft, "warning")[0]
    assert visitor.get(draft.find(".//a").get("href")).content == stamped


@pytest.mark.parametrize("language", ["ru", "en"])
def test_an_empty_console_opens_the_example_in_one_click(start, language):
    _, visitor = start()
    visitor.headers["Accept-Language"] = language
    page = Form.at(visitor, "/", "/example").send()
    assert page.find_class("question")
    assert not page.find_class("problem")
    assert not visitor.page("/").xpath("//form[@action='/example']")


def test_sending_any_form_untouched_changes_nothing(visitor, latest):
    home = visitor.upload(rich_meeting())
    before = latest(home)
    assert not before.problems
    pages = ("particulars", "members", "votes", "templates", "questions/2/ballots")
    for page in (*pages, "questions/1", "questions/2"):
        assert "Nothing was changed." in text(Form.at(visitor, f"{home}/{page}").send()), page
    assert latest(home) == before


def rich_meeting():
    first = question(
        "Two\nlines",
        discussion={"fileId": "said.docx"},
        motions=[{"kind": "amendment", "decision": "Halve.", "counts": {"for": 1, "against": 2}}],
        majority={"atLeast": "2/3", "of": "cast"},
        votes={"all": "for", "cy": "against"},
        chair="cy",
        dissents=[{"member": "cy", "text": "No."}],
        actions=[{"text": "Sign.", "owner": ["Ada Moss", "Ben Ito"], "due": "soon"}],
        extra={"sum": 5, "tags": ["a"], "none": None},
    )
    ballots = {"ada": ["Di"], "ben": ["Di"], "cy": ["Ed"]}
    second = {"title": "Auditor", "election": {"candidates": ["Di", "Ed"], "ballots": ballots}}
    members = [*MEMBERS[:2], MEMBERS[2] | {"leftAfter": "2"}]
    held = meeting_of(first, second, members=members, time="10:00", opening="Welcome.")
    settings = "rollCall: yes\nrules: {quorum: {count: 2}}"
    files = {"said.docx": word_file("Said."), "templates/credit/settings.yaml": settings}
    return zipped(held, files)


def test_the_rarer_keys_are_saved_from_their_controls(visitor, latest):
    home = visitor.upload()
    typed = {
        "motions[0].kind": "amendment",
        "motions[0].decision": "Halve it.",
        "motions[0].counts.against": "3",
        "majority.measure": "atLeast",
        "majority.amount": "2/3",
        "chair": "Ben Ito",
        "restricted": "true",
        "actions[0].text": "Sign.",
        "actions[0].owner": "Ada Moss; Cy Roth",
        "extra[0].name": "sum",
        "extra[0].value": "500",
    }
    Form.at(visitor, f"{home}/questions/1").send(
        {f"questions[0].{key}": value for key, value in typed.items()},
        {"questions[0].attachments[0].fileId": ("Plan.xlsx", b"cells")},
    )
    revision = latest(home)
    saved = revision.meeting.questions[0]
    assert revision.problems == ()
    assert (saved.motions[0].decision, saved.motions[0].counts.against) == ("Halve it.", 3)
    assert (str(saved.majority.at_least), saved.chair, saved.restricted) == ("2/3", "ben", True)
    assert (saved.actions[0].owners, saved.extra) == (("Ada Moss", "Cy Roth"), {"sum": 500})
    attached = {"path": saved.attachments[0].file_id, "revision": 2}
    assert visitor.get(f"{home}/file", params=attached).content == b"cells"


def test_references_follow_a_renamed_member_or_candidate_and_go_with_a_removed_one(visitor, latest):
    home = visitor.upload(rich_meeting())
    Form.at(visitor, f"{home}/members").send({"members[2].id": "roth", "members[2]:place": "1"})
    Form.at(visitor, f"{home}/questions/2").send(
        {"questions[1].election.candidates[1].name": "Eve"}
    )
    renamed = latest(home)
    first, second = renamed.meeting.questions
    assert [member.id for member in renamed.meeting.members] == ["roth", "ada", "ben"]
    assert (first.votes["roth"], first.chair, first.dissents[0].member) == (
        "against",
        *["roth"] * 2,
    )
    assert (second.election.ballots["roth"], renamed.problems) == (("Eve",), ())
    page = Form.at(visitor, f"{home}/members").send({"members[0]:remove": "true"})
    first, second = latest(home).meeting.questions
    assert ([*first.votes], first.dissents) == ([*second.election.ballots], ())
    undo(visitor, page)
    assert latest(home).meeting == renamed.meeting


def test_moving_and_removing_renumber_and_a_departure_stays_with_its_question(visitor, latest):
    members = [*MEMBERS[:2], MEMBERS[2] | {"leftAfter": "2"}]
    home = visitor.upload(zipped(meeting_of(*map(question, "ABC"), members=members), {}))

    def agenda():
        meeting = latest(home).meeting
        return [q.number + q.title for q in meeting.questions], meeting.members[2].left_after

    Form.at(visitor, f"{home}/questions/1", f"{home}/questions/1/move").send({"to": "2"})
    assert agenda() == (["1B", "2A", "3C"], "1")
    page = Form.at(visitor, f"{home}/questions/2", f"{home}/questions/2/remove").send()
    Form.at(visitor, f"{home}/questions/2").send({"questions[1].title": "D"})
    assert agenda() == (["1B", "2D"], "1")
    undo(visitor, page)
    assert agenda() == (["1B", "2A", "3D"], "1")


def test_a_sections_heading_stays_at_its_top_and_a_removed_member_keeps_a_proxy(visitor, latest):
    members = [*MEMBERS[:2], MEMBERS[2] | {"proxy": "ben"}]
    questions = (question("A", section="Loans"), question("B"), question("C"))
    home = visitor.upload(zipped(meeting_of(*questions, members=members), {}))
    Form.at(visitor, f"{home}/questions/3", f"{home}/questions/3/move").send({"to": "1"})
    Form.at(visitor, f"{home}/questions/1", f"{home}/questions/1/move").send({"to": "2"})
    Form.at(visitor, f"{home}/questions/1", f"{home}/questions/1/remove").send()
    Form.at(visitor, f"{home}/members").send({"members[1]:remove": "true"})
    meeting = latest(home).meeting
    assert [(each.title, each.section) for each in meeting.questions] == [
        ("C", "Loans"),
        ("B", None),
    ]
    assert meeting.proxies["cy"].name == "Ben Ito"


def test_replacing_a_missing_discussion_leaves_the_draft_alone(visitor, latest):
    asked = question("A", sourceFileId="a.docx", discussion={"fileId": "said.docx"})
    home = visitor.upload(zipped(meeting_of(asked), {"a.docx": word_file("Lend.")}))
    draft, name = latest(home).files["a.docx"], "questions[0].discussion.fileId"
    form = Form.at(visitor, f"{home}/questions/1")
    assert "Replace the draft" not in text(visitor.page(home))
    assert beside(form.element, name)
    form.send(files={name: ("said.docx", word_file("Said."))})
    assert (latest(home).files["a.docx"], latest(home).problems) == (draft, ())


def test_a_pile_with_a_file_that_is_no_draft_is_refused_by_that_files_name(visitor, latest):
    home = visitor.upload()
    fields = Form.at(visitor, home, f"{home}/questions").values
    pile = [("file", "Good.docx", word_file("Lend.")), ("file", "Scan.docx", b"%PDF-1.7")]
    page = parsed(visitor.submit(f"{home}/questions", fields, pile), 422)
    [problem] = of_class(page, "problem")
    assert "Scan.docx: it is a PDF" in problem
    assert len(latest(home).meeting.questions) == 2


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"decision": "Typed beside a file."}, "give the text or a file, not both"),
        ({"majority.amount": "2/3"}, "Majority: choose the rule"),
        ({"extra[0].value": "nameless"}, "give each value a name"),
    ],
)
def test_what_can_be_read_two_ways_is_refused_by_its_field(visitor, typed, cause):
    form = Form.at(visitor, f"{visitor.upload()}/questions/1")
    page = form.send({f"questions[0].{key}": value for key, value in typed.items()}, status=400)
    assert cause in text(page)


def test_a_spreadsheet_adds_members_and_asks_before_it_replaces_votes(visitor, latest):
    home = visitor.upload()
    members = {"sheet": ("members.csv", b"Name,Position\nDi Fox,counsel\n")}
    Form.at(visitor, f"{home}/members", f"{home}/members/sheet").send(files=members)
    assert latest(home).meeting.members[3].position == "counsel"
    before, form = latest(home), Form.at(visitor, f"{home}/votes", f"{home}/votes/sheet")
    wrong = {"sheet": ("votes.csv", b"Member,1,2\nBen Ito,perhaps,for\n")}
    assert "perhaps" in text(form.send(files=wrong, status=422))
    votes = {"sheet": ("votes.csv", b"Member,1,2\nBen Ito,against,for\nDi Fox,for,for\n")}
    page = form.send(files=votes, status=409)
    replaced = [text(cell) for cell in page.xpath("//tbody/tr/*")]
    assert replaced == ["Question 1 · Secret loan › Votes › Ben Ito", "For", "Against"]
    assert latest(home) == before
    Form.on(visitor, page, f"{home}/votes/sheet").send(files=votes, button="Save it")
    assert [*latest(home).meeting.questions[0].votes.values()] == ["for", "against", "for", "for"]


def test_templates_are_downloaded_replaced_and_given_up(visitor, latest, tmp_path):
    home = visitor.upload()
    address, downloaded = f"{home}/templates", tmp_path / "protocol.docx"
    downloaded.write_bytes(built_in := visitor.get(f"{address}/protocol").content)
    assert "{{" in text_in(downloaded)
    assert visitor.get(f"{address}/ballot").content.startswith(b"PK")
    own = word_file("{{ meeting.numbr }}")
    page = Form.at(visitor, address).send(files={"protocol": ("mine.docx", own)})
    assert "numbr" in of_class(page, "problem")[0]
    assert visitor.get(f"{address}/protocol").content == own
    Form.at(visitor, address).send({"protocol:remove": "true"})
    assert (visitor.get(f"{address}/protocol").content, latest(home).problems) == (built_in, ())


def test_settings_are_edited_in_a_form_and_two_peoples_merge(visitor, latest):
    address = f"{visitor.upload(rich_meeting())}/templates"
    mine, theirs = Form.at(visitor, address), Form.at(visitor, address)
    theirs.send({"trim": "auto"})
    mine.send({"rules.recusal": "keeps_seats"})
    values = Form.at(visitor, address).values
    shown = [values[name] for name in ("trim", "rules.recusal", "rollCall", "rules.quorum.amount")]
    assert shown == ["auto", "keeps_seats", "true", "2"]
    page = Form.at(visitor, address).send({"draftStart": "("})
    assert "not a regular expression" in beside(page, "draftStart")[0]
    assert len(page.find_class("problem")) == 1


def test_a_key_that_has_no_control_shows_its_value_and_can_be_removed(visitor, latest):
    members = [MEMBERS[0] | {"postion": "treasurer"}, *MEMBERS[1:]]
    asked = question("A", speeker="Di Fox", actions=[{"text": "Sign.", "deu": "soon"}])
    home = visitor.upload(zipped(meeting_of(asked, members=members, plase="Hull"), {}))
    for page, moved, strays in (
        ("particulars", {"place": "Hull"}, ["plase"]),
        ("members", {}, ["members[0].postion"]),
        ("questions/1", {}, ["questions[0].speeker", "questions[0].actions[0].deu"]),
    ):
        form = Form.at(visitor, f"{home}/{page}")
        shown = text(form.element.get_element_by_id(strays[0]))
        assert re.match(r"plase: Hull|postion: treasurer|speeker: Di Fox", shown)
        form.send(moved | {f"{path}:stray:remove": "true" for path in strays})
    saved = latest(home)
    assert (saved.problems, saved.meeting.place) == ((), "Hull")
    assert saved.meeting.questions[0].actions[0].text == "Sign."


def test_votes_stay_with_their_people_when_an_id_passes_to_another(visitor, latest):
    votes = {"ada": "for", "ben": "against", "cy": "for"}
    home = visitor.upload(zipped(meeting_of(question("A", votes=votes)), {}))
    Form.at(visitor, f"{home}/members").send({"members[1].id": "cy", "members[2].id": "ben"})
    meeting = latest(home).meeting
    assert [meeting.questions[0].votes[each.id] for each in meeting.members] == [*votes.values()]


def test_a_proxy_with_a_position_is_printed_by_name_and_not_by_id(visitor, latest):
    home = visitor.upload()
    typed = {"members[2].proxy.name": "Ben Ito", "members[2].proxy.position": "counsel"}
    Form.at(visitor, f"{home}/members").send(typed)
    meeting = latest(home).meeting
    given = meeting.members[2].proxy
    assert (given.name, given.position, meeting.proxies["cy"].id) == ("Ben Ito", "counsel", "ben")


def test_an_election_with_no_ballots_yet_lacks_only_them(visitor, latest):
    home = visitor.upload(zipped(meeting_of({"title": "A", "election": {"candidates": ["Di"]}})))
    assert [each.id for each in latest(home).problems] == ["election.not_held"]


def test_a_new_question_goes_on_from_the_last_number(visitor, latest):
    numbered = (question("A", number=number) for number in ("1", "2", "2a"))
    home = visitor.upload(zipped(meeting_of(*numbered), {}))
    drop(visitor, home, [("b.docx", word_file("Lend.")), ("c.docx", word_file("Pay."))])
    assert [each.number for each in latest(home).meeting.questions] == ["1", "2", "2a", "3", "4"]
