"""A secretary's journeys in Chromium, against `minutary serve`."""

import asyncio
import re
import shutil
import zipfile

import httpx
import pytest
from playwright.sync_api import expect
from starlette.responses import Response

from minutary_cli.sandbox import Sandbox
from tests.console.browsing import cell, click, control, downloaded, fits, press, row, shows
from tests.console.helpers import EXAMPLES, valid_zip
from tests.support.browser import NARROW, drop, tab_to
from tests.support.docx_writing import word_file
from tests.support.meetings import MeetingFolder, text_in
from tests.support.stubs import Stub
from tests.support.systems import running_embedded

pytestmark = pytest.mark.programs

TRACES = "http://127.0.0.1/traces/"


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    with Sandbox(EXAMPLES / "board", tmp_path_factory.mktemp("ecm")) as running:
        yield running


@pytest.fixture(scope="module")
def withheld():
    """The file store keeps a reader waiting for as long as the file's content is in this set."""
    return set()


@pytest.fixture(scope="module")
def system(tmp_path_factory, sandbox, withheld):
    async def relay(request):
        address, headers = sandbox.ecm.url + request.url.path, request.headers.raw
        answer = await asyncio.to_thread(
            http.request, request.method, address, headers=headers, content=request.content
        )
        while answer.content in withheld:
            await asyncio.sleep(0.02)
        return Response(
            answer.content, answer.status_code, media_type=answer.headers.get("content-type")
        )

    with httpx.Client() as http, Stub() as ecm:
        ecm.answer = relay
        settings = sandbox.variables | {
            "MINUTARY_ECM_URL": ecm.url,
            "MINUTARY_RETRIES": 0,
            "MINUTARY_WHEN_RETRIES_RUN_OUT": "suspend",
            "MINUTARY_TRACE_URL": TRACES + "{traceId}",
        }
        with running_embedded(tmp_path_factory.mktemp("serve"), **settings) as running:
            yield running


@pytest.fixture
def plain_system(tmp_path):
    """With its files in a folder: thousands of calls through the relay would take minutes."""
    with running_embedded(tmp_path / "serve") as running:
        yield running


def upload(page, folder):
    drop(page, page.locator(".drop"), folder)
    page.wait_for_url("**/meetings/*")


def test_a_faulty_folder_is_mended_generated_corrected_and_finalized(
    open_console, system, tmp_path
):
    folder = shutil.copytree(EXAMPLES / "credit-committee", tmp_path / "Заседание 14")
    guarantee = (folder / "drafts/guarantee.docx").rename(tmp_path / "guarantee.docx")
    page = open_console(system.url, locale="ru-RU")
    upload(page, folder)
    shows(page, "Протоколу мешает 1 ошибка")
    expect(row(page, "О банковской гарантии")).to_contain_text("нет в папке заседания")

    click(page, "Заменить проект решения")
    page.get_by_label("Заменить проект решения").set_input_files(guarantee)
    click(page, "Сохранить и сформировать", "Открыть протокол")
    expect(row(page, "Об овердрафте")).to_contain_text(re.compile(r"Не принято\s+2 за\s+3 против"))
    extract = text_in(downloaded(page, "Выписка по вопросу 2"))
    assert "Волжский элеватор" in extract
    assert "Полярная логистика" not in extract

    click(page, "Голоса")
    for member in ("Громова", "Соколов"):
        cell(page, re.compile(f"Об овердрафте.*{member}")).select_option(label="За")
    click(page, "Сохранить и сформировать")
    shows(page, "Протокол готов")
    expect(page.locator(".tiles .made")).to_have_text(["4: готов"])
    click(page, "Открыть протокол", "Изменения")
    expect(page.locator(".question")).to_have_text(
        [re.compile("овердрафте.*Не принято.*Принято", re.DOTALL)]
    )

    click(page, "Зафиксировать…", "Зафиксировать")
    shows(page, "Версия 2 Зафиксирована")
    click(page, "Голоса")
    cell(page, re.compile("Об овердрафте.*Левин")).select_option(label="За")
    click(page, "Сохранить", "Протокол зафиксирован, поэтому укажите исправление")
    page.get_by_label("Что исправлено и почему").fill("Голос Левина записан неверно")
    click(page, "Сохранить и сформировать", "Открыть протокол")
    shows(page, "Версия 3")
    assert "Голос Левина записан неверно" in text_in(downloaded(page, "Скачать протокол"))
    assert len(zipfile.ZipFile(downloaded(page, "Скачать всё")).namelist()) == 8 + 3


