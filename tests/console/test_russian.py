import re

import pytest

from minutary.errors import ErrorCode, Problem
from minutary.locales.messages import Message, message
from minutary.meeting import Meeting, Outcome, Question, Vote
from minutary.task import Phase, Status
from minutary.word.notices import Notice
from minutary_gateway.console.labels import label
from minutary_gateway.console.remarks import Remark
from tests.console.helpers import MEMBERS, meeting_of, of_class, parsed, question, text
from tests.support import docx_writing
from tests.support.docx_writing import word_file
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
    shown = [text(each) for each in page.xpath("//main//p | //main//strong")]
    return [each for each in shown if each in marked or english.search(each)]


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
        "Выберите проекты": russian.submit(f"{home}/questions", {"revision": 1}),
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


def test_the_usual_mistakes_are_explained_in_russian(russian):
    files = {
        "pdf.docx": b"%PDF-1.7",
        "cut.docx": word_file("Выдать.")[:300],
        "blank.docx": word_file(""),
        "empty.docx": b"",
        "prkk.docx": word_file("Ни заголовка, ни подписи."),
    }
    questions = [
        *(question("Draft", sourceFileId=name) for name in files if name != "prkk.docx"),
        question("Lost", sourceFileId="lost.docx"),
        question("Outside", sourceFileId="../up.docx"),
        question("Uncut", kind="prkk", prkkExtractFileId="prkk.docx"),
        question("No extract", kind="prkk"),
        question("Both", sourceFileId="blank.docx", decision="Да."),
        question("Mistyped", speeker="Ada"),
        question("Stranger", votes={"zed": "for"}),
        question("Odd vote", votes={"ada": "perhaps"}),
        question("Odd kind", kind="urgent"),
        question("Odd majority", majority="most"),
        question("Odd due", actions=[{"text": "Сделать", "due": "later"}]),
        question("Odd dissent", dissents=[{"member": "zed", "text": "Нет."}]),
        question("Odd chair", chair="zed"),
        question("Unvoted", votes={}),
        question("Contrary", outcome="rejected"),
        question("Twin", number="1"),
        question(["Listed"]),
        {"title": "No draft", "outcome": "adopted"},
        {"decision": "Да.", "outcome": "adopted"},
    ]
    held = meeting_of(*questions, date="soon", time="noonish", form="by post", place={"a": 1})
    page = russian.page(russian.upload(zipped(held, files)))
    assert len(page.find_class("problem")) >= len(questions)
    assert untranslated(page) == []


def test_the_usual_warnings_are_in_russian(russian):
    tracked = '<w:p><w:ins w:id="1" w:author="A"><w:r><w:t>Выдать.</w:t></w:r></w:ins></w:p>'
    files = {
        "tracked.docx": word_file(tracked),
        "stamped.docx": word_file("ПРОЕКТ", "РЕШИЛИ:", "Выдать.", "СОГЛАСОВАНО:", "Юрист"),
    }
    questions = [
        *(question("Draft", sourceFileId=name) for name in files),
        question("Silent", votes={"ada": "for", "ben": "for"}),
        question("No tie", castingVote="for"),
        question("Dissent", dissents=[{"member": "ben", "text": "Нет."}]),
        question("Late", actions=[{"text": "Сделать", "due": "2020-01-01"}]),
        question("Failed", votes={"all": "against"}, actions=[{"text": "Сделать"}]),
        question("Away", speaker="Dee Park"),
    ]
    members = [*MEMBERS, {"id": "dee", "name": "Dee Park", "attended": False}]
    page = russian.page(russian.upload(zipped(meeting_of(*questions, members=members), files)))
    assert len(page.find_class("warning")) >= len(questions)
    assert untranslated(page) == []


def test_problems_and_warnings_name_a_field_by_its_label(russian):
    lost, undrafted = question("Lost", sourceFileId="lost.docx"), question("Bare", decision=None)
    held = meeting_of(lost, undrafted)
    problems = " ".join(of_class(russian.page(russian.upload(zipped(held, {}))), "problem"))
    assert "Вопрос 1 › Проект решения: " in problems
    assert "Выберите файл Word" in problems
    assert "sourceFileId" not in problems

    held = meeting_of(question("No tie", castingVote="for"), time="12:00", endTime="11:00")
    page = russian.page(russian.upload(zipped(held, {})))
    places = [text(each).partition(":")[0] for each in page.xpath("//li[@class='warning']/p")]
    assert places == ["Время окончания", "Вопрос 1 › Решающий голос"]


SHEETED = meeting_of(question("Plan", votes={}), votesFile="votes.csv")
UNUSABLE_UPLOADS = {
    "not a zip": b"plain words",
    "no meeting": docx_writing.zipped({"notes.txt": "x"}),
    "empty file": docx_writing.zipped({"meeting.yaml": ""}),
    "bad YAML": docx_writing.zipped({"meeting.yaml": "number: 1\n date: a: b\n"}),
    "tab in YAML": docx_writing.zipped({"meeting.yaml": "committee:\n\tname: a\n"}),
    "open quote": docx_writing.zipped({"meeting.yaml": 'number: "1\n'}),
    "key twice": docx_writing.zipped({"meeting.yaml": "number: 1\nnumber: 2\n"}),
    "bad JSON": docx_writing.zipped({"meeting.json": '{"number": }'}),
    "two meetings": zipped(files={"meeting.yaml": "number: 1"}),
    "no sheet": zipped(SHEETED, {}),
    "bad sheet": zipped(SHEETED, {"votes.csv": "question,ada,ben,cy\n1,perhaps,for,for\n"}),
    "bad template": zipped(
        meeting_of(question("Plan")), {"templates/credit/protocol.docx": word_file("{{ nmber }}")}
    ),
}


@pytest.mark.parametrize("name", UNUSABLE_UPLOADS)
def test_an_unusable_upload_is_explained_in_russian(russian, name):
    answer = russian.submit("/meetings?confirmed", files=[("zip", "m.zip", UNUSABLE_UPLOADS[name])])
    page = parsed(answer, answer.status_code)
    assert page.find_class("refusal") or page.find_class("problem")
    assert untranslated(page) == []


def test_a_tasks_failure_is_in_russian_unless_it_was_stored_as_plain_text(russian, gateway):
    def explanation(reason):
        task_id = gateway.submit(gateway.upload())
        failure = Problem(code=ErrorCode.STORAGE_FULL, message=reason)
        gateway.change_task(task_id, status="FAILED", problem=failure)
        [shown] = russian.page(f"/tasks/{task_id}").xpath("//li[@class='problem']/p")
        return shown.get("lang"), text(shown)

    english = "The disk is full. Free some space and try again."
    assert explanation(english) == ("en", english)
    language, shown = explanation(message("disk.full", english))
    assert (language, shown[:13]) == (None, "Диск заполнен")


def test_the_reason_for_having_no_rights_is_in_russian(start, provider):
    _, visitor = start(**provider.settings, oidc_committees_claim="groups")
    visitor.headers["Accept-Language"] = "ru"
    page = parsed(visitor.sign_in(provider, "ada", _claim_names={"groups": "src1"}))
    assert len(page.find_class("notice")[0].findall("p")) == 2
    assert untranslated(page) == []


def test_the_grid_of_votes_shows_only_problems_with_votes(russian):
    questions = [question("Contrary", outcome="rejected"), {"title": "B", "votes": {"all": "for"}}]
    home = russian.upload(zipped(meeting_of(*questions), {}))
    assert len(russian.page(home).find_class("problem")) == 2
    [shown] = of_class(russian.page(f"{home}/votes"), "problem")
    assert "Вопрос 1" in shown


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
