"""Writing a meeting in Chromium, against `minutary serve`."""

import re

import pytest
from playwright.sync_api import expect

from tests.console.browsing import cell, click, control, downloaded, fits, press, row
from tests.console.helpers import meeting_of, question
from tests.support.browser import NARROW, drop, tab_to
from tests.support.docx_writing import word_file
from tests.support.gateway import zipped
from tests.support.meetings import MeetingFolder, text_in
from tests.support.systems import running_embedded

pytestmark = pytest.mark.programs

IS_UNCOVERED = """() => {
  const box = document.activeElement.getBoundingClientRect();
  const corners = [[box.left + 3, box.top + 3], [box.right - 3, box.bottom - 3]];
  return corners.every(([x, y]) => document.elementFromPoint(x, y) === document.activeElement);
}"""


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    with running_embedded(tmp_path_factory.mktemp("serve")) as running:
        yield running


def field(page, name):
    return page.get_by_label(name, exact=True).locator("visible=true")


def save(page, button="Save"):
    with page.expect_navigation():
        click(page, button)


def test_twelve_word_drafts_become_a_protocol_on_an_empty_server(open_console, system, tmp_path):
    for number in range(1, 13):
        draft = word_file("ПРОЕКТ", f"О займе № {number}", "РЕШИЛИ:", f"Выдать {number} млн.")
        (tmp_path / f"Вопрос {number}.docx").write_bytes(draft)
    page = open_console(system.url, locale="ru-RU")
    click(page, "Новое заседание")
    field(page, "Организация").fill("АО «Банк»")
    field(page, "Дата").fill("2026-04-17")
    field(page, "Название комитета").fill("Кредитный комитет")
    field(page, "Имена, по одному в строке").fill("Орлова Анна Петровна\nКим Олег Юрьевич")
    save(page, "Создать заседание")
    drop(page, page.locator(".drafts"), *sorted(tmp_path.glob("*.docx")))
    expect(page.locator(".question .title")).to_have_text([f"О займе № {n}" for n in range(1, 13)])

    save(page, "Номер протокола")
    expect(field(page, "Номер протокола")).to_be_focused()
    page.keyboard.type("14")
    save(page, "Сохранить")
    save(page, "Состав")
    field(page, "Роль").first.select_option(label="Председатель")
    save(page, "Сохранить")
    save(page, "Повестка")
    save(page, "О займе № 2")
    page.locator("summary", has_text="Поручения").click()
    field(page, "Что сделать").fill("Подготовить договор")
    page.get_by_text("Добавить поручение").last.click()
    field(page, "Что сделать").last.fill("Проверить залог")
    save(page, "Сохранить")
    save(page, "Голоса")
    cell(page, "1 О займе № 1 Все").focus()
    for _ in range(12):
        page.keyboard.press("1")
        page.keyboard.press("ArrowDown")
    click(page, "Сохранить и сформировать", "Открыть протокол")
    protocol = text_in(downloaded(page, "Скачать протокол"))
    assert re.findall(r"Выдать (\d+)", protocol) == [str(number) for number in range(1, 13)]
    assert all(words in protocol for words in ("Подготовить договор", "Проверить залог", "Орлова"))
    assert "ПРОЕКТ" not in protocol


def test_back_and_reload_never_write_old_votes_over_a_colleagues(open_console, gateway, latest):
    home = f"/meetings/{gateway.upload(zipped(meeting_of(*map(question, 'ABC')), {}))}"
    mine, theirs = open_console(gateway.url), open_console(gateway.url)
    mine.goto(f"{home}/votes")
    cell(mine, "2 B Ben Ito").select_option("against")
    save(mine)
    save(mine, "Agenda")
    theirs.goto(f"{home}/votes")
    cell(theirs, "2 B Ben Ito").select_option("abstain")
    save(theirs)
    save(theirs, "Agenda")
    save(theirs, "Move question 2 up")
    for step in (mine.go_back, mine.go_back, mine.reload):
        step()
        save(mine)
        expect(mine.get_by_text("Nothing was changed.")).to_be_visible()
        mine.go_back()
    assert [(each.title, each.votes["ben"]) for each in latest(home).meeting.questions] == [
        ("B", "abstain"),
        ("A", "for"),
        ("C", "for"),
    ]


def test_a_clash_is_settled_in_her_form_with_her_typing_and_her_file(
    open_console, gateway, latest, tmp_path
):
    home = f"/meetings/{gateway.upload(zipped(meeting_of(question('A')), {}))}"
    (draft := tmp_path / "Mine.docx").write_bytes(word_file("Lend."))
    mine, theirs = open_console(gateway.url), open_console(gateway.url)
    for page, title in ((mine, "My title"), (theirs, "Their title")):
        page.goto(f"{home}/questions/1")
        field(page, "Title").fill(title)
    field(theirs, "Speaker").fill("Di Fox")
    save(theirs)
    field(mine, "Draft decision").set_input_files(draft)
    click(mine, "Save")
    expect(mine.locator(".sides td")).to_have_text(["Their title", "My title"])
    expect(field(mine, "Title")).to_have_value("My title")
    save(mine, "Keep mine")
    [saved] = latest(home).meeting.questions
    assert (saved.title, saved.speaker) == ("My title", "Di Fox")
    assert (saved.source_file_id, saved.decision) == ("drafts/Mine.docx", None)


