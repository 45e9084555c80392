"""Searching decisions. Every test expects the same of SQLite and PostgreSQL."""

import csv
import datetime as dt
import io
from uuid import UUID, uuid4

import openpyxl
import pytest
import sqlalchemy as sa

from minutary.store import protocols, tables
from minutary.store.register import text_index
from minutary_gateway.operations import register as operations
from tests.support.gateway import problem
from tests.support.register import Decided, action, enter_version

NORTH = Decided("О кредитной линии", "Открыть ООО «Север» линию на 50 млн. ИНН 7701234567.")
SOUTH = Decided("Гарантия «Югу»", "Выдать гарантию; отчёт представить в мае.", "rejected")
LEASE = Decided("Warehouse lease", "Approve leasing the company's warehouses.")


def test_words_are_found_in_any_form_in_the_title_or_the_text(register):
    register.add(NORTH, SOUTH, LEASE)
    for words, expected in {
        "Северу": [NORTH],
        "линия СЕВЕРА": [NORTH],
        "7701234567": [NORTH],
        "юг отчета": [SOUTH],
        "leases companies": [LEASE],
        "Север гарантия": [],
        "": [NORTH, SOUTH, LEASE],
    }.items():
        assert register.titles(q=words) == [each.title for each in expected], words


def test_a_result_says_where_it_is_from(register):
    version = register.add(NORTH, SOUTH, sign=True)
    assert register.page("/decisions", q="гарантии") == {
        "items": [
            {
                "protocolId": str(version.protocol_id),
                "agendaId": str(version.agenda_id),
                "version": 1,
                "finalized": True,
                "committeeType": "credit",
                "committee": "Credit Committee",
                "meetingNumber": "7/2026",
                "date": "2026-04-18",
                "number": "2",
                "title": SOUTH.title,
                "outcome": "rejected",
                "excerpt": SOUTH.text,
            }
        ]
    }


def test_nothing_in_a_query_is_an_operator(register):
    register.add(NORTH, LEASE)
    for words in ('"Север', "Север*", "-Север", "(Север):*", "!Север'\\", "Север\0", "^Север%_"):
        assert register.titles(q=words) == [NORTH.title], words
    for words in ("Север OR lease", "Север | lease", "NOT lease", "Сев*", "*", "%", "terms: Север"):
        assert register.titles(q=words) == [], words
    assert register.titles(q=text_index.filter_term("type", "credit")) == []


def test_filters_narrow_by_committee_outcome_and_date(register):
    register.add(NORTH, SOUTH, day="2026-01-31")
    register.add(LEASE, committee="audit", day="2026-02-01")
    for only, expected in [
        ({"committee": "audit"}, [LEASE]),
        ({"committee": "credit committee"}, [NORTH, SOUTH]),
        ({"outcome": "rejected"}, [SOUTH]),
        ({"outcome": ["rejected", "adopted"], "to": "2026-01-31"}, [NORTH, SOUTH]),
        ({"from": "2026-02-01"}, [LEASE]),
        ({"from": "2026-02-01", "q": "Север"}, []),
        ({"from": "2026-02-01", "to": "2026-01-31"}, []),
        (dict.fromkeys(("q", "committee", "outcome", "from", "to"), ""), [LEASE, NORTH, SOUTH]),
    ]:
        assert register.titles("admin", **only) == [each.title for each in expected], only


def test_a_bad_parameter_is_named(register):
    for name, value in {"outcome": "won", "from": "May", "cursor": "1-x", "format": "pdf"}.items():
        answer = register.call("GET", "/decisions", params={name: value})
        assert name in problem(answer, 400, "INVALID_REQUEST")["detail"]


def test_a_reader_keeps_the_signed_version_until_the_next_is_signed(register):
    def shown(caller):
        items = register.page("/decisions", caller)["items"]
        return [(item["title"], item["version"], item["finalized"]) for item in items]

    agenda_id = register.add(LEASE).agenda_id
    assert (shown("secretary"), shown("reader")) == ([(LEASE.title, 1, False)], [])
    register.add(NORTH, agenda_id=agenda_id, sign=True)
    draft = register.add(SOUTH, agenda_id=agenda_id)
    assert shown("secretary") == [(SOUTH.title, 3, False)]
    assert shown("reader") == [(NORTH.title, 2, True)]
    assert register.titles("reader", q="гарантия") == register.titles(q="Север") == []

    register.gateway.run(_finalize(register.gateway.backend.database, draft))
    assert shown("secretary") == shown("reader") == [(SOUTH.title, 3, True)]


async def _finalize(database, protocol):
    async with database.begin() as tx:
        await protocols.finalize(tx, protocol, "test")


