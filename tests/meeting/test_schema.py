import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from minutary.meeting import meeting_schema
from tests.meeting.samples import (
    CLEAN,
    EVERY_FILE,
    EVERY_KEY,
    GENERAL,
    GENERAL_FILES,
    ROOT,
    meeting_of,
    read,
    with_question,
    with_votes,
)

SCHEMA = meeting_schema()


def complaints(text):
    as_an_editor_sees_it = json.loads(json.dumps(yaml.safe_load(text), default=str))
    return [error.message for error in Draft7Validator(SCHEMA).iter_errors(as_an_editor_sees_it)]


def test_the_published_schema_is_current():
    Draft7Validator.check_schema(SCHEMA)
    published = json.loads((ROOT / "docs/reference/meeting.schema.json").read_bytes())
    assert published == SCHEMA, (
        "run: python -m minutary.meeting.schema > docs/reference/meeting.schema.json"
    )


@pytest.mark.parametrize("example", ["credit-committee", "board"])
def test_the_examples_fit_the_schema(example):
    assert complaints((ROOT / "examples" / example / "meeting.yaml").read_text("utf-8")) == []


@pytest.mark.parametrize(
    "text",
    [
        EVERY_KEY,
        GENERAL,
        with_question("decision: Да", "counts: {за: 2, против: 1, secret: true}"),
        CLEAN.replace("14/2026", "14").replace("2026-04-18", "18 апреля 2026 г."),
        CLEAN + "form: Очно-заочная\nsecretary: Зуева\ninvited: Лапин\nplace:\n$schema: x.json",
        CLEAN.replace("attended: false", "attended: Нет"),
        with_votes("Единогласно"),
        with_votes("{Орлова А.С.: За, belov: no, yolkin: воздержался.}"),
        with_votes("{all: for, against: [belov], abstain: Ёлкин}"),
        with_question("number: 3.10", "outcome: Отложен", "majority: {atLeast: 0.75}"),
    ],
    ids=range(10),
)
def test_the_schema_accepts_what_the_reader_does(text):
    assert read(text, EVERY_FILE | GENERAL_FILES).problems == []
    assert complaints(text) == []


@pytest.mark.parametrize(
    "text",
    [
        CLEAN + "plase: Москва",
        CLEAN + "form: sideways",
        CLEAN.replace("date: 2026-04-18\n", ""),
        CLEAN.replace("role:", "rol:"),
        with_votes("{orlova: maybe}"),
        with_votes("mostly"),
        with_question("outcome: vetoed"),
    ],
    ids=range(7),
)
def test_the_schema_marks_what_the_reader_refuses(text):
    assert read(text).problems
    assert complaints(text)


def test_the_manual_names_every_key():
    pages = ("meeting-file", "voting", "attendance", "weights", "motions", "elections")
    manual = "".join((ROOT / f"docs/{page}.md").read_text("utf-8") for page in pages)
    parts = [SCHEMA, *SCHEMA["definitions"].values()]
    keys = {key for part in parts for key in part.get("properties", ())}
    assert {key for key in keys if f"`{key}`" not in manual} == set()


def test_the_manuals_example_is_a_sound_meeting():
    manual = (ROOT / "docs/meeting-file.md").read_text("utf-8")
    text = re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1]
    meeting = meeting_of(text, dict.fromkeys(re.findall(r"\S+\.docx", text), ""))
    assert len(meeting.questions) == 4
    assert complaints(text) == []
