import pytest

from minutary.limits import Limits
from minutary.meeting import check_meeting, meeting_from_reply
from tests.agendas.published import AGENDA, AGENDA_ID, QUESTIONS, service
from tests.agendas.sessions import MAPPING, Sessions
from tests.support.refusals import refused


@pytest.fixture
def sessions(stub):
    stub.answer = Sessions()
    return stub.answer


async def test_the_manual_s_mapping_reads_a_service_of_another_shape(sessions, read):
    expected = {
        "id": str(AGENDA_ID),
        "number": "14/2026",
        "date": "2026-04-18",
        "time": "01:30",
        "organization": "АО «Пример Банк»",
        "committee": {"name": "Кредитный комитет", "type": "credit"},
        "secretary": {"name": "Зуева Мария Ильинична"},
        "members": [
            {"id": "1", "name": "Орлова Анна Сергеевна", "role": "chair"},
            {"id": "0", "name": "Белов Игорь Павлович"},
            {"id": "3", "name": "Ким Олег Юрьевич", "attended": False},
        ],
        "questions": [
            {"id": "501", "title": "О лимите", "sourceFileId": "d-2"}
            | {"votes": {"1": "for", "0": "abstain", "3": "absent"}},
            {
                "id": "502",
                "title": "О реструктуризации",
                "kind": "prkk",
                "prkkExtractFileId": "d-3",
            },
            {"id": "503", "title": "О плане", "outcome": "deferred"},
        ],
    }
    meeting = await read(MAPPING)
    assert meeting == meeting_from_reply(expected, Limits())
    assert meeting.questions[0].votes == {"1": "for", "0": "abstain", "3": "absent"}
    assert check_meeting(meeting, Limits()) == ([], [])


async def test_a_value_outside_its_table_names_both_fields(sessions, read):
    sessions.ballots[1]["choice"] = 2
    with refused("CONTRACT_MISMATCH", r'Question 1, votes, entry 2, vote: "2" .* choice') as caught:
        await read(MAPPING)
    assert caught.value.question == "1"


async def test_a_committee_of_unknown_type_admits_nobody_and_tells_nothing(sessions, read):
    sessions.session |= {"body": {"title": "Secret", "code": "Secret"}, "startsAt": "Secret"}
    with refused("CONTRACT_MISMATCH", r"committee\.type") as caught:
        await read(MAPPING, admit=pytest.fail)
    assert "Secret" not in caught.value.message


async def test_a_mapped_type_that_is_missing_is_not_taken_for_the_default(sessions, read):
    del sessions.session["body"]["code"]
    with refused("CONTRACT_MISMATCH", r"committee\.type"):
        await read(MAPPING, admit=pytest.fail)


@pytest.mark.parametrize(
    ("votes", "mapping"),
    [
        ({"votes": {"bo": "for"}}, "votes: null"),
        ({"cast": [{"memberId": "bo", "vote": "for"}]}, "votes: {items: cast}"),
        ({"votes": [{"memberId": "bo", "vote": "for"}]}, "votes: {items: votes}"),
    ],
)
async def test_one_reply_may_hold_the_whole_meeting(stub, read, votes, mapping):
    stub.answer = service(AGENDA | {"points": [QUESTIONS[0], QUESTIONS[1] | votes]})
    meeting = await read(f"questions: {{items: points}}\n{mapping}")
    assert [question.votes for question in meeting.questions] == [{}, {"bo": "for"}]
    assert len(stub.requests) == 1


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("title: subject", "titel: subject", 'Did you mean "title"'),
        ("name: person.fullName", "fullName: person.fullName", "no such field"),
        ("root: data", "rot: data", "no such key"),
        ("items: content", "items: content[", "not a JMESPath"),
        ("items: content", "items: lenght(content)", "lenght"),
        ("Europe/Moscow", "Moscow", "timeZone"),
        ("style: page", "style: cursor", "needs next"),
        ("/items/{questionId}", "/items/{itemId}", "{itemId} is unknown"),
        ("part: date", "part: day", "'date' or 'time'"),
    ],
)
async def test_a_mistake_in_the_file_is_found_at_the_start(stub, read, right, wrong, message):
    line = MAPPING[: MAPPING.index(right)].count("\n") + 1
    with refused("CONTRACT_MISMATCH", f"mapping.yaml, line {line}: .*{message}"):
        await read(MAPPING.replace(right, wrong))
    assert not stub.requests


async def test_a_missing_file_names_the_variable(configure, read):
    configure({"MINUTARY_AGENDA_MAPPING": "absent.yaml"})
    with refused("SOURCE_NOT_FOUND", "MINUTARY_AGENDA_MAPPING names absent.yaml"):
        await read()
