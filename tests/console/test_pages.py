import re
from datetime import timedelta
from uuid import UUID, uuid4

import pytest

from minutary.errors import Problem
from minutary.journal import JournalEntry
from minutary.runtime import clock
from minutary.store import journal
from minutary_gateway.console import ConsoleSettings
from tests.console.helpers import MEMBERS, meeting_of, of_class, parsed, question, text, valid_zip
from tests.support.docx_writing import word_file
from tests.support.gateway import zipped

MARKUP = """"'><x-mark onclick=x>{{ 7*7 }}{count}&amp;</textarea>"""
SENT_TO = "//@action | //@formaction"


def headline(page):
    return text(page.find(".//h2"))


def versions_of(gateway, *contents):
    agenda_id, made = gateway.upload(contents[0]), []
    for content in contents:
        gateway.http.put(f"/api/v2/agendas/{agenda_id}", content=content).raise_for_status()
        made.append(gateway.record_protocol(agenda_id))
    return agenda_id, made


@pytest.mark.parametrize("language", ["ru", "en"])
def test_every_link_leads_to_a_page_on_which_users_text_is_text(start, language):
    gateway, visitor = start()
    visitor.headers["Accept-Language"] = language
    named = {"number": MARKUP, "organization": MARKUP, "committee": {"name": MARKUP}}
    named["members"] = [{"id": MARKUP, "name": MARKUP}]

    def content(vote, **more):
        own = {"id": "a", "number": "../<x-mark>?", "speaker": MARKUP, "decision": MARKUP + vote}
        asked = question(MARKUP, votes={MARKUP: vote}, **own)
        return zipped(
            meeting_of(asked, question("B", sourceFileId="<x-mark>"), **named, **more), {}
        )

    correction = {"date": "2026-05-01", "reason": MARKUP}
    agenda_id, made = versions_of(
        gateway, content("for"), content("against", correction=correction)
    )
    gateway.http.post(f"/api/v2/protocol/{made[-1]}/finalize").raise_for_status()
    failure = Problem(code="<x-mark>", message=MARKUP)
    gateway.change_task(gateway.submit(agenda_id), status="FAILED", problem=failure)
    waiting, seen, with_text = {"/"}, set(), 0
    while waiting:
        seen.add(address := waiting.pop())
        answer = visitor.get(address)
        assert answer.status_code == 200, address
        if answer.headers["content-type"].startswith("text/html"):
            page = parsed(answer)
            assert page.get("lang") == language
            assert not page.xpath("//x-mark | //*[@onclick] | //*[@style] | //script[not(@src)]")
            with_text += MARKUP in page.text_content()
            page.make_links_absolute(str(answer.url))
            links = {link.removeprefix(gateway.url) for _, _, link, _ in page.iterlinks()}
            assert all(link.startswith("/") for link in links)
            links -= {link.removeprefix(gateway.url) for link in page.xpath(SENT_TO)}
            waiting |= {each for each in links if not re.search("pdf|language|#", each)} - seen
    assert with_text > 10


def test_the_language_follows_the_browser_until_one_is_chosen(visitor):
    def language(accepted):
        return parsed(visitor.get("/", headers={"Accept-Language": accepted})).get("lang")

    assert [language(each) for each in ("kk-KZ,ru;q=0.9,en;q=0.8", "de", "")] == ["ru", "en", "en"]
    [link] = visitor.page("/tasks?show=failed").xpath("//a[text()='Русский']/@href")
    assert visitor.get(link).url.raw_path == b"/tasks?show=failed"
    assert language("en-GB") == "ru"


def test_changes_name_each_question_that_differs_and_how(gateway, visitor):
    def content(draft, *questions, **changes):
        first = question("Loan", id="loan", sourceFileId=draft[0])
        return zipped(meeting_of(first, *questions, **changes), {draft[0]: word_file(draft[1])})

    plan, lost = question("Plan", id="plan"), {"ada": "for", "ben": "against", "cy": "against"}
    _, (first, second, third) = versions_of(
        gateway,
        content(("a.docx", "Lend."), plan, question("Old", id="old")),
        content(("renamed.docx", "Lend."), plan | {"votes": lost}, question("New", id="new")),
        content(("a.docx", "Refuse."), plan, question("Old", id="old"), place="Leeds"),
    )
    assert of_class(visitor.page(f"/protocols/{second}/changes"), "question") == [
        "2 Plan Outcome: Adopted →became Rejected Ben Ito: For →became Against "
        "Cy Roth: For →became Against Changed",
        "3 New Added",
        "3 Old Removed",
    ]
    page = visitor.page(f"/protocols/{third}/changes?since={first}")
    assert of_class(page, "question") == ["1 Loan Draft decision: revised Changed"]
    assert of_class(page, "notice") == ["Changed for the whole meeting: place."]
    assert "This is the first version" in text(visitor.page(f"/protocols/{first}/changes"))
    _, [foreign] = versions_of(gateway, valid_zip())
    visitor.page(f"/protocols/{third}/changes?since={foreign}", 400)


def test_only_the_current_version_is_finalized(gateway, visitor):
    agenda_id, (old, current) = versions_of(gateway, valid_zip(), valid_zip())
    refused = parsed(visitor.submit(f"/protocols/{old}/finalize", {"revision": 3}), 409)
    assert "no longer current" in text(refused)
    assert headline(visitor.page(f"/meetings/{agenda_id}")) == "Version 2 is ready"
    finalized = parsed(visitor.submit(f"/protocols/{current}/finalize", {"revision": 3}))
    assert headline(finalized) == "Version 2 Finalized"


