"""docs/templates.md says what the code does."""

import re
from dataclasses import fields, is_dataclass
from pathlib import Path

from minutary.documents import variables
from minutary.documents.builtin import starter_files
from minutary.documents.template_set import TypeSettings
from minutary.documents.templating.sandbox import FILTERS
from minutary.meeting import read_yaml

PAGE = (Path(__file__).parents[2] / "docs" / "templates.md").read_text(encoding="utf-8")


def listed_under(heading):
    section = re.search(rf"^#+ {heading}\n(.*?)(?=^#|\Z)", PAGE, re.MULTILINE | re.DOTALL)
    return set(re.findall(r"^\| `(\w+)` \|", section[1], re.MULTILINE))


def test_every_variable_is_listed_and_no_other():
    kinds = [kind for kind in vars(variables).values() if is_dataclass(kind)]
    ours = [kind for kind in kinds if kind.__module__ == variables.__name__]
    assert set(variables.CONTEXT_TYPES.values()) < set(ours)
    for kind in ours:
        assert listed_under(kind.__name__) == {field.name for field in fields(kind)}


def test_every_setting_and_filter_is_listed():
    assert listed_under("Settings") == {f.alias for f in TypeSettings.model_fields.values()}
    row = re.search(r"^\| Jinja's own \| (.*?);", PAGE, re.MULTILINE)
    assert re.findall(r"`(\w+)`", row[1]) == list(FILTERS)


def test_the_starter_settings_turn_trimming_on_and_show_every_other_default():
    content = starter_files("ru")["templates/default/settings.yaml"]
    settings, defaults = read_yaml(content, "settings.yaml", TypeSettings), TypeSettings()
    assert dict(settings.rules) == dict(defaults.rules)
    assert (settings.trim, defaults.trim) == ("auto", "off")
    assert settings.model_copy(update={"rules": defaults.rules, "trim": "off"}) == defaults
    assert all(f"{f.alias}:".encode() in content for f in TypeSettings.model_fields.values())
