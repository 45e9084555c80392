import datetime as dt
from uuid import uuid4

import pytest

from minutary.meeting import Action, Meeting, Question
from minutary.meeting.action_ids import action_ids
from tests.support.gateway import problem
from tests.support.register import Decided, action

LOAN = Decided("Loan")
LATE = action("Sign the contract", "Иванов И. И.", "Ruth Ames", due=dt.date(2001, 5, 1))
LATER = action("Value the pledge", "Иванова А. П.", due=dt.date(2999, 1, 1), own_id="A-1")
SOME_DAY = action("Report back", due="next quarter")


def texts(register, caller="secretary", **only):
    return [item["text"] for item in register.every_item("/actions", caller, limit=2, **only)]


def patch(register, action_id, caller="secretary", **body):
    return register.call("PATCH", f"/actions/{action_id}", caller, json=body)


def test_actions_are_listed_by_their_day_and_filtered(register):
    register.add(LOAN, actions=[SOME_DAY, LATER, LATE])
    register.add(LOAN, actions=[action("Audit", "Ruth Ames")], committee="audit")
    for only, expected in [
        ({}, [LATE, LATER, SOME_DAY]),
        ({"status": "open", "owner": "", "dueBefore": ""}, [LATE, LATER, SOME_DAY]),
        ({"status": "overdue"}, [LATE]),
        ({"status": "done"}, []),
        ({"owner": "иванов"}, [LATE]),
        ({"owner": "Иванова А.П."}, [LATER]),
        ({"owner": "Ruth Ames"}, [LATE]),
        ({"owner": "%"}, []),
        ({"dueBefore": "2999-01-01"}, [LATE]),
    ]:
        assert texts(register, **only) == [each.text for each in expected], only
    items = register.page("/actions")["items"]
    assert [(item["id"], item["due"], item["overdue"]) for item in items] == [
        (str(LATE.action_id), "2001-05-01", True),
        ("A-1", "2999-01-01", False),
        (str(SOME_DAY.action_id), "next quarter", False),
    ]


def test_closing_records_who_and_when_until_it_is_reopened(register):
    late = action("Sign", due=dt.date(2001, 5, 1))
    register.add(LOAN, actions=[late])
    done = patch(register, late.action_id, status="done", note="Signed").json()
    assert (done["closedBy"], done["note"], done["overdue"]) == (
        "api-key:secretary",
        "Signed",
        False,
    )
    assert patch(register, late.action_id, "deputy", status="done").json() == done
    assert register.page("/actions", status="done")["items"] == [done]
    assert texts(register, status=["open", "overdue"]) == []

    reopened = patch(register, late.action_id, status="open").json()
    assert reopened["overdue"]
    assert not reopened.keys() & {"closedBy", "closedAt", "note"}


def test_only_the_committee_changes_a_status_and_a_reader_sees_it(register):
    signed, drafted = action("Signed"), action("Drafted")
    agenda_id = register.add(LOAN, actions=[signed], sign=True).agenda_id
    register.add(LOAN, actions=[signed, drafted], agenda_id=agenda_id)
    for caller in ("reader", "auditor"):
        for each in (signed, drafted):
            problem(patch(register, each.action_id, caller, status="done"), 403, "FORBIDDEN")
    patch(register, signed.action_id, status="cancelled").raise_for_status()
    assert texts(register, "reader") == texts(register, "reader", status="cancelled") == ["Signed"]
    assert texts(register, "auditor") == []


def test_a_meetings_own_id_names_an_action_unless_several_have_it(register):
    register.add(LOAN, actions=[action("Theirs", own_id="2026/1")], committee="audit")
    register.add(LOAN, actions=[action("First", own_id="2026/1")])
    assert patch(register, "2026%2F1", status="done").json()["text"] == "First"
    register.add(LOAN, actions=[action("Second", own_id="2026/1")])
    problem(patch(register, "2026%2F1", status="done"), 409, "CONFLICT")
    problem(patch(register, uuid4(), status="done"), 404, "NOT_FOUND")


def test_a_bad_change_is_refused_by_name(register):
    register.add(LOAN, actions=[one := action("Sign")])
    path = f"/actions/{one.action_id}"
    for body, named in [({"status": "overdue"}, "status"), ({"state": 1}, "state"), (None, "body")]:
        answer = register.call("PATCH", path, json=body)
        assert named in problem(answer, 400, "INVALID_REQUEST")["detail"]
    problem(register.call("PATCH", path, json={}), 422, "INVALID_REQUEST")
    problem(register.call("PATCH", path, json={"note": "x" * 300_000}), 413, "LIMIT_EXCEEDED")
    assert texts(register, status="open") == ["Sign"]


AGENDA = uuid4()
REPORT = Action(text="Report back", owner="Ames")


def ids_of(*questions):
    return action_ids(Meeting.model_construct(questions=questions), AGENDA)


def question(title, *actions, **more):
    return Question(title=title, actions=actions, **more)


def test_an_id_outlasts_renumbering_reordering_and_a_new_day():
    other = Action(text="Sign")
    [[report, sign]] = ids_of(question("Loan", REPORT, other, number="1"))
    postponed = REPORT.model_copy(update={"due": dt.date(2027, 1, 1)})
    after = ids_of(question("New", number="1"), question("Loan", other, postponed, number="2"))
    assert after == [[], [sign, report]]


def test_ids_in_the_meeting_let_texts_and_titles_change():
    before = question("Loan", Action(id="a", text="Sing"), REPORT, id="q")
    after = question("Credit", Action(id="a", text="Sign"), REPORT, id="q")
    assert ids_of(before) == ids_of(after)


@pytest.mark.parametrize(
    "second",
    [
        question("Lease", REPORT),
        question("Loan", REPORT.model_copy(update={"owner": "Bond"})),
        question("Loan", REPORT.model_copy(update={"due": "May"})),
        question("Loan", REPORT),
    ],
)
def test_an_action_never_takes_the_id_of_a_like_one_that_was_removed(second):
    [removed], [kept] = ids_of(question("Loan", REPORT), second)
    assert removed != kept
    assert ids_of(second) != [[removed]]