def test_a_new_version_leaves_nothing_of_the_one_it_replaces(register):
    agenda_id = register.add(NORTH, SOUTH, LEASE).agenda_id
    register.add(NORTH, LEASE._replace(outcome="deferred"), agenda_id=agenda_id)
    assert register.titles(q="гарантия") == register.titles(q="lease", outcome="adopted") == []
    assert register.titles(q="Север") == [NORTH.title]

    register.add(LEASE, agenda_id=agenda_id, day="2026-05-01")
    assert [item["date"] for item in register.page("/decisions")["items"]] == ["2026-05-01"]
    assert len(register.gateway.execute(sa.select(tables.decision_terms.c.id))) == 1


def test_other_committees_leave_no_trace_in_a_page_or_its_cursor(register):
    def first_page():
        version = register.add(NORTH, NORTH, agenda_id=agenda_id, sign=True)
        page = register.page("/decisions", q="Север", limit=1)
        assert [item["protocolId"] for item in page["items"]] == [str(version.protocol_id)]
        assert len(register.every_item("/decisions", q="Север", limit=1)) == 2
        return page["nextCursor"]

    agenda_id = uuid4()
    alone = first_page()
    register.gateway.execute(sa.delete(tables.registered_versions))
    register.add(NORTH, NORTH, NORTH, committee="audit", sign=True)
    assert first_page() == alone
    for caller in ("secretary", "reader"):
        assert register.page("/decisions", caller, committee="audit") == {"items": []}
        export = register.call("GET", "/decisions", caller, params={"format": "csv"})
        assert ("Credit Committee" in export.text, "audit" in export.text.lower()) == (True, False)


def test_pages_hold_every_match_once_and_in_order_however_deep_it_lies(register):
    many = [Decided(f"Routine {n}") for n in range(text_index.NEWEST_ROWS + 10)]
    register.add(*many, day="2026-03-01")
    register.add(Decided("Routine, signed"), NORTH, day="2025-03-01", sign=True)
    titles = [item["title"] for item in register.every_item("/decisions", q="routine", limit=400)]
    assert titles == [*(each.title for each in many), "Routine, signed"]
    assert register.titles(q="Север") == [NORTH.title]
    assert register.titles("reader", q="routine", limit=1) == ["Routine, signed"]


def test_meetings_that_want_the_same_ids_both_get_some(register):
    register.add(NORTH, agenda_id=(first := uuid4()))
    register.add(SOUTH, agenda_id=UUID(int=first.int ^ 1 << 100))
    assert sorted(register.titles()) == sorted([NORTH.title, SOUTH.title])


def test_a_word_at_the_end_of_a_very_long_decision_is_found(register):
    register.add(
        Decided("Accounts", " ".join(map(str, range(30_000))) + " Northwind " + "x" * 3000)
    )
    assert register.titles(q="northwind 29999") == ["Accounts"]


TRICKY = ["=1+1", "+7 495", "-2", "@cmd", " =A1", "a;=B2", '"Север",\nООО', "#N/A", "007"]


@pytest.fixture
def export(register, monkeypatch):
    monkeypatch.setattr(operations, "EXPORT_PAGE", 4)
    register.add(
        *(Decided(text, f"{text}\x07") for text in TRICKY), LEASE._replace(outcome="noted")
    )
    only = {"outcome": "adopted", "limit": 1}
    return lambda form: register.call("GET", "/decisions", params={"format": form, **only})


def test_a_csv_holds_every_match_and_no_formula(export):
    answer = export("csv")
    assert answer.headers["content-type"] == "text/csv; charset=utf-8"
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    assert [row["Title"] for row in rows] == [
        *("'=1+1", "'+7 495", "'-2", "'@cmd", "' =A1", "a;'=B2"),
        *TRICKY[-3:],
    ]
    assert {(row["Date"], row["Outcome"]) for row in rows} == {("2026-04-18", "adopted")}


def test_an_excel_file_holds_every_match_as_text(export):
    headings, *rows = openpyxl.load_workbook(io.BytesIO(export("xlsx").content)).active
    column = {cell.value: [row[at] for row in rows] for at, cell in enumerate(headings)}
    assert [cell.value for cell in column["Title"]] == TRICKY
    assert {cell.data_type for name in ("Title", "Decision") for cell in column[name]} == {"s"}
    assert column["Date"][0].value.date() == dt.date(2026, 4, 18)


def test_a_deleted_meeting_leaves_nothing_in_the_register(register):
    gateway = register.gateway
    agenda_id = gateway.upload(headers=register.headers())
    report = action("Report back")
    gateway.run(enter_version(gateway.backend.database, gateway.record_protocol(agenda_id), report))
    register.call(
        "PATCH", f"/actions/{report.action_id}", json={"status": "done"}
    ).raise_for_status()
    assert register.titles(q="secrets") == ["Secret loan"]
    assert register.call("DELETE", f"/agendas/{agenda_id}").status_code == 204
    assert register.page("/decisions", q="secrets") == register.page("/actions") == {"items": []}
    assert gateway.execute(sa.select(tables.decision_terms.c.id)) == []
