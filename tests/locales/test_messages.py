import pickle
from collections import defaultdict
from functools import cache
from string import Formatter

import pytest

from minutary.errors import ErrorCode, Problem, Problems, Refusal
from minutary.locales import extraction
from minutary.locales.messages import Message, followed_by, located, message
from minutary.locales.translation import translate

UPDATE = "run python -m minutary.locales.extraction, and translate what it adds"


@cache
def in_source(domain):
    return [entry for entry in extraction.source_messages(domain) if entry.id]


def fields(templates):
    listed = [templates] if isinstance(templates, str) else templates
    return {name for each in listed for _, name, _, _ in Formatter().parse(each) if name}


@pytest.mark.parametrize("domain", extraction.DOMAINS)
def test_every_message_has_russian_with_the_same_parameters(domain):
    russian = {entry.context: entry for entry in extraction.translations(domain, "ru") if entry.id}
    assert {e.context: e.id for e in in_source(domain)} == {c: e.id for c, e in russian.items()}, (
        UPDATE
    )
    for entry in russian.values():
        forms = entry.string if entry.pluralizable else [entry.string]
        assert (all(forms), entry.fuzzy) == (True, False), f"{entry.context}: {UPDATE}"
        assert fields(forms) == fields(entry.id), entry.context


def test_an_id_has_one_sentence():
    templates = defaultdict(set)
    for domain in extraction.DOMAINS:
        for entry in in_source(domain):
            templates[entry.context].add(entry.id)
    assert {key: found for key, found in templates.items() if len(found) > 1} == {}


def disk_full():
    return message("disk.full", "The disk is full. Free some space and try again.")


def test_a_problem_keeps_its_data_through_json_pickling_and_another_error():
    text = followed_by(located("a {b}.docx", disk_full()), disk_full())
    error = pickle.loads(pickle.dumps(Refusal(ErrorCode.STORAGE_FULL, text)))
    problem = Problem.model_validate_json(error.problem.model_dump_json())
    assert (problem.id, problem.message) == ("disk.full", text)
    russian = "Диск заполнен. Освободите место и повторите."
    again = Refusal(ErrorCode.STORAGE_FULL, problem.message)
    assert translate(again.message, "ru") == f"a {{b}}.docx: {russian} {russian}"


@pytest.mark.parametrize(
    ("count", "ending"), [(2, "1 ошибка)"), (4, "3 ошибки)"), (1201, "1\xa0200 ошибок)")]
)
def test_a_count_takes_its_languages_form(count, ending):
    problems = Problems([Problem(code=ErrorCode.STORAGE_FULL, message=disk_full())] * count)
    assert translate(problems.message, "ru").endswith(ending)


@pytest.mark.parametrize(
    "text", ["Stored by 1.0.0.", Message("New.", "later.release"), Message("2", "problems.more")]
)
def test_what_the_catalogue_cannot_fill_stays_english(text):
    assert translate(text, "ru") == text