def test_questions_finish_live_and_a_cancelled_task_is_tried_again(
    open_console, system, withheld, tmp_path
):
    folder = MeetingFolder(tmp_path / "meeting", 3)
    folder.write_draft(3, slow := word_file("The draft that keeps everyone waiting."))
    page = open_console(system.url)
    upload(page, folder.path)
    withheld.add(slow)
    click(page, "Generate the protocol")
    page.wait_for_url("**/tasks/*")
    page.evaluate("window.notReloaded = true")
    expect(page.locator(".tiles li")).to_have_text(["1: made", "2: made", "3: not made yet"])
    shows(page, "Questions done: 2 of 3")
    assert page.evaluate("window.notReloaded")
    page.context.set_offline(True)
    expect(page.get_by_text("Minutary is not answering")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("Minutary is not answering")).to_be_hidden()
    click(page, "Cancel")
    shows(page, "The task was cancelled")
    withheld.clear()
    click(page, "Try again")
    shows(page, "The protocol is ready")
    expect(page.locator("#timeline")).to_contain_text("Assembling the protocol")
    page.locator(".tabs").get_by_text("Tasks").click()
    expect(page.locator(".entry .badge")).to_have_text(["Completed", "Cancelled"])


def test_an_agenda_services_meeting_is_resumed_after_an_outage(open_console, system, sandbox):
    trace_id = "4bf92f3577b34da6a3ce929d0e0e4736"
    page = open_console(
        system.url, extra_http_headers={"traceparent": f"00-{trace_id}-{'1' * 16}-01"}
    )
    page.get_by_text("Generate for a meeting in the agenda service").click()
    page.get_by_label("The agenda's id").fill(str(sandbox.agenda_id))
    sandbox.agenda_service.set(failure_rate=1)
    click(page, "Generate the protocol")
    shows(page, "The task is suspended")
    expect(page.locator("#timeline")).to_contain_text("1 failed")
    expect(control(page, "Open the trace")).to_have_attribute("href", TRACES + trace_id)
    sandbox.agenda_service.set()
    click(page, "Resume", "Open the protocol")
    expect(row(page, "Employee share plan")).to_contain_text("Deferred")
    click(page, "Agenda")
    expect(page.get_by_text("This meeting is kept in the agenda service")).to_be_visible()
    expect(control(page, "Votes")).to_have_count(0)


def test_the_whole_job_is_done_by_keyboard(open_console, system, tmp_path):
    folder = MeetingFolder(tmp_path / "m", number="8")
    archive = shutil.make_archive(tmp_path / "meeting", "zip", folder.path)
    page = open_console(system.url)
    tab_to(page, page.get_by_label("Choose a zip"))
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("Space")
    chooser.value.set_files(archive)
    press(page, "Generate the protocol")
    shows(page, "The protocol is ready")
    press(page, "Votes")
    tab_to(page, cell(page, "1 Crane 1 Everyone"))
    page.keyboard.press("ArrowRight")
    for key in ("ArrowDown", "ArrowRight", "2", "ArrowRight", "3", "ArrowUp", "ArrowUp", "Tab"):
        page.keyboard.press(key)
    expect(control(page, "Save")).to_be_focused()
    expect(page.get_by_text("Unsaved changes: 2")).to_be_visible()
    press(page, "Save and generate", "Open the protocol")
    expect(row(page, "Crane 2")).to_contain_text(re.compile(r"1 for\s+1 against\s+1 abstained"))
    expect(row(page, "Crane 1")).to_contain_text("3 for")
    press(page, "Finalize…", "Finalize")
    shows(page, "Version 2 Finalized")