def test_without_libreoffice_pdf_is_explained_and_not_offered(gateway, visitor, monkeypatch):
    monkeypatch.setenv("MINUTARY_OFFICE_COMMAND", "no-such-program")
    _, [protocol_id] = versions_of(gateway, valid_zip())
    page = visitor.page(f"/protocols/{protocol_id}")
    assert not [link for link in page.xpath("//@href") if "pdf" in link or "preview" in link]
    assert "need LibreOffice" in text(visitor.page(f"/protocols/{protocol_id}/preview"))
    visitor.page(f"/protocols/{protocol_id}/file?format=pdf", 501)


def test_a_double_click_starts_one_task(visitor):
    [form] = visitor.page(visitor.upload()).xpath("//form[@action='/tasks']")
    first, second = (visitor.submit("/tasks", dict(form.form_values())).url for _ in range(2))
    assert first == second
    assert "UUID" in text(parsed(visitor.submit("/tasks", {"agenda": "14/2026"}), 400))


def test_a_suspended_task_shows_why_its_calls_and_its_trace(start):
    gateway, visitor = start(
        console=ConsoleSettings(trace_url="https://t.example/?id={traceId}&{x}")
    )
    task_id, trace_id = gateway.submit(uuid4()), uuid4().hex
    outage = Problem(code="DEPENDENCY_UNAVAILABLE", message="The file store is down.")
    trace = {"traceparent": f"00-{trace_id}-{'1' * 16}-01"}
    gateway.change_task(task_id, phase="suspended", problem=outage, trace=trace)
    lines = [
        ("task", "phase", "loading"),
        ("agenda-service", "load", "ok"),
        ("file-store", "load", outage.code),
        ("task", "phase", "suspended"),
    ]
    entries = [
        JournalEntry(at=clock.now() + timedelta(seconds=n), system=s, action=a, result=r)
        for n, (s, a, r) in enumerate(lines)
    ]

    async def record():
        async with gateway.backend.database.begin() as tx:
            await journal.add(tx, UUID(task_id), entries)

    gateway.run(record())
    page = visitor.page(f"/tasks/{task_id}")
    assert outage.message in of_class(page, "banner")[0]
    assert page.xpath("//a[text()='Open the trace']/@href") == [
        f"https://t.example/?id={trace_id}&{{x}}"
    ]
    _, loading, _ = page.get_element_by_id("timeline")
    assert "Reading the meeting · 3 s 2 calls to outside systems, 1 failed" in text(loading)
    [resume] = page.xpath("//form[button='Resume']/@action")
    visitor.submit(resume)
    assert "ResumeRequested" in gateway.outbox()[-1].headers["ce_type"]


def test_lists_are_paged_and_tasks_are_filtered(start):
    gateway, visitor = start()
    assert "No meetings yet" in text(visitor.page("/"))
    assert "No tasks" in text(visitor.page("/tasks"))
    content = zipped(meeting_of(question("A"), members=MEMBERS[:1]), {})
    task_ids = [gateway.submit(agenda_id := gateway.upload(content)) for _ in range(51)]
    gateway.change_task(
        task_ids[0], status="FAILED", problem=Problem(code="CANCELLED", message=".")
    )
    for address in ("/", "/tasks"):
        [older] = visitor.page(address).xpath("//a[@rel='next']/@href")
        assert len(visitor.page(older).find_class("entry")) == 1
    assert of_class(visitor.page("/tasks?show=failed"), "badge") == ["Cancelled"]
    assert len(visitor.page(f"/tasks?meeting={agenda_id}").find_class("entry")) == 1


@pytest.mark.parametrize(
    ("address", "title"),
    [
        (f"/tasks/{UUID(int=1)}", "This task has expired, or does not exist"),
        (f"/meetings/{UUID(int=1)}", "There is no such page"),
        ("/protocols/latest", "There is no such page"),
        ("/?cursor=next", "There is no such page"),
        ("/minutes", "There is no such page"),
    ],
)
def test_what_is_not_there_gets_a_page(visitor, address, title):
    answer = visitor.get(address, headers={"Accept": "text/html"})
    assert text(parsed(answer, 404).find(".//h1")) == title


def test_the_api_answers_a_browser_with_a_problem_document_all_the_same(visitor):
    assert visitor.get("/api/v3", headers={"Accept": "text/html"}).json()["code"] == "NOT_FOUND"


def test_a_lost_file_is_an_error_page_and_not_a_traceback(start):
    gateway, visitor = start()
    home = visitor.upload()
    for path in gateway.stored_files():
        path.unlink()
    assert "Something went wrong on the server" in text(visitor.page(home, 502))


def test_a_lost_meeting_can_be_uploaded_again_from_its_page(start):
    gateway, visitor = start()
    home = visitor.upload()
    gateway.record_protocol(home.rpartition("/")[2])
    for path in gateway.stored_files():
        path.unlink()
    page = visitor.page(home, 502)
    assert "revision.json. Upload the meeting again." in text(page)
    [action] = [form.action for form in page.forms if form.action.startswith(home)]
    answer = visitor.submit(action, files=[("zip", "meeting.zip", valid_zip())])
    assert "Secret loan" in text(parsed(answer))
