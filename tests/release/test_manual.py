import re
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_architecture_page_names_files_that_exist():
    sources = [
        path.as_posix()
        for top in ("shared", "services", "cli", "tests")
        for path in (CHECKOUT / top).rglob("*.py")
    ]
    named = re.findall(r"`([\w/]+\.py)`", (CHECKOUT / "docs/architecture.md").read_text())
    assert len(named) > 20
    assert [name for name in named if not any(path.endswith(name) for path in sources)] == []
