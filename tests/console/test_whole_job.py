"""From an empty server to next week's meeting, with Word drafts, a keyboard and a narrow screen."""

import asyncio
import re
from collections import defaultdict
from contextlib import contextmanager
from importlib.resources import files
from itertools import cycle

import httpx
import pytest
from babel.messages.pofile import read_po
from playwright.sync_api import expect
from starlette.responses import Response

from minutary_cli.local.service import GATEWAY, SERVICES
from tests.console.browsing import fits
from tests.support.browser import NARROW, tab_to
from tests.support.docx_writing import word_file
from tests.support.gateway import api_keys
from tests.support.meetings import text_in
from tests.support.stubs import Stub
from tests.support.systems import running_embedded, running_on_kafka

pytestmark = pytest.mark.programs

ENTRIES, AS = api_keys(clerk=["credit"], reader=["credit:read"])
SETTINGS = {"MINUTARY_API_KEYS": ENTRIES, "MINUTARY_SESSION_SECRET": "s" * 32}
ENGLISH = {
    "organization": "Harbour Bank",
    "committee": "Credit Committee",
    "members": ("Ada Moss", "Ben Ito", "Cy Roth"),
    "draft": ("DRAFT", "Subject: Loan {}", "RESOLVED:", "Lend {} million."),
    "title": "Loan {}",
    "reason": "A vote was miscopied",
}
RUSSIAN = {
    "organization": "АО «Банк»",
    "committee": "Кредитный комитет",
    "members": ("Орлова Анна Петровна", "Ким Олег Юрьевич", "Левин Пётр Ильич"),
    "draft": ("ПРОЕКТ", "О займе № {}", "РЕШИЛИ:", "Выдать {} млн."),
    "title": "О займе № {}",
    "reason": "Голос записан неверно",
}


class Keyboard:
    """Reaches controls with Tab, by their English names or what `language` has for them."""

    def __init__(self, page, language):
        self.page, self.translations = page, defaultdict(list)
        if language != "en":
            for path in (files("minutary.locales") / language / "messages").iterdir():
                with path.open("rb") as file:
                    for entry in read_po(file):
                        self.translations[entry.id].append(entry.string)

    def named(self, english, **values):
        names = [each.format(**values) for each in self.translations[english] or [english]]
        return re.compile(rf"^\s*({'|'.join(map(re.escape, names))})\s*$")

    def control(self, name):
        link, button = (self.page.get_by_role(r, name=self.named(name)) for r in ("link", "button"))
        return link.or_(button).first

    def field(self, name):
        return self.page.get_by_label(self.named(name)).locator("visible=true").first

    def reach(self, target):
        tab_to(self.page, target, most_presses=100)
        expect(target).to_be_in_viewport()

    def press(self, *names):
        for name in names:
            self.follow(self.control(name))

    def follow(self, target):
        self.reach(target)
        with self.page.expect_navigation():
            self.keys("Enter")
        fits(self.page)

    def type(self, name, text):
        self.reach(self.field(name))
        self.page.keyboard.type(text)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def choose(self, option):
        """Opens the focused list."""
        options = self.page.locator(":focus option").all_text_contents()
        [place] = [n for n, each in enumerate(options) if self.named(option).match(each)]
        self.keys("Space", "Home", *["ArrowDown"] * place, "Enter")

    def sees(self, text, **values):
        expect(self.page.get_by_text(self.named(text, **values)).first).to_be_visible()

    def download(self, name):
        self.reach(self.control(name))
        with self.page.expect_download() as download:
            self.keys("Enter")
        return download.value

    def sign_in(self, user):
        self.type("API key", AS[user]["Authorization"].split()[1])
        self.press("Sign in")


