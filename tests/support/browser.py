"""Chromium, driven by Playwright, and held to loopback."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from tests.support.programs import program

WIDE = {"width": 1280, "height": 860}
NARROW = {"width": 360, "height": 740}
PATIENCE_MS = 60_000
# The test provider's page asks a public site for its style sheet.
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


@contextmanager
def running_browser() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program("chromium"), args=["--disable-gpu", _LOOPBACK_ONLY]
        )
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def opened_page(browser: Browser, url: str, **options) -> Iterator[Page]:
    """In a profile of its own. It fails if a script did, or broke the content security policy."""
    options = {"base_url": url, "locale": "en-GB", "viewport": WIDE, **options}
    faults = []
    with browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda raised: faults.append(raised.error))
        context.on("console", lambda line: _is_violation(line.text) and faults.append(line.text))
        page = context.new_page()
        # Playwright asks for file dialogs only once someone listens, and doesn't wait for the
        # browser's answer. Listening from the start keeps a key press from getting there first.
        page.on("filechooser", lambda _: None)
        yield page
    assert not faults


def drop(page: Page, target: Locator, *paths: Path) -> None:
    """Drag files or folders in from outside the browser. Playwright has no call for folders."""
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    dragged = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    where = {"x": box["x"] + box["width"] / 2, "y": box["y"] + 20, "data": dragged}
    devtools = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, **where})


def tab_to(page: Page, target: Locator, most_presses: int = 60) -> None:
    expect(target).to_be_attached()
    page.wait_for_load_state()
    found = target.element_handle()
    for _ in range(most_presses):
        if found.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"{most_presses} presses of Tab did not reach {target}")


def _is_violation(message: str) -> bool:
    return "Content Security Policy" in message or "Trusted" in message
