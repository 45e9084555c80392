import re

from minutary_cli.settings_page import MODULES, settings_page
from tests.support.manual import DOCS

ROOT = DOCS.parent


def test_the_published_page_is_what_the_code_generates():
    advice = "Run: python -m minutary_cli.settings_page > docs/reference/settings.md"
    assert (DOCS / "reference/settings.md").read_text() == settings_page(), advice


def test_every_module_that_declares_settings_is_on_the_page():
    declaring = {
        ".".join(file.relative_to(source).with_suffix("").parts)
        for source in (ROOT / "shared", ROOT / "cli", *ROOT.glob("services/*"))
        for file in source.rglob("*.py")
        if re.search(r"(?m)^class \w+\(.*(?<!Base)Settings\):", file.read_text())
    }
    assert declaring == set(MODULES)


def test_every_setting_is_explained():
    assert not re.findall(r"(?m)^.*\| +(?:One of .*)?\|$", settings_page())


def test_the_operators_pages_and_files_name_only_settings_that_exist():
    pages = "operations", "deployment", "observability", "runbook"
    files = [ROOT / "Dockerfile", ROOT / "docker-compose.yml", *ROOT.glob("deploy/**/*.*")]
    text = "".join(file.read_text() for file in (*files, *(DOCS / f"{each}.md" for each in pages)))
    named = {name.removesuffix("_FILE") for name in re.findall(r"MINUTARY_\w+", text)}
    assert named <= set(re.findall(r"MINUTARY_\w+", settings_page()))
