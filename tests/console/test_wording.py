import re
from pathlib import Path

import pytest

import minutary_gateway.console
from minutary.errors import ErrorCode
from minutary.meeting import Meeting, Outcome, Question, Vote
from minutary.task import Phase, Status
from minutary.word.notices import Notice
from minutary_gateway.console.wording import LANGUAGES, Wording, phrases

TEMPLATES = Path(minutary_gateway.console.__file__).with_name("templates")
HTTP_ONLY = {"UNAUTHENTICATED", "INVALID_REQUEST", "NOT_FOUND", "CONFLICT"}


def blanks(language):
    """Each phrase's placeholders, under its key without a plural form."""
    return {
        (
            re.sub(r"(?<!^error)\.(one|few|many|other)$", "", key),
            *sorted(re.findall("{.*?}", phrase)),
        )
        for key, phrase in phrases(language).items()
    }


def test_both_languages_have_the_same_phrases_with_the_same_blanks():
    assert blanks("ru") == blanks("en")


def test_every_phrase_that_a_template_names_exists():
    sources = "".join(path.read_text() for path in TEMPLATES.iterdir())
    named = set(re.findall(r"""say\(["']([\w.]+)["'][,)]""", sources))
    assert len(named) > 80
    assert named - {key for key, *_ in blanks("en")} == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_value_that_a_page_can_show_has_a_name(language):
    values = {
        "outcome": Outcome,
        "vote": Vote,
        "status": Status,
        "phase": Phase,
        "code": {*ErrorCode, *Notice.__members__} - HTTP_ONLY,
        "field": {*Meeting.model_fields, *Question.model_fields} - {"id", "questions"},
    }
    keys = {f"{kind}.{value}" for kind, listed in values.items() for value in listed}
    assert keys - phrases(language).keys() == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_counted_phrase_has_every_form(language):
    counted = [key.removesuffix(".one") for key in phrases(language) if key.endswith(".one")]
    for key in counted:
        for count in (0, 1, 2, 5, 11, 21):
            assert str(count) in Wording(language).say(key, count, version=7)


def test_russian_counts_agree_with_their_nouns():
    said = [Wording("ru").say("meeting.questions", count) for count in (1, 3, 11, 21, 2000)]
    assert said == ["1 вопрос", "3 вопроса", "11 вопросов", "21 вопрос", "2\xa0000 вопросов"]
