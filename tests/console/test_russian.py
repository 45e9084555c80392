import re

import pytest

from minutary.errors import ErrorCode, Problem
from minutary.locales.messages import Message
from minutary.meeting import Meeting, Outcome, Question, Vote
from minutary.task import Phase, Status
from minutary.word.notices import Notice
from minutary_gateway.console.labels import label
from minutary_gateway.console.remarks import Remark
from tests.console.helpers import meeting_of, of_class, parsed, question, text
from tests.support.gateway import zipped

HTTP_ONLY = {"UNAUTHENTICATED", "INVALID_REQUEST", "NOT_FOUND", "CONFLICT"}
WITH_OWN_PAGE = {"PDF_INCOMPLETE", "FONT_MISSING"}


@pytest.fixture
def russian(visitor):
    visitor.headers["Accept-Language"] = "ru"
    return visitor


def untranslated(page):
    """Messages left in English, and those with three English words in a row inside them."""
    marked = [text(each) for each in page.xpath("//main//*[@lang='en']")]
    english = re.compile(r"\b[A-Za-z]+ [a-z]+ [a-z]+\b")
    return marked or [text(each) for each in page.xpath("//main//p") if english.search(text(each))]


def test_every_value_that_a_page_can_show_has_a_label():
    values = {
        "outcome": Outcome,
        "vote": Vote,
        "status": Status,
        "phase": Phase,
        "code": {*ErrorCode, *Notice.__members__} - HTTP_ONLY - WITH_OWN_PAGE,
        "field": {*Meeting.model_fields, *Question.model_fields} - {"id", "questions"},
    }
    labels = [label(kind, value) for kind, listed in values.items() for value in listed]
    assert [each for each in labels if not isinstance(each, Message)] == []


def test_a_value_from_a_later_release_is_shown_as_it_is():
    assert label("code", "BRAND_NEW") == "BRAND_NEW"


@pytest.mark.parametrize(
    ("count", "said"), [(1, "1 вопрос"), (3, "3 вопроса"), (11, "11 вопросов"), (21, "21 вопрос")]
)
def test_russian_counts_agree_with_their_nouns(russian, count, said):
    home = russian.upload(zipped(meeting_of(*[question("Plan")] * count), {}))
    assert of_class(russian.page(home), "heading")[0].endswith(f"· {said}")


def test_the_consoles_own_refusals_are_in_russian(russian):
    home = russian.upload()
    twice = [("file", "m/a.docx", b"")] * 2
    refusals = {
        "Страницы /nowhere не": russian.get("/nowhere", headers={"Accept": "text/html"}),
        "Такого адреса": russian.get("/meetings/12"),
        "не настроен вход": russian.get("/sign-in"),
        "в другом сеансе": russian.submit("/meetings", {"token": "stale"}),
        "в формате multipart": russian.post("/meetings", data={"a": "b"}),
        "Выберите папку заседания": russian.submit("/meetings"),
        "«m/a.docx» выбран дважды": russian.submit("/meetings", files=twice),
        "Выберите новый проект": russian.submit(f"{home}/questions/1"),
        "это UUID": russian.submit("/tasks", {"agenda": "12"}),
        "должно быть число": russian.submit(f"{home}/correction"),
        "Укажите дату": russian.submit(f"{home}/correction", {"revision": 1}),
        "такого голоса": russian.submit(
            f"{home}/votes", {"revision": 1, "question": 1, "vote-1-1": "perhaps"}
        ),
    }
    for expected, answer in refusals.items():
        page = parsed(answer, answer.status_code)
        assert expected in of_class(page, "refusal")[0]
        assert untranslated(page) == []


@pytest.mark.parametrize(
    ("fields", "in_grid"),
    [
        ({"id": "any", "path": "questions[2].votes.belov"}, True),
        ({"id": "any", "path": "questions[12].outcome"}, True),
        ({"id": "any", "path": "questions[2].extra.votes"}, False),
        ({"id": "any"}, False),
        ({}, True),  # As release 1.0.0 stored it.
        ({"code": "SOURCE_NOT_FOUND"}, False),
    ],
)
def test_a_problem_goes_into_the_grid_of_votes_by_its_path(fields, in_grid):
    problem = Problem(**{"code": "CONTRACT_MISMATCH", "message": "Question 3, votes: no."} | fields)
    assert Remark(problem, is_problem=True).is_about_votes is in_grid