def test_a_narrow_screen_and_a_keyboard_are_enough(open_console, gateway, latest):
    members = [{"name": f"Member number {number} of the board"} for number in range(1, 9)]
    held = meeting_of(*map(question, "ABCDEFGHIJKLMNOPQRST"), members=members)
    home = f"/meetings/{gateway.upload(zipped(held, {}))}"
    page = open_console(gateway.url, viewport=NARROW)
    for part in ("/particulars", "/members", "/templates", "/questions/1", ""):
        page.goto(home + part)
        fits(page)
    press(page, "Move question 1 down")
    expect(control(page, "Move question 2 down")).to_be_focused()
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(row(page, "A").filter(has_text=re.compile(r"^\s*3\s+A\s"))).to_be_visible()

    page.goto(f"{home}/votes")
    fits(page)
    tab_to(page, cell(page, "1 B Everyone"))
    for key, presses in (("Right", 9), ("Down", 19), ("Left", 8), ("Up", 19), ("Right", 8)):
        for _ in range(presses):
            page.keyboard.press(f"Arrow{key}")
            assert page.evaluate(IS_UNCOVERED), key
    expect(cell(page, "1 B Outcome")).to_be_focused()
    for key in ("2", "ArrowLeft", "6"):
        page.keyboard.press(key)
    expect(page.get_by_text("Unsaved changes: 1")).to_be_visible()
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    control(page, "Agenda").click(no_wait_after=True)
    press(page, "Save")
    first = latest(home).meeting.questions[0]
    assert (asked, first.outcome) == (["beforeunload"], None)
    assert [*first.votes.values()] == ["for"] * 7 + ["not_voting"]


def test_a_folder_dropped_twice_updates_the_first_meeting_with_no_third_drop(
    open_console, start, tmp_path
):
    gateway, _ = start()
    folder, page = MeetingFolder(tmp_path / "m", 2), open_console(gateway.url, viewport=NARROW)
    with page.expect_navigation():
        drop(page, page.locator(".drop"), folder.path)
    home = page.url
    folder.questions[1]["votes"]["bond"] = "against"
    page.goto("/")
    drop(page, page.locator(".drop"), folder.save())
    click(page, "Update this meeting")
    expect(page.locator(".sides td")).to_have_text(["For", "Against"])
    fits(page)
    save(page, "Save it")
    assert page.url.startswith(home)
    save(page, "History")
    expect(page.locator(".changes")).to_contain_text("Colin Bond: For → Against")
    click(page, "Go back to save 1")
    fits(page)
    save(page, "Save it")
    save(page, "Votes")
    expect(cell(page, "2 Crane 2 Colin Bond")).to_have_value("for")


def test_nothing_can_be_typed_into_a_form_that_is_being_sent(open_console, gateway):
    page, held = open_console(gateway.url), []
    page.goto(f"/meetings/{gateway.upload(zipped(meeting_of(question('A')), {}))}/particulars")
    page.route("**/particulars", lambda route: held.append(route))
    field(page, "Place").fill("Hull")
    page.keyboard.press("Enter")
    expect(page.locator(".sending progress")).to_be_visible()
    page.keyboard.type(" docks")
    expect(page.locator("#place")).to_have_value("Hull")
    held[0].abort()
    expect(page.get_by_text("Minutary did not answer")).to_be_visible()
    field(page, "Place").click()
    page.keyboard.type(" docks")
    expect(page.locator("#place")).to_have_value("Hull docks")


def test_staying_for_unsaved_typing_after_a_move_keeps_both(open_console, gateway, latest):
    home = f"/meetings/{gateway.upload(zipped(meeting_of(question('A'), question('B')), {}))}"
    page = open_console(gateway.url)
    page.on("dialog", lambda dialog: dialog.dismiss())
    page.goto(f"{home}/questions/1")
    field(page, "Speaker").fill("Di Fox")
    page.get_by_text("Move or remove this question").click()
    field(page, "Place on the agenda").fill("2")
    control(page, "Move").click(no_wait_after=True)
    expect(page.get_by_text("This is done.")).to_be_visible()
    expect(page.locator(".sending progress")).to_have_count(0)
    save(page)
    questions = latest(home).meeting.questions
    assert [(each.title, each.speaker) for each in questions] == [("B", None), ("A", "Di Fox")]