def start_meeting(her, words, folder):
    her.press("New meeting")
    her.type("Organisation", words["organization"])
    her.type("Protocol number", "14")
    her.type("Date", "04042026")
    her.type("Committee's name", words["committee"])
    her.type("Names, one on each line", "\n".join(words["members"]))
    her.press("Create the meeting")
    drafts = [folder / f"{number}.docx" for number in range(1, 13)]
    for path in drafts:
        path.write_bytes(word_file(*(line.format(path.stem) for line in words["draft"])))
    her.reach(her.field("Choose drafts"))
    with her.page.expect_file_chooser() as chooser:
        her.keys("Space")
    chooser.value.set_files(drafts)
    titles = [words["title"].format(path.stem) for path in drafts]
    expect(her.page.locator(".question .title")).to_have_text(titles)
    her.press("Members")
    her.reach(her.field("Role"))
    her.choose("Chair")
    her.press("Save")


def open_grid(her):
    her.press("Votes")
    her.reach(her.page.locator("tbody select").first)


def do_the_whole_job(her, words, folder):
    page = her.page
    her.sign_in("clerk")
    her.sees("No meetings yet")
    start_meeting(her, words, folder)
    open_grid(her)
    her.keys(*["1", "ArrowDown"] * 11, *["ArrowRight"] * 4)
    her.choose("Deferred")
    her.press("Save and generate", "Open the protocol", "Finalize…", "Finalize")

    open_grid(her)
    her.keys("ArrowDown", "ArrowRight", "ArrowRight", "2")
    her.press("Save", "The protocol is finalized, so state the correction")
    expect(page.locator(".change-summary")).to_contain_text(words["members"][1])
    her.type("What was corrected, and why", words["reason"])
    her.press("Save and generate", "Open the protocol", "Finalize…", "Finalize")
    expect(page.locator(".tally b")).to_have_text([*"3021", *"30" * 9])
    signed = her.download("Download the protocol")
    assert signed.suggested_filename.endswith("14-2026-04-04-v2.docx")
    protocol = text_in(signed.path())
    assert all(words["draft"][-1].format(number) in protocol for number in range(1, 12))
    assert words["reason"] in protocol
    assert words["draft"][0] not in protocol.splitlines()

    her.press("Agenda", "Next meeting")
    expect(her.field("Protocol number")).to_have_value("15")
    her.type("Date", "11112026")
    her.press("Save", "Agenda")
    expect(page.locator(".question .title")).to_have_text([words["title"].format(12)])
    her.sees("No votes yet")
    expect(page.locator("#correction")).to_have_count(0)

    cookies = {each["name"]: each["value"] for each in page.context.cookies()}
    her.press("Sign out")
    for _ in range(2):
        assert httpx.get(signed.url, cookies=cookies).status_code == 401
    her.sign_in("reader")
    expect(page.locator(".entry")).to_have_count(1)
    her.follow(page.locator(".entry .title"))
    assert text_in(her.download("Download the protocol").path()) == protocol
    expect(page.locator("main form[method=post]")).to_have_count(0)


@contextmanager
def taking_turns(urls):
    """A proxy that sends each request to the next of these servers."""
    turns = cycle(urls)

    async def relay(request):
        url, parts = f"{next(turns)}{request.url.path}?{request.url.query}", request.headers.raw
        sent = httpx.Request(request.method, url, headers=parts, content=request.content)
        answer = await asyncio.to_thread(transport.handle_request, sent)
        response = Response(
            await asyncio.to_thread(b"".join, answer.iter_raw()), answer.status_code
        )
        response.raw_headers = answer.headers.raw
        return response

    with httpx.HTTPTransport() as transport, Stub() as proxy:
        proxy.answer = relay
        yield proxy.url


def test_in_russian_on_one_server(open_console, tmp_path):
    with running_embedded(tmp_path / "serve", **SETTINGS) as system:
        page = open_console(system.url, locale="ru-RU", viewport=NARROW)
        do_the_whole_job(Keyboard(page, "ru"), RUSSIAN, tmp_path)


def test_in_english_on_kafka_with_two_gateways(open_console, tmp_path, kafka, database_url):
    services = (*SERVICES, GATEWAY)
    with running_on_kafka(tmp_path / "system", kafka, database_url, services, **SETTINGS) as system:
        first, second = (each.url for each in system.services if each.service == GATEWAY)
        with taking_turns([first, second]) as url:
            do_the_whole_job(Keyboard(open_console(url, viewport=NARROW), "en"), ENGLISH, tmp_path)
