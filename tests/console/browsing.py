"""What a secretary does on a page in Chromium, by the names that she sees."""

from playwright.sync_api import expect

from tests.support.browser import tab_to


def control(page, name):
    link, button = (page.get_by_role(role, name=name, exact=True) for role in ("link", "button"))
    return link.or_(button)


def click(page, *names):
    for name in names:
        control(page, name).click()


def press(page, *names):
    for name in names:
        tab_to(page, control(page, name))
        with page.expect_navigation():
            page.keyboard.press("Enter")


def shows(page, heading):
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    page.wait_for_load_state()


def downloaded(page, name):
    with page.expect_download() as download:
        click(page, name)
    return download.value.path()


def row(page, title):
    return page.locator(".question", has_text=title)


def cell(page, name):
    return page.get_by_role("combobox", name=name)


def fits(page):
    """Nothing makes the page scroll sideways."""
    page.wait_for_load_state()
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], page.url