@pytest.mark.slow
def test_it_works_with_no_scripts(open_console, system, tmp_path):
    page = open_console(system.url, java_script_enabled=False)
    folder = MeetingFolder(tmp_path / "m", number="9")
    page.get_by_label("Choose a folder").set_input_files(folder.path)
    click(page, "Upload", "Votes")
    cell(page, "1 Crane 1 Colin Bond").select_option("recused")
    click(page, "Save and generate", "Open the protocol")
    expect(row(page, "Crane 1")).to_contain_text("1 recused")


def test_the_preview_is_the_protocol_as_pdf(open_console, system, tmp_path):
    page = open_console(system.url)
    folder = MeetingFolder(tmp_path / "m", number="10")
    page.get_by_label("Choose a folder").set_input_files(folder.path)
    click(page, "Generate the protocol", "Open the protocol")
    with page.expect_response("**/file?format=pdf*") as framed:
        click(page, "Preview")
    headers = framed.value.headers
    assert (framed.value.status, headers["content-type"]) == (200, "application/pdf")
    assert headers["content-disposition"].startswith("inline")


@pytest.mark.slow
def test_500_questions_are_dropped_searched_and_generated_on_a_phone(
    open_console, plain_system, tmp_path
):
    folder = MeetingFolder(tmp_path / "long", 500, organization="Unbreakable" * 9)
    (folder.path / "drafts/437.docx").unlink()
    page = open_console(plain_system.url, viewport=NARROW)

    upload(page, folder.path)
    expect(page.locator(".question:visible .title")).to_have_text(["Crane 437"])
    fits(page)
    click(page, "Replace the draft")
    page.get_by_label("Replace the draft").set_input_files(folder.path / "drafts/1.docx")
    fits(page)
    click(page, "Save and generate")
    shows(page, "The protocol is ready")
    expect(page.locator(".tiles .made")).to_have_count(500)
    fits(page)
    click(page, "Open the protocol")
    shows(page, "Version 1")
    page.get_by_label("Find a question").fill("crane 499")
    expect(page.locator(".question:visible .title")).to_have_text(["Crane 499"])
    fits(page)
    for name in ("Votes", "451–500", "Meetings"):
        with page.expect_navigation():
            click(page, name)
        fits(page)


def test_a_refused_upload_is_explained_in_place_and_can_be_dropped_again(
    open_console, system, tmp_path
):
    folder = MeetingFolder(tmp_path / "m", 2, number="11")
    folder.questions[1]["secret"] = True
    page = open_console(system.url)
    drop(page, page.locator(".drop"), folder.save())
    expect(row(page, "Crane 2")).to_contain_text("keeps no voter's choice")
    expect(page.locator(".upload .report")).to_be_focused()
    del folder.questions[1]["secret"]
    upload(page, shutil.make_archive(tmp_path / "mended", "zip", folder.save()))
    shows(page, "Ready to generate")


def test_votes_typed_before_a_session_ended_are_saved_after_signing_in_again(
    open_console, start, provider
):
    gateway, _ = start(**provider.settings)
    agenda_id = gateway.upload(valid_zip(), provider.headers("zoya", committees=["credit"]))

    def sign_in(page):
        click(page, "Sign in")
        page.get_by_placeholder("sub").fill("zoya")
        click(page, "Authorize")
        expect(page.locator(".who")).to_have_text("zoya")

    # To a browser localhost is another site than 127.0.0.1, as a real provider is.
    page = open_console(gateway.url.replace("127.0.0.1", "localhost"))
    page.goto(f"/meetings/{agenda_id}/votes")
    sign_in(page)
    cell(page, "1 Secret loan Ben Ito").select_option("against")
    page.context.clear_cookies(name="minutary-session")
    click(page, "Save")
    with page.context.expect_page() as opened:
        click(page, "Sign in in a new tab")
    sign_in(opened.value)
    click(page, "Save")
    expect(page.get_by_text("The votes on 1 question are saved.")).to_be_visible()
    expect(cell(page, "1 Secret loan Ben Ito")).to_have_value("against")
    click(page, "Sign out")
    shows(page, "Sign in to Minutary")
